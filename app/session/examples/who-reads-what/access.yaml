# Change an ACL, and see who gains or loses a topic.
apiVersion: kafka.strimzi.io/v1
kind: KafkaUser
metadata:
  name: checkout
  namespace: kafka
  labels:
    strimzi.io/cluster: shop
spec:
  authentication:
    type: tls
  authorization:
    type: simple
    acls:
      - resource:
          type: topic
          name: shop.orders
        operations: [Write]
      - resource:
          type: topic
          name: shop.payments
        operations: [Read, Write]
      - resource:
          type: group
          name: checkout
        operations: [Read]
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaUser
metadata:
  name: analytics
  namespace: kafka
  labels:
    strimzi.io/cluster: shop
spec:
  authentication:
    type: scram-sha-512
  authorization:
    type: simple
    acls:
      - resource:
          type: topic
          name: shop.
          patternType: prefix
        operations: [Read]
      # A deny wins over the prefix above.
      - resource:
          type: topic
          name: shop.payments
        operations: [All]
        type: deny
      - resource:
          type: group
          name: analytics-
          patternType: prefix
        operations: [Read]
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaUser
metadata:
  name: admin
  namespace: kafka
  labels:
    strimzi.io/cluster: shop
spec:
  authentication:
    type: tls
