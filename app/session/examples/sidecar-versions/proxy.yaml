name: proxy:latest
inherits: proxy-v2.yaml
