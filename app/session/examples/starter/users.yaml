apiVersion: kafka.strimzi.io/v1
kind: KafkaUser
metadata:
  name: checkout
  namespace: kafka
  labels:
    strimzi.io/cluster: orders
    team.example.com/owner: payments
    tier: gold
spec:
  authentication:
    type: tls
