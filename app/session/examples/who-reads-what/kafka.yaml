apiVersion: kafka.strimzi.io/v1
kind: Kafka
metadata:
  name: shop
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
      - name: partners
        port: 9094
        type: loadbalancer
        tls: true
        authentication:
          type: scram-sha-512
    authorization:
      type: simple
      superUsers: [CN=admin]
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
    strimzi.io/cluster: shop
spec:
  replicas: 3
  roles: [broker, controller]
  storage:
    type: persistent-claim
    size: 100Gi
