# Hover over a host in the table to see what it
# overrode, and click it to land on its line.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: kafka-prod
resources:
  - ../base
patches:
  - path: pool.yaml
  - path: hosts.yaml
    target:
      kind: Kafka
      name: events
