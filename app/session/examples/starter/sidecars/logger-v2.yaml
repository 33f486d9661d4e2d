name: logger:v2
inherits: logger-v1.yaml
containers:
  - name: logger
    image: registry.example.com/logger:2.0.1
env:
  - name: LOG_FORMAT
    value: json
