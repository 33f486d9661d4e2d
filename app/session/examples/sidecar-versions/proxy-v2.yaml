# An item whose name the base has replaces it. Any other is
# appended.
name: proxy:v2
inherits: proxy-v1.yaml
env:
  - name: PROXY_TIMEOUT
    value: 10s
  - name: PROXY_RETRIES
    value: "3"
