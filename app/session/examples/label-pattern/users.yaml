apiVersion: kafka.strimzi.io/v1
kind: KafkaUser
metadata:
  name: dispatch
  namespace: kafka
  labels:
    strimzi.io/cluster: shipping
    argocd.argoproj.io/instance: shipping-users
    team: logistics
spec:
  authentication:
    type: scram-sha-512
  template:
    secret:
      metadata:
        labels:
          backup: daily
