# One port for all brokers, and a host for each. A Gateway
# picks the broker by its TLS server name.
apiVersion: kafka.strimzi.io/v1
kind: Kafka
metadata:
  name: events
  namespace: kafka
spec:
  kafka:
    listeners:
      - name: gateway
        port: 9094
        type: cluster-ip
        tls: true
        authentication:
          type: scram-sha-512
        configuration:
          advertisedHostTemplate: events-{nodeId}.kafka.example.com
          advertisedPortTemplate: "8443"
          bootstrap:
            alternativeNames: [events.kafka.example.com]
---
apiVersion: kafka.strimzi.io/v1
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
