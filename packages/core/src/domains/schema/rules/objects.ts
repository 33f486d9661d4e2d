/** What makes a document an object that the API server will take: its version, kind and metadata. */
import { defineRule } from '../../../model/rule.ts';
import { user } from './samples.ts';

export const versionNotServed = defineRule({
  code: 'api-version-not-served',
  fixable: true,
  area: 'schema',
  severity: 'error',
  title: 'The release does not serve this API version',
  explanation:
    'Strimzi serves `v1` from 0.49, and nothing older from 1.0. Convert your resources while the operator is on 0.49 to 0.51, which serve both. The fix converts the file; resources already in a cluster need Strimzi’s own conversion tool.',
  example: { bad: user(' {}', { version: 'v1beta2' }), good: user(), settings: { strimzi: '1.2' } },
});

export const versionDeprecated = defineRule({
  code: 'api-version-deprecated',
  fixable: true,
  area: 'schema',
  severity: 'info',
  title: 'This API version is about to go',
  explanation:
    'Strimzi 0.49 to 0.51 serve `v1` beside the older versions, and 1.0 serves only `v1`. It is noted once for each cluster, and its fix converts that Kafka with its pools and users.',
  example: { bad: user(' {}', { version: 'v1beta2' }), good: user(), settings: { strimzi: '0.51' } },
});

export const unknownKind = defineRule({
  code: 'unknown-kind',
  fixable: true,
  area: 'schema',
  severity: 'error',
  title: 'Strimzi has no such kind',
  explanation: 'The `kind` is missing or misspelled, so kubectl refuses the document. Letter case counts.',
  example: { bad: user(' {}', { kind: 'Kafkauser' }), good: user() },
});

export const invalidName = defineRule({
  code: 'invalid-name',
  fixable: true,
  area: 'schema',
  severity: 'error',
  title: 'Kubernetes does not allow this name',
  explanation:
    'A name has at most 253 lower-case letters, digits, `-` and `.`, and each part starts and ends with a letter or digit. A namespace has at most 63, and no dots.',
  example: { bad: user(' {}', { name: 'Billing_App' }), good: user(' {}', { name: 'billing-app' }) },
});

export const invalidMetadata = defineRule({
  code: 'invalid-metadata',
  fixable: true,
  area: 'schema',
  severity: 'error',
  title: 'Kubernetes does not allow this label or annotation',
  explanation:
    'A label value, and a key after its optional `prefix/`, have at most 63 letters, digits, `-`, `_` and `.`, with a letter or digit at each end. Longer or freer text belongs in the value of an annotation.',
  example: {
    bad: user(' {}', { labels: '    team: data platform\n' }),
    good: user(' {}', { labels: '    team: data-platform\n' }),
  },
});
