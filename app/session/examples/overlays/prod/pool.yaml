# A merge patch names only the fields that change.
apiVersion: kafka.strimzi.io/v1
kind: KafkaNodePool
metadata:
  name: brokers
spec:
  replicas: 5
  storage:
    size: 500Gi
