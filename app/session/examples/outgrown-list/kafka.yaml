# The pool grew from three brokers to five, and the list
# below did not.
apiVersion: kafka.strimzi.io/v1
kind: Kafka
metadata:
  name: billing
  namespace: kafka
spec:
  kafka:
    listeners:
      - name: external
        port: 9094
        type: loadbalancer
        tls: true
        configuration:
          brokers:
            - broker: 0
              advertisedHost: billing-0.example.com
            - broker: 1
              advertisedHost: billing-1.example.com
            - broker: 2
              advertisedHost: billing-2.example.com
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaNodePool
metadata:
  name: nodes
  namespace: kafka
  labels:
    strimzi.io/cluster: billing
spec:
  replicas: 5
  roles: [broker, controller]
  storage:
    type: persistent-claim
    size: 100Gi
