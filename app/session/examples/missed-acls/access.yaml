# Both users become ready, and neither client works.
apiVersion: kafka.strimzi.io/v1
kind: KafkaUser
metadata:
  name: invoicer
  namespace: kafka
  labels:
    strimzi.io/cluster: billing
spec:
  authentication:
    type: tls
  authorization:
    type: simple
    acls:
      # This is the KafkaTopic's name, not the topic's.
      - resource:
          type: topic
          name: invoice-events
        operations: [Write]
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaUser
metadata:
  name: ledger
  namespace: kafka
  labels:
    strimzi.io/cluster: billing
spec:
  authentication:
    type: scram-sha-512
  authorization:
    type: simple
    acls:
      - resource:
          type: topic
          name: invoice_events
        operations: [Read]
