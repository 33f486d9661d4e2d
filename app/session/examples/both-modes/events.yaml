# The gate is on and the annotation is enabled, so this one
# runs KRaft. Try the switches under the matrix.
apiVersion: kafka.strimzi.io/v1beta2
kind: Kafka
metadata:
  name: events
  namespace: kafka
  annotations:
    strimzi.io/kraft: enabled
    strimzi.io/node-pools: enabled
spec:
  kafka:
    version: 3.6.0
    listeners:
      - name: tls
        port: 9093
        type: internal
        tls: true
    # The CRD of 0.38 requires the rest, and KRaft ignores it.
    replicas: 3
    storage:
      type: persistent-claim
      size: 100Gi
  zookeeper:
    replicas: 3
    storage:
      type: persistent-claim
      size: 10Gi
---
apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaNodePool
metadata:
  name: nodes
  namespace: kafka
  labels:
    strimzi.io/cluster: events
spec:
  replicas: 3
  roles: [broker, controller]
  storage:
    type: persistent-claim
    size: 100Gi
