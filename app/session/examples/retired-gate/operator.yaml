# The operator was upgraded from 0.39, and its feature gates
# were left as they were.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: strimzi-cluster-operator
  namespace: kafka
spec:
  selector:
    matchLabels:
      name: strimzi-cluster-operator
  template:
    metadata:
      labels:
        name: strimzi-cluster-operator
    spec:
      containers:
        - name: strimzi-cluster-operator
          image: quay.io/strimzi/operator:0.45.2
          env:
            - name: STRIMZI_FEATURE_GATES
              value: "+UseKRaft,+KafkaNodePools"
