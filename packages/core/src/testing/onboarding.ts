/** A cluster with a listener of each kind of authentication, to onboard applications to. */
import { onboardApplication } from '../actions/onboard/index.ts';
import type { OnboardingForm } from '../actions/onboard/types.ts';
import { itemRef } from '../model/item.ts';
import { documents, pool } from '../model/samples.ts';
import type { Analysis } from '../report/analysis.ts';

export const SECURED = documents(
  `apiVersion: kafka.strimzi.io/v1beta2
kind: Kafka
metadata:
  name: main
  annotations: { strimzi.io/kraft: enabled, strimzi.io/node-pools: enabled }
spec:
  kafka:
    authorization: { type: simple }
    listeners:
      - { name: scram, port: 9092, type: internal, tls: true, authentication: { type: scram-sha-512 } }
      - { name: mutual, port: 9093, type: nodeport, tls: true, authentication: { type: tls } }
      - name: token
        port: 9094
        type: internal
        tls: false
        authentication: { type: oauth, validIssuerUri: "https://id.test", jwksEndpointUri: "https://id.test/keys" }
      - { name: open, port: 9095, type: internal, tls: false }
  entityOperator:
    topicOperator: {}
    userOperator: {}
`,
  pool({ version: 'v1beta2' }),
);

export const ROLES = ['producer', 'transactional-producer', 'consumer'] as const;

/** A producer `billing` of `invoices`, unless `form` says otherwise. */
export function onboard(analysis: Analysis, form: Partial<OnboardingForm> = {}) {
  const result = analysis.memo.run(() =>
    onboardApplication(analysis, {
      item: itemRef(analysis.report.clusters[0]),
      form: { application: 'billing', role: 'producer', topic: 'invoices', ...form },
    }),
  );
  if ('ok' in result) throw new Error(result.reason);
  return result;
}
