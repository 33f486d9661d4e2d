apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata:
  name: shop.orders
  namespace: kafka
  labels:
    strimzi.io/cluster: shop
spec:
  partitions: 12
  replicas: 3
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata:
  name: shop.payments
  namespace: kafka
  labels:
    strimzi.io/cluster: shop
spec:
  partitions: 6
  replicas: 3
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata:
  name: shop.shipments
  namespace: kafka
  labels:
    strimzi.io/cluster: shop
spec:
  partitions: 6
  replicas: 3
