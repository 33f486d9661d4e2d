name: logger:v1
containers:
  - name: logger
    image: registry.example.com/logger:1.4.0
env:
  - name: LOG_LEVEL
    value: info
volumes:
  - name: logs
    emptyDir: {}
volumeMounts:
  - name: logs
    mountPath: /var/log/app
