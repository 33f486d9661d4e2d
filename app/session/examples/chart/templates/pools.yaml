apiVersion: kafka.strimzi.io/v1
kind: KafkaNodePool
metadata:
  name: brokers
  annotations:
    strimzi.io/next-node-ids: "[0-99]"
  labels:
    strimzi.io/cluster: {{ .Values.name }}
spec:
  replicas: {{ .Values.replicas }}
  roles: [broker]
  storage:
    type: persistent-claim
    size: {{ .Values.storage }}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaNodePool
metadata:
  name: controllers
  annotations:
    strimzi.io/next-node-ids: "[100-102]"
  labels:
    strimzi.io/cluster: {{ .Values.name }}
spec:
  replicas: 3
  roles: [controller]
  storage:
    type: persistent-claim
    size: 5Gi
