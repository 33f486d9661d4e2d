# With no annotation, the same operator keeps this one on
# ZooKeeper.
apiVersion: kafka.strimzi.io/v1beta2
kind: Kafka
metadata:
  name: ledger
  namespace: kafka
spec:
  kafka:
    version: 3.6.0
    listeners:
      - name: tls
        port: 9093
        type: internal
        tls: true
    replicas: 3
    storage:
      type: persistent-claim
      size: 100Gi
  zookeeper:
    replicas: 3
    storage:
      type: persistent-claim
      size: 10Gi
