# One listener of each of the seven types.
apiVersion: kafka.strimzi.io/v1
kind: Kafka
metadata:
  name: tour
  namespace: kafka
spec:
  kafka:
    listeners:
      - name: plain
        port: 9092
        type: internal
        tls: false
      - name: proxied
        port: 9093
        type: cluster-ip
        tls: false
        configuration:
          advertisedHostTemplate: proxy.example.com
          advertisedPortTemplate: "19000 + {nodeId}"
      - name: balanced
        port: 9094
        type: loadbalancer
        tls: true
      - name: nodes
        port: 9095
        type: nodeport
        tls: true
        configuration:
          bootstrap:
            nodePort: 32100
      - name: openshift
        port: 9096
        type: route
        tls: true
      - name: nginx
        port: 9097
        type: ingress
        tls: true
        configuration:
          class: nginx
          hostTemplate: "{nodePodName}.ingress.example.com"
          bootstrap:
            host: tour.ingress.example.com
      - name: gateway
        port: 9098
        type: tlsroute
        tls: true
        configuration:
          parentRefs:
            - name: edge
          hostTemplate: tour-{nodeId}.example.com
          bootstrap:
            host: tour.example.com
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaNodePool
metadata:
  name: nodes
  namespace: kafka
  labels:
    strimzi.io/cluster: tour
spec:
  replicas: 3
  roles: [broker, controller]
  storage:
    type: persistent-claim
    size: 100Gi
