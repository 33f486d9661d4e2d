apiVersion: kafka.strimzi.io/v1
kind: Kafka
metadata:
  name: billing
  namespace: kafka
spec:
  kafka:
    listeners:
      - name: apps
        port: 9093
        type: internal
        tls: true
        authentication:
          type: tls
    authorization:
      type: simple
    config:
      default.replication.factor: 3
      min.insync.replicas: 2
  entityOperator:
    topicOperator: {}
    userOperator: {}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaNodePool
metadata:
  name: nodes
  namespace: kafka
  labels:
    strimzi.io/cluster: billing
spec:
  replicas: 3
  roles: [broker, controller]
  storage:
    type: persistent-claim
    size: 100Gi
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata:
  name: invoice-events
  namespace: kafka
  labels:
    strimzi.io/cluster: billing
spec:
  topicName: invoice_events
  partitions: 6
  replicas: 3
