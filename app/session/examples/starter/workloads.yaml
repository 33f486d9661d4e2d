apiVersion: apps/v1
kind: Deployment
metadata:
  name: checkout
  namespace: shop
spec:
  selector:
    matchLabels:
      app: checkout
  template:
    metadata:
      labels:
        app: checkout
      annotations:
        injector.tumblr.com/request: logger
    spec:
      containers:
        - name: app
          image: registry.example.com/checkout:3.2.0
