/** Short texts for the examples and tests of the install's rules. */
import { documents } from '../../model/samples.ts';

export const deployment = (variable: string, value: string, tag = '0.46.0'): string => `apiVersion: apps/v1
kind: Deployment
metadata:
  name: strimzi-cluster-operator
  namespace: operators
spec:
  template:
    spec:
      serviceAccountName: strimzi-cluster-operator
      containers:
        - name: operator
          image: quay.io/strimzi/operator:${tag}
          env:
            - name: ${variable}
              value: |-
                ${value.replaceAll('\n', '\n                ')}
`;

export const images = (release: string, ...versions: string[]): string =>
  versions.map((version) => `${version}=quay.io/strimzi/kafka:${release}-kafka-${version}`).join('\n');

export const binding = (
  role: string,
  namespace: string,
  subject = 'operators',
): string => `apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: { name: ${role}, namespace: ${namespace} }
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: ${role} }
subjects:
  - { kind: ServiceAccount, name: strimzi-cluster-operator, namespace: ${subject} }
`;

export const bindings = (namespace: string, subject?: string): string =>
  documents(
    ...['cluster-operator-namespaced', 'cluster-operator-watched', 'entity-operator'].map((role) =>
      binding(`strimzi-${role}`, namespace, subject),
    ),
  );
