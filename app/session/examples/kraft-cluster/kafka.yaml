# Up to Strimzi 0.47 a KRaft cluster needs both annotations.
# From 0.48 neither is read.
apiVersion: kafka.strimzi.io/v1beta2
kind: Kafka
metadata:
  name: ledger
  namespace: kafka
  annotations:
    strimzi.io/kraft: enabled
    strimzi.io/node-pools: enabled
spec:
  kafka:
    version: 3.9.0
    listeners:
      - name: tls
        port: 9093
        type: internal
        tls: true
---
apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaNodePool
metadata:
  name: brokers
  namespace: kafka
  labels:
    strimzi.io/cluster: ledger
spec:
  replicas: 3
  roles: [broker]
  storage:
    type: persistent-claim
    size: 100Gi
---
apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaNodePool
metadata:
  name: controllers
  namespace: kafka
  labels:
    strimzi.io/cluster: ledger
spec:
  replicas: 3
  roles: [controller]
  storage:
    type: persistent-claim
    size: 100Gi
