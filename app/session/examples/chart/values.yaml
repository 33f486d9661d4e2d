# The defaults. Each values file is laid over them.
name: events
replicas: 3
storage: 20Gi
gateway:
  domain: kafka.example.net
  port: 8443
