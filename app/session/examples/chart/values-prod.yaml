# Change a value and watch the table. Click a host or
# a port there to land on the line that decided it.
replicas: 5
storage: 500Gi
gateway:
  domain: kafka.example.com
  port: 9443
