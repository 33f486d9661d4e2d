# Pods that ask for `logger` get this, which follows v2.
name: logger:latest
inherits: logger-v2.yaml
