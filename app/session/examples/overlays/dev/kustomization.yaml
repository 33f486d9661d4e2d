# The base as it is, in a namespace of its own.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: kafka-dev
resources:
  - ../base
