# Helm fills in the double braces. Strimzi fills in
# {nodeId} later, once for each broker.
apiVersion: kafka.strimzi.io/v1
kind: Kafka
metadata:
  name: {{ .Values.name }}
spec:
  kafka:
    listeners:
      - name: gateway
        port: 9094
        type: cluster-ip
        tls: true
        authentication:
          type: scram-sha-512
        configuration:
          advertisedHostTemplate: broker-{nodeId}.{{ .Values.gateway.domain }}
          advertisedPortTemplate: {{ .Values.gateway.port | quote }}
          bootstrap:
            alternativeNames:
              - {{ .Values.gateway.domain }}
