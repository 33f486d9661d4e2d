apiVersion: kafka.strimzi.io/v1
kind: Kafka
metadata:
  name: main
  namespace: kafka
spec:
  kafka:
    listeners:
      - name: edge
        port: 9094
        type: cluster-ip
        tls: true
        configuration:
          advertisedHostTemplate: b{nodeId}.example.com
          advertisedPortTemplate: "9000 + {nodeId}"
          bootstrap:
            alternativeNames: [kafka.example.com]
        authentication:
          type: tls
  entityOperator:
    userOperator: {}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaNodePool
metadata:
  name: nodes
  namespace: kafka
  labels:
    strimzi.io/cluster: main
spec:
  replicas: 3
  roles: [broker, controller]
  storage:
    type: persistent-claim
    size: 100Gi
