name: proxy:debug
inherits: proxy-v2.yaml
env:
  - name: PROXY_LOG_LEVEL
    value: trace
