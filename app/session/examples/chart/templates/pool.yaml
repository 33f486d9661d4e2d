apiVersion: kafka.strimzi.io/v1
kind: KafkaNodePool
metadata:
  name: nodes
  labels:
    strimzi.io/cluster: {{ .Values.name }}
spec:
  replicas: {{ .Values.replicas }}
  roles: [broker, controller]
  storage:
    type: persistent-claim
    size: {{ .Values.storage }}
