import { defineRule, type Rule, type RuleEntry } from '../../model/rule.ts';
import { documents } from '../../model/samples.ts';
import { patternEntry } from './edits.ts';
import { PATTERN_VARIABLE, PREFIX_VARIABLE } from './keys.ts';
import { sampleFragment, sampleKafka, samplePattern, sampleUser } from './samples.ts';

/** The examples are rendered when they are read, so that loading the rules costs nothing. */
function labelRule({
  example,
  ...entry
}: Omit<RuleEntry, 'area' | 'example'> & { example(): RuleEntry['example'] }): Rule {
  return Object.defineProperty(defineRule({ ...entry, area: 'labels', example: null }), 'example', { get: example });
}

const withEnv = (container: string, entry: object): string =>
  sampleFragment({ userOperator: {}, template: { [container]: { env: [entry] } } });

const INSTANCE = String.raw`app\.kubernetes\.io/instance`;
const argoUser = (): string => sampleUser({ labels: { 'argocd.argoproj.io/instance': 'shop' } });
const fluxUser = (): string => sampleUser({ labels: { 'kustomize.toolkit.fluxcd.io/name': 'shop' } });
const kafka = (): string => sampleKafka({ userOperator: {} });
const NO_PRUNING = {
  'argocd.argoproj.io/sync-options': 'Prune=false',
  'argocd.argoproj.io/compare-options': 'IgnoreExtraneous',
};

export const patternInvalid = labelRule({
  code: 'pattern-invalid',
  blocks: 'user',
  fixable: true,
  severity: 'error',
  title: 'The exclusion pattern does not compile',
  explanation:
    'The pattern is a Java regular expression, not a shell glob. With one that Java refuses, the User Operator serves no user. Write `.*` for a wildcard, and escape brackets that are meant as text.',
  example: () => ({ bad: samplePattern('*.argoproj.io/*'), good: samplePattern('.*.argoproj.io/.*') }),
});

export const patternNotKnown = labelRule({
  code: 'pattern-not-known',
  severity: 'info',
  title: 'The exclusion pattern cannot be previewed',
  explanation:
    'The pattern comes from a ConfigMap or Secret that is not in the workspace, or it uses a rare form that Slipway does not evaluate. The labels are left out, not guessed. Add the object, or write the pattern another way.',
  example: () => ({
    bad: withEnv('userOperatorContainer', {
      name: PATTERN_VARIABLE,
      valueFrom: { configMapKeyRef: { name: 'settings', key: 'pattern' } },
    }),
    good: samplePattern('team'),
  }),
});

export const trackingLabelSurvives = labelRule({
  code: 'tracking-label-survives',
  fixable: true,
  severity: 'warning',
  title: 'The pattern cannot remove the label that Argo CD tracks',
  explanation:
    'Released operators add `app.kubernetes.io/instance` after they have filtered, so the Secret keeps it and Argo CD can still prune by it. Put `Prune=false` and `IgnoreExtraneous` in the Secret template, or have Argo CD track by annotation.',
  example: () => ({
    bad: documents(samplePattern(INSTANCE), sampleUser()),
    good: documents(samplePattern(INSTANCE), sampleUser({ template: { annotations: NO_PRUNING } })),
  }),
});

export const labelAddedAfterFilter = labelRule({
  code: 'label-added-after-filter',
  severity: 'info',
  title: 'The pattern matches a label that released operators keep',
  explanation:
    "The design filters every label. Released operators filter only those of the KafkaUser, and add their own and the Secret template's afterwards. Take a template label out of the template; the operator's own cannot be removed.",
  example: () => ({
    bad: documents(samplePattern('team'), sampleUser({ template: { labels: { team: 'shop' } } })),
    good: documents(samplePattern('team'), sampleUser({ labels: { team: 'shop' } })),
  }),
});

export const patternOnlyPrefix = labelRule({
  code: 'pattern-only-prefix',
  fixable: true,
  severity: 'warning',
  title: 'The pattern matches only the start of a key',
  explanation: 'A label is removed only where the pattern matches its whole key. End the pattern with `.*`.',
  example: () => ({
    bad: documents(samplePattern('argocd.argoproj.io/'), argoUser()),
    good: documents(samplePattern('argocd.argoproj.io/.*'), argoUser()),
  }),
});

export const patternLineBreak = labelRule({
  code: 'pattern-line-break',
  fixable: true,
  severity: 'warning',
  title: 'The pattern ends in a line break',
  explanation:
    'A `|` or `>` block keeps its last line break, and so does `echo` into base64. The break is part of the pattern, and no key has one. Write the pattern on one line, or use `|-`.',
  example: () => ({ bad: samplePattern('team\n'), good: samplePattern('team') }),
});

export const patternReplacesBuiltIn = labelRule({
  code: 'pattern-replaces-built-in',
  fixable: true,
  severity: 'info',
  title: 'The pattern lets through labels that were dropped before',
  explanation:
    "With no pattern set, released operators drop a KafkaUser's Flux labels and most of its `app.kubernetes.io/` labels. Any pattern, even an empty one, replaces that. Join the two with `|`.",
  example: () => ({
    bad: documents(samplePattern('team'), fluxUser()),
    good: documents(samplePattern('team|kustomize.toolkit.fluxcd.io/.*'), fluxUser()),
  }),
});

export const patternOnWrongOperator = labelRule({
  code: 'pattern-on-wrong-operator',
  fixable: true,
  severity: 'info',
  title: 'The pattern is set on another operator',
  explanation:
    "Each operator reads its own variable, and the Cluster Operator does not hand its value on. For users' Secrets, set it in `entityOperator.template.userOperatorContainer.env`.",
  example: () => ({ bad: withEnv('topicOperatorContainer', patternEntry('team')), good: samplePattern('team') }),
});

export const reservedKey = labelRule({
  code: 'reserved-key',
  fixable: true,
  severity: 'error',
  title: 'A label or annotation is reserved for Strimzi',
  explanation:
    'The User Operator refuses a KafkaUser that has a `strimzi.io/` label other than `strimzi.io/cluster`, or any `strimzi.io/` key in its Secret template. Remove the key, or use a domain of your own.',
  example: () => ({ bad: sampleUser({ labels: { 'strimzi.io/kind': 'KafkaUser' } }), good: sampleUser() }),
});

export const templateKeyDropped = labelRule({
  code: 'template-key-dropped',
  fixable: true,
  severity: 'warning',
  title: 'A key of the Secret template is skipped',
  explanation:
    'The User Operator silently skips template labels and annotations that start `app.kubernetes.io/`, so the template cannot change the `instance` label. Use another key.',
  example: () => ({
    bad: sampleUser({ template: { labels: { 'app.kubernetes.io/component': 'billing' } } }),
    good: sampleUser({ template: { labels: { component: 'billing' } } }),
  }),
});

export const userNameTooLong = labelRule({
  code: 'user-name-too-long',
  severity: 'error',
  title: "A `tls` user's name is too long",
  explanation:
    "The name becomes the certificate's common name, which holds 64 characters. Shorten it, or use `scram-sha-512`.",
  example: () => ({
    bad: sampleUser({ name: `${'payments-'.repeat(7)}eu` }),
    good: sampleUser({ name: 'payments-eu' }),
  }),
});

export const userWithoutCluster = labelRule({
  code: 'user-without-cluster',
  fixable: true,
  severity: 'warning',
  title: 'A user names no cluster',
  explanation:
    "A Kafka's User Operator sees only the users whose `strimzi.io/cluster` label is the Kafka's name. The API server accepts a user without it, and then nothing happens. Add the label.",
  example: () => ({ bad: documents(kafka(), sampleUser({ cluster: null })), good: documents(kafka(), sampleUser()) }),
});

export const userNotServed = labelRule({
  code: 'user-not-served',
  fixable: true,
  severity: 'warning',
  title: "A user is out of its operator's sight",
  explanation:
    "The user's cluster label is a near miss for a Kafka's name, or the user is outside the one namespace that the User Operator watches. Correct the label or the namespace.",
  example: () => ({ bad: documents(kafka(), sampleUser({ cluster: 'mian' })), good: documents(kafka(), sampleUser()) }),
});

export const noUserOperator = labelRule({
  code: 'no-user-operator',
  fixable: true,
  severity: 'warning',
  title: 'A Kafka has users and no User Operator',
  explanation:
    'Without `spec.entityOperator.userOperator` nothing acts on the KafkaUsers of a cluster, unless a standalone User Operator runs. Add `userOperator: {}`; the braces are needed, since kubectl drops an empty key.',
  example: () => ({ bad: documents(sampleKafka(), sampleUser()), good: documents(kafka(), sampleUser()) }),
});

export const secretNameTaken = labelRule({
  code: 'secret-name-taken',
  fixable: true,
  severity: 'warning',
  title: "A user's Secret overwrites one of the cluster's",
  explanation:
    "A user's Secret takes the user's name, and the User Operator overwrites whatever has that name, even the cluster's CA. Rename the user, or set `secretPrefix`.",
  example: () => ({
    bad: documents(kafka(), sampleUser({ name: 'main-cluster-ca-cert' })),
    good: documents(kafka(), sampleUser()),
  }),
});

export const secretPrefixInvalid = labelRule({
  code: 'secret-prefix-invalid',
  blocks: 'user',
  fixable: true,
  severity: 'error',
  title: 'The Secret prefix makes invalid names',
  explanation:
    "The prefix starts the name of every user's Secret, so it may hold only lower-case letters, digits, `-` and `.`.",
  example: () => ({
    bad: sampleFragment({ userOperator: { secretPrefix: 'kafka_' } }),
    good: sampleFragment({ userOperator: { secretPrefix: 'kafka-' } }),
  }),
});

export const prefixVariableIgnored = labelRule({
  code: 'prefix-variable-ignored',
  fixable: true,
  severity: 'warning',
  title: 'The Secret prefix is set as a variable',
  explanation: `Inside a Kafka, the Cluster Operator sets \`${PREFIX_VARIABLE}\` itself and ignores an \`env\` entry of that name. Use \`userOperator.secretPrefix\`.`,
  example: () => ({
    bad: withEnv('userOperatorContainer', { name: PREFIX_VARIABLE, value: 'kafka-' }),
    good: sampleFragment({ userOperator: { secretPrefix: 'kafka-' } }),
  }),
});
