import { describe, expect, test } from 'vitest';
import { OPERATIONS_ON, RESOURCE_TYPES } from '../../domains/access/operations.ts';
import { realmsOf } from '../../domains/access/realms.ts';
import { itemRef } from '../../model/item.ts';
import { documents } from '../../model/samples.ts';
import { runQuery } from '../../queries.ts';
import { removeAll } from '../../source/edit.ts';
import { errorsOf, FILE, study } from '../../testing/index.ts';
import { onboard, ROLES, SECURED } from '../../testing/onboarding.ts';

function applied(sample, form = {}, settings = {}) {
  const before = study(sample, settings);
  const result = onboard(before, form);
  if (!result.rewrite.ok) throw new Error(result.rewrite.reason);
  const after = before.withChanges({ edits: result.rewrite.edits });
  return { ...result, before, after, text: after.workspace.files[FILE], notes: result.rewrite.notes.join('\n') };
}

const reasonOf = (sample, form = {}) => onboard(study(sample), form).rewrite.reason;

const NAMES = ['invoices', 'invoices2', 'invoice', 'billing', 'billing-1', 'kafka-cluster'];

/** All that Kafka's authorizer lets the first user do, among some names. */
function granted({ report }) {
  const [{ authorizer, users }] = realmsOf(report);
  return RESOURCE_TYPES.flatMap((type) =>
    NAMES.flatMap((name) =>
      OPERATIONS_ON[type]
        .filter((operation) => authorizer.decide(users[0], operation, type, name).state === 'allowed')
        .map((operation) => `${operation} ${type} ${name}`),
    ),
  );
}

const WRITES = ['Write topic invoices', 'Describe topic invoices'];
const NEEDED = {
  producer: WRITES,
  'transactional-producer': [...WRITES, 'Write transactionalId billing', 'Describe transactionalId billing'],
  consumer: ['Read topic invoices', 'Describe topic invoices', 'Read group billing', 'Describe group billing'],
};

const member = (kind: string, name: string, spec: string) =>
  `apiVersion: kafka.strimzi.io/v1beta2\nkind: ${kind}\nmetadata:\n  name: ${name}\n  labels: { strimzi.io/cluster: main }\nspec:\n${spec}`;

const withUser = (...acls: string[]) =>
  documents(
    SECURED,
    member(
      'KafkaUser',
      'billing',
      `  authentication: { type: tls }\n${acls.length > 0 ? `  authorization:\n    type: simple\n    acls:\n${acls.map((acl) => `      - { ${acl} }\n`).join('')}` : ''}`,
    ),
  );

describe.each(ROLES)('a new %s', (role) => {
  test.each(['scram', 'mutual', 'token'])('on the listener %s gets what it needs, and no more', (listener) => {
    const { after, problems } = applied(SECURED, { role, listener });
    expect(problems).toEqual([]);
    expect(errorsOf(after)).toEqual([]);
    expect(granted(after)).toEqual(NEEDED[role]);
    expect(after.report.users[0].principal).toBe(listener === 'mutual' ? 'CN=billing' : 'billing');
    expect(after.report.topics).toMatchObject([{ topic: 'invoices', partitions: 3, replicas: 3 }]);
  });

  test('loses something with any one ACL removed', () => {
    const { after } = applied(SECURED, { role });
    const acls = after.index.users[0].root.get('spec', 'authorization', 'acls').items;
    expect(acls.map((acl) => acl.get('operations').items.length)).toEqual(role === 'producer' ? [1] : [1, 1]);
    for (const acl of acls) {
      const without = after.withChanges({ edits: after.lower(removeAll([acl])).edits });
      expect(granted(without).length).toBeLessThan(NEEDED[role].length);
    }
  });

  test('changes nothing the second time', () => {
    const again = onboard(applied(SECURED, { role }).after, { role });
    expect(again).toMatchObject({ rewrite: { edits: [] }, existing: { user: true, topic: true } });
  });
});

test('a transactional ID that ends in * is a prefix', () => {
  const { after, clients } = applied(SECURED, { role: 'transactional-producer', transactionalId: 'billing-*' });
  expect(granted(after)).toEqual([...WRITES, 'Write transactionalId billing-1', 'Describe transactionalId billing-1']);
  expect(clients.java.text).toContain('\ntransactional.id=billing-0\n');
});

describe('an existing user', () => {
  const TOPIC = 'resource: { type: topic, name: invoices }';

  test('keeps its authentication, and its listener is chosen', () => {
    const { after, defaults } = applied(withUser());
    expect([defaults.listener, after.report.users.length]).toEqual(['mutual', 1]);
    expect(granted(after)).toEqual(WRITES);
    expect(reasonOf(withUser(), { listener: 'scram' })).toContain('Choose the listener `mutual`');
  });

  test('has its rule extended', () => {
    expect(applied(withUser(`${TOPIC}, operations: [Describe]`)).text).toContain('operations: [Describe, Write] }');
  });

  test.each([
    ['resource: { type: topic, name: inv, patternType: prefix }, operations: [Write]', 1],
    ['resource: { type: topic, name: "*" }, operations: [All]', 1],
    [`${TOPIC}, operations: [Write], host: 10.0.0.1`, 2],
    [`${TOPIC}, operation: Describe`, 2],
  ])('with { %s } ends with %i', (acl, count) => {
    const { after } = applied(withUser(acl), {}, { strimzi: '0.45' });
    expect(after.report.users[0].detail.acls).toHaveLength(count);
    expect(granted(after)).toEqual(expect.arrayContaining(WRITES));
  });

  test.each(['Write', 'Describe', 'All'])('that is denied %s is refused', (operation) => {
    expect(reasonOf(withUser(`${TOPIC}, operations: [${operation}], type: deny`))).toContain('a deny wins');
  });

  test('that the operator refuses is pointed out', () => {
    expect(applied(withUser(TOPIC)).notes).toMatch(/may not work as it stands|error blocks/);
    expect(applied(withUser()).notes).toBe('');
  });

  test('of another cluster is not replaced', () => {
    expect(reasonOf(withUser().replace('cluster: main }', 'cluster: other }'))).toContain('Choose another name');
  });
});

describe('the topic', () => {
  const existing = documents(SECURED, member('KafkaTopic', 'ledger', '  topicName: invoices\n  partitions: 6\n'));

  test('is found by its name in Kafka, and can only gain partitions', () => {
    expect(applied(existing).after.report.topics).toMatchObject([{ name: 'ledger', partitions: 6 }]);
    expect(applied(existing, { partitions: '12' }).after.report.topics).toMatchObject([{ partitions: 12 }]);
    expect(reasonOf(existing, { partitions: '2' })).toContain('cannot take any away');
  });

  test.each([
    ['_Audit_Log.v2', 'audit-log.v2'],
    ['___', 'topic'],
    ['ledger', 'ledger-2'],
    ['010', '010'],
  ])('%s is the resource %s', (topic, name) => {
    const { after } = applied(existing, { topic });
    expect(after.report.topics[1]).toMatchObject({ topic, name });
    expect(errorsOf(after)).toEqual([]);
  });

  test('has no more replicas than there are brokers', () => {
    const small = SECURED.replace('replicas: 3', 'replicas: 1');
    expect(applied(small).after.report.topics[0].replicas).toBe(1);
    expect(onboard(study(small), { replicas: '2' }).errors.replicas).toContain('1 broker');
  });
});

describe('the cluster', () => {
  const open = SECURED.replace('    authorization: { type: simple }\n', '');

  test('without an authorizer gets no ACLs, and on an open listener no user', () => {
    expect(applied(open)).toMatchObject({ problems: [], text: expect.not.stringContaining('acls') });
    expect(applied(open, { listener: 'open' }).after.report.users).toEqual([]);
    expect(reasonOf(SECURED, { listener: 'open' })).toContain('ANONYMOUS');
  });

  test('gets the operators that it lacks', () => {
    const { after, problems, notes } = applied(SECURED.replace(/ {2}entityOperator:\n.*\n.*\n/, ''));
    expect([problems, granted(after)]).toEqual([[], WRITES]);
    expect(notes).toContain('no Topic Operator');
  });

  test('decides the API version, the namespaces and the Secret', () => {
    const text = SECURED.replaceAll('v1beta2', 'v1')
      .replaceAll('metadata:\n', 'metadata:\n  namespace: streams\n')
      .replace('userOperator: {}', 'userOperator: { watchedNamespace: apps, secretPrefix: kafka- }');
    const { after, clients, problems } = applied(text, {}, { strimzi: '0.51' });
    expect(problems).toEqual([]);
    expect(after.index.users[0].version).toBe('v1');
    expect(after.report.topics[0].namespace).toBe('streams');
    expect(after.report.secrets).toMatchObject([{ namespace: 'apps', name: 'kafka-billing' }]);
    for (const { text: settings } of [clients.java, clients.librdkafka]) {
      expect(settings).toContain('kubectl -n apps get secret kafka-billing ');
      expect(settings).toContain('kubectl -n streams get secret main-cluster-ca-cert ');
      expect(settings).not.toContain('YOUR_USER');
    }
  });
});

test.each([
  { application: 'Billing' },
  { application: 'a'.repeat(65) },
  { topic: 'a b' },
  { topic: '..' },
  { partitions: '0' },
  { replicas: '1.5' },
  { role: 'consumer', group: 'a\nsasl.password=b' },
  { role: 'consumer', group: '*' },
  { role: 'transactional-producer', transactionalId: '*' },
])('%j is marked, and nothing is written', (form) => {
  const { errors, rewrite, clients } = onboard(study(SECURED), form);
  expect([Object.keys(errors), rewrite.ok, clients]).toEqual([Object.keys(form).slice(-1), false, null]);
});

describe('in an overlay', () => {
  function inProd(base: string, more = '') {
    const before = study({
      'base/kustomization.yaml': 'resources:\n  - kafka.yaml\n',
      'base/kafka.yaml': base,
      'dev/kustomization.yaml': 'namespace: dev\nresources:\n  - ../base\n',
      'prod/kustomization.yaml': `namespace: prod\n${more}resources:\n  - ../base\n`,
    });
    const item = itemRef(before.report.clusters.find(({ namespace }) => namespace === 'prod'));
    const form = { application: 'billing', role: 'consumer', topic: 'invoices' } as const;
    const { rewrite, problems, clients } = runQuery(before, 'onboardApplication', { item, form });
    if (!rewrite.ok) throw new Error(rewrite.reason);
    expect(problems).toEqual([]);
    expect(rewrite.edits.filter(({ file }) => !file.startsWith('prod/'))).toEqual([]);
    return { after: before.withChanges({ edits: rewrite.edits }).environment('prod'), clients };
  }

  test('new resources go into that overlay alone', () => {
    const { after, clients } = inProd(SECURED);
    expect(granted(after)).toEqual(NEEDED.consumer);
    expect(after.workspace.files['prod/kafkauser-billing.yaml']).not.toContain('namespace');
    expect(clients.librdkafka.text).toContain('kubectl -n prod get secret billing ');
  });

  test('a user of the base is patched', () => {
    const { after } = inProd(withUser('resource: { type: topic, name: invoices }, operations: [Describe]'));
    expect(granted(after)).toEqual(NEEDED.consumer);
  });

  test('a name prefix reaches the user, and not the topic’s name in Kafka', () => {
    const { after, clients } = inProd(SECURED.replace('cluster: main', 'cluster: eu-main'), 'namePrefix: eu-\n');
    expect(after.report.topics).toMatchObject([{ name: 'eu-invoices', topic: 'invoices' }]);
    expect(granted(after)).toEqual(NEEDED.consumer);
    expect(clients.java.text).toContain('username="eu-billing"');
  });
});

describe('in a chart', () => {
  const named = (name: string) =>
    `{{- if .Values.enabled }}\n${SECURED}{{- end }}\n`
      .replace('name: main', `name: ${name}\n  namespace: {{ .Release.Namespace }}`)
      .replace('cluster: main', `cluster: ${name}`);
  const chart = (name = '{{ .Values.name }}') => ({
    'bus/Chart.yaml': 'apiVersion: v2\nname: bus\nversion: 1.0.0\n',
    'bus/values.yaml': 'name: bus\nenabled: true\n',
    'bus/templates/kafka.yaml': named(name),
  });

  function onboarded(before, cluster: string, role = 'consumer') {
    const item = itemRef(before.report.clusters.find(({ name }) => name === cluster));
    const form = { application: 'billing', role, topic: 'invoices' };
    const { rewrite, problems } = runQuery(before, 'onboardApplication', { item, form });
    if (!rewrite.ok) throw new Error(rewrite.reason);
    expect(problems).toEqual([]);
    const after = before.withChanges({ edits: rewrite.edits });
    return { after, own: after.environment(item.environment), notes: rewrite.notes.join(' ') };
  }

  test('new resources go into one environment’s values, and a second role extends them there', () => {
    const files = { ...chart(), 'bus/values-dev.yaml': 'name: dev\n', 'bus/values-prod.yaml': 'name: prod\n' };
    const { after, own, notes } = onboarded(study(files), 'prod');
    expect(granted(own)).toEqual(NEEDED.consumer);
    expect([after.report.users.length, after.report.topics.length, notes]).toEqual([1, 1, '']);
    expect(after.workspace.files).toMatchObject({
      ...files,
      'bus/values-prod.yaml': expect.stringContaining('billing'),
    });
    expect(after.workspace.files['bus/values-prod.yaml']).not.toContain('namespace');
    const both = granted(onboarded(after, 'prod', 'producer').own);
    expect(new Set(both)).toEqual(new Set([...NEEDED.consumer, ...NEEDED.producer]));
  });

  test('without a values file they go into the defaults, and a name from the release is pointed out', () => {
    const { own, notes } = onboarded(study(chart('{{ .Release.Name }}-bus')), 'release-name-bus');
    expect(granted(own)).toEqual(NEEDED.consumer);
    expect(notes).toContain('named after the release');
  });
});
