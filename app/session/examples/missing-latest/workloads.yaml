# A request with no version means `latest`, not the newest,
# so nothing is injected.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: search
  namespace: shop
spec:
  selector:
    matchLabels:
      app: search
  template:
    metadata:
      labels:
        app: search
      annotations:
        injector.tumblr.com/request: tracer
    spec:
      containers:
        - name: app
          image: registry.example.com/search:3.2.0
