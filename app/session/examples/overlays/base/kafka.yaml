# What dev and prod have in common. An edit here reaches both.
apiVersion: kafka.strimzi.io/v1
kind: Kafka
metadata:
  name: events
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
          advertisedHostTemplate: events-{nodeId}.dev.example.com
          advertisedPortTemplate: "8443"
          bootstrap:
            alternativeNames: [events.dev.example.com]
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaNodePool
metadata:
  name: brokers
  annotations:
    strimzi.io/next-node-ids: "[0-99]"
  labels:
    strimzi.io/cluster: events
spec:
  replicas: 3
  roles: [broker]
  storage:
    type: persistent-claim
    size: 20Gi
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaNodePool
metadata:
  name: controllers
  annotations:
    strimzi.io/next-node-ids: "[100-102]"
  labels:
    strimzi.io/cluster: events
spec:
  replicas: 3
  roles: [controller]
  storage:
    type: persistent-claim
    size: 5Gi
