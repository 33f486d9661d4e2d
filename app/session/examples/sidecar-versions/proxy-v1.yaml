name: proxy:v1
containers:
  - name: proxy
    image: registry.example.com/proxy:1.9.0
    ports:
      - containerPort: 15001
env:
  - name: PROXY_TIMEOUT
    value: 30s
