# Labels of a KafkaUser reach its Secret, unless the whole
# key matches the pattern.
apiVersion: kafka.strimzi.io/v1
kind: Kafka
metadata:
  name: shipping
  namespace: kafka
spec:
  kafka:
    listeners:
      - name: tls
        port: 9093
        type: internal
        tls: true
        authentication:
          type: scram-sha-512
  entityOperator:
    userOperator: {}
    template:
      userOperatorContainer:
        env:
          - name: STRIMZI_LABELS_EXCLUSION_PATTERN
            value: (argocd.argoproj.io|kustomize.toolkit.fluxcd.io)/.*
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaNodePool
metadata:
  name: nodes
  namespace: kafka
  labels:
    strimzi.io/cluster: shipping
spec:
  replicas: 3
  roles: [broker, controller]
  storage:
    type: persistent-claim
    size: 100Gi
