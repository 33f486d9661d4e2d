apiVersion: kafka.strimzi.io/v1
kind: KafkaUser
metadata:
  name: indexer
  namespace: kafka
  labels:
    strimzi.io/cluster: catalog
    app.kubernetes.io/instance: catalog-users
spec:
  authentication:
    type: scram-sha-512
