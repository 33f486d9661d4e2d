# The pattern aims at a label that released operators add
# after they have filtered.
apiVersion: kafka.strimzi.io/v1
kind: Kafka
metadata:
  name: catalog
  namespace: kafka
spec:
  kafka:
    listeners:
      - name: tls
        port: 9093
        type: internal
        tls: true
        authentication:
          type: scram-sha-512
  entityOperator:
    userOperator: {}
    template:
      userOperatorContainer:
        env:
          - name: STRIMZI_LABELS_EXCLUSION_PATTERN
            value: app.kubernetes.io/instance
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaNodePool
metadata:
  name: nodes
  namespace: kafka
  labels:
    strimzi.io/cluster: catalog
spec:
  replicas: 3
  roles: [broker, controller]
  storage:
    type: persistent-claim
    size: 100Gi
