# The ID is put in as text. That worked while the cluster
# had brokers 0 to 9.
apiVersion: kafka.strimzi.io/v1
kind: Kafka
metadata:
  name: metrics
  namespace: kafka
spec:
  kafka:
    listeners:
      - name: proxied
        port: 9094
        type: cluster-ip
        tls: false
        configuration:
          advertisedHostTemplate: metrics.example.com
          advertisedPortTemplate: "900{nodeId}"
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaNodePool
metadata:
  name: brokers
  namespace: kafka
  labels:
    strimzi.io/cluster: metrics
  annotations:
    strimzi.io/next-node-ids: "[0-99]"
spec:
  replicas: 12
  roles: [broker]
  storage:
    type: persistent-claim
    size: 100Gi
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaNodePool
metadata:
  name: controllers
  namespace: kafka
  labels:
    strimzi.io/cluster: metrics
  annotations:
    strimzi.io/next-node-ids: "[100-109]"
spec:
  replicas: 3
  roles: [controller]
  storage:
    type: persistent-claim
    size: 100Gi
