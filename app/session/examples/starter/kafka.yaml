# Edit this, or paste your own YAML over it.
apiVersion: kafka.strimzi.io/v1
kind: Kafka
metadata:
  name: orders
  namespace: kafka
spec:
  kafka:
    listeners:
      - name: gateway
        port: 9094
        type: cluster-ip
        tls: true
        authentication:
          type: tls
        configuration:
          advertisedHostTemplate: broker-{nodeId}.example.com
          advertisedPortTemplate: "9000 + ({nodeId} * 10)"
          bootstrap:
            alternativeNames: [kafka.example.com]
      - name: plain
        port: 9092
        type: internal
        tls: false
  entityOperator:
    userOperator: {}
    template:
      userOperatorContainer:
        env:
          - name: STRIMZI_LABELS_EXCLUSION_PATTERN
            value: team.example.com/.*
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaNodePool
metadata:
  name: brokers
  namespace: kafka
  labels:
    strimzi.io/cluster: orders
  annotations:
    strimzi.io/next-node-ids: "[10-99]"
spec:
  replicas: 3
  roles: [broker]
  storage:
    type: persistent-claim
    size: 100Gi
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaNodePool
metadata:
  name: controllers
  namespace: kafka
  labels:
    strimzi.io/cluster: orders
  annotations:
    strimzi.io/next-node-ids: "[0-9]"
spec:
  replicas: 3
  roles: [controller]
  storage:
    type: persistent-claim
    size: 100Gi
