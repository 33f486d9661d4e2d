apiVersion: apps/v1
kind: Deployment
metadata:
  name: storefront
  namespace: shop
spec:
  selector:
    matchLabels:
      app: storefront
  template:
    metadata:
      labels:
        app: storefront
      annotations:
        injector.tumblr.com/request: proxy
    spec:
      containers:
        - name: app
          image: registry.example.com/storefront:3.2.0
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: warehouse
  namespace: shop
spec:
  selector:
    matchLabels:
      app: warehouse
  template:
    metadata:
      labels:
        app: warehouse
      annotations:
        injector.tumblr.com/request: proxy:v1
    spec:
      containers:
        - name: app
          image: registry.example.com/warehouse:3.2.0
