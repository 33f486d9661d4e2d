import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { entityOperatorWith, patternEntry } from '../../domains/secrets/edits.ts';
import { PATTERN_VARIABLE } from '../../domains/secrets/keys.ts';
import { sampleKafka, samplePattern, sampleUser } from '../../domains/secrets/samples.ts';
import { itemRef } from '../../model/item.ts';
import { documents } from '../../model/samples.ts';
import { queries } from '../../queries.ts';
import { edited, errorsOf, FILE, study, textAt } from '../../testing/index.ts';

const INSTANCE = 'app.kubernetes.io/instance';
const FLUX = 'kustomize.toolkit.fluxcd.io/name';
const KAFKA = sampleKafka({ userOperator: {} });
const withEnv = (env) => sampleKafka({ userOperator: {}, template: { userOperatorContainer: { env } } });

/** The analysis, and the first user as queries name it. */
function open(...texts) {
  const analysis = study(documents(...texts));
  return { analysis, user: itemRef(analysis.report.secrets[0]) };
}

function after(analysis, rewrite) {
  expect(rewrite).toMatchObject({ ok: true });
  const next = analysis.withChanges({ edits: rewrite.edits });
  expect(errorsOf(next)).toEqual([]);
  return next.report.secrets;
}

describe('setPattern', () => {
  const hidden = { name: PATTERN_VARIABLE, valueFrom: { secretKeyRef: { name: 'a', key: 'b' } } };
  const places = {
    'no template': KAFKA,
    'no entity operator': sampleKafka(),
    'a template and no User Operator': sampleKafka({ template: { pod: {} } }),
    'another variable': withEnv([{ name: 'A', value: 'b' }]),
    'a repeated variable': withEnv([patternEntry('a'), patternEntry('b')]),
    'a reference that cannot be followed': withEnv([hidden]),
    'a fragment': samplePattern('a'),
    'no Kafka': '',
  };

  test.each(Object.entries(places))('with %s, any pattern reads back, and can be removed', (_, kafka) => {
    const { analysis, user } = open(sampleUser(), kafka);
    const patterns = fc.constantFrom(String.raw`a\.b`, '[a-z]{2}', 'on', '1.10', "it's: #1", '"', ' a', '');
    const check = (pattern) => {
      const rewrite = queries.setPattern(analysis, { item: user, pattern });
      expect(after(analysis, rewrite)[0].pattern).toBe(pattern);
      const next = analysis.withChanges({ edits: rewrite.edits });
      expect(after(next, queries.setPattern(next, { item: user, pattern: null }))[0].pattern).toBeNull();
    };
    fc.assert(fc.property(patterns, check), { seed: 41, numRuns: 16 });
  });

  test('keeps quotes, comments and line ends', () => {
    const textWith = (value) =>
      documents(sampleUser(), samplePattern('X').replace('value: X', `value: ${value} # why`)).replaceAll('\n', '\r\n');
    const { analysis, user } = open(textWith("'old'"));
    expect(edited(analysis, queries.setPattern(analysis, { item: user, pattern: 'new' }).edits)).toBe(
      textWith("'new'"),
    );
  });

  test("refuses for a user that its Kafka cannot see, with the user's fix", () => {
    const { analysis, user } = open(KAFKA, sampleUser({ cluster: null }));
    const fixes = [{ title: 'Set `strimzi.io/cluster` to `main`' }];
    expect(queries.setPattern(analysis, { item: user, pattern: 'a' })).toMatchObject({ ok: false, fixes });
  });
});

describe('ticking', () => {
  const labels = { team: 'a', 'a.io/b': 'a', 'a-io/b': 'a', [FLUX]: 'a', 'app.kubernetes.io/part-of-x': 'a' };
  const { analysis, user } = open(KAFKA, sampleUser({ labels }), sampleUser({ name: 'bob' }));
  const { choices, keepBuiltIn } = queries.labelChoices(analysis, { item: user });

  test('lists the keys of all users of the operator', () => {
    const choice = (key) => choices.find((one) => one.key === key);
    expect(keepBuiltIn).toBe(true);
    expect(choice(INSTANCE)).toMatchObject({ secrets: 2, survives: true, builtIn: false });
    expect(choice(FLUX)).toMatchObject({ secrets: 1, survives: false, builtIn: true });
  });

  test('removes exactly the ticked keys, and the built-in ones if asked', () => {
    const all = choices.map(({ key }) => key);
    const check = (keys, keepBuiltIn) => {
      const rewrite = queries.buildPattern(analysis, {
        item: user,
        keys: [...keys, 'team'],
        keepBuiltIn,
        stopPruning: true,
      });
      const secrets = after(analysis, rewrite);
      const stays = (key) => !keys.includes(key) && key !== 'team' && !(keepBuiltIn && key === FLUX);
      expect(Object.keys(secrets[0].designedLabels)).toEqual(all.filter(stays));
      expect(secrets.map(({ detail }) => detail.pruning.stopped)).toEqual(secrets.map(() => keys.includes(INSTANCE)));
    };
    fc.assert(fc.property(fc.subarray(all), fc.boolean(), check), { seed: 41, numRuns: 40 });
  });
});

describe('stopPruning', () => {
  test('keeps the options that are there, and has nothing more to do afterwards', () => {
    const annotations = { 'argocd.argoproj.io/sync-options': 'Replace=true, Prune=confirm' };
    const { analysis, user } = open(sampleUser({ template: { annotations } }), sampleUser({ name: 'bob' }));
    const rewrite = queries.stopPruning(analysis, { item: user });
    expect(after(analysis, rewrite).map(({ detail }) => detail.annotations)).toEqual([
      {
        'argocd.argoproj.io/sync-options': 'Replace=true,Prune=false',
        'argocd.argoproj.io/compare-options': 'IgnoreExtraneous',
      },
      {},
    ]);
    expect(queries.stopPruning(analysis.withChanges({ edits: rewrite.edits }), { item: user }).ok).toBe(false);
  });

  test('for all users, leaves out those with no Secret', () => {
    const { analysis } = open(sampleUser(), sampleUser({ name: 'bob', type: 'tls-external' }));
    const secrets = after(analysis, queries.stopPruning(analysis, { item: null, all: true }));
    expect(secrets.map(({ detail }) => detail.pruning.stopped)).toEqual([true, false]);
  });
});

describe('generateSecrets', () => {
  const alice = sampleUser({ labels: { live: 'on', version: '1.10' }, template: { annotations: { note: 'a: b' } } });
  const kafka = sampleKafka({ ...entityOperatorWith(INSTANCE), userOperator: { secretPrefix: 'kafka-' } });
  const { analysis } = open(kafka, alice, sampleUser({ name: 'bob', type: 'tls-external' }));

  test.each(['designed', 'released'])('as %s, reads back as the metadata of the report, with no data', (view) => {
    const { text, notes } = queries.generateSecrets(analysis, { view });
    const back = study(text);
    const labels = analysis.report.secrets[0][`${view}Labels`];
    const metadata = { name: 'kafka-alice', namespace: 'default', labels, annotations: { note: 'a: b' } };
    expect(back.index.resources.map(({ root }) => root.json)).toEqual([
      { apiVersion: 'v1', kind: 'Secret', metadata, type: 'Opaque' },
    ]);
    expect(errorsOf(back)).toEqual([]);
    expect(text.includes('# Released operators keep')).toBe(view === 'designed');
    expect(notes).toEqual([expect.stringContaining('`bob`')]);
  });

  test('says why it cannot, and offers the fix', () => {
    const refusal = queries.generateSecrets(open(samplePattern('*'), sampleUser()).analysis);
    expect(refusal).toMatchObject({ ok: false, fixes: [{ title: 'Change it to `.*`' }] });
    expect(queries.generateSecrets(study(KAFKA)).reason).toContain('no KafkaUser');
  });
});

test('the context has the line of the pattern, and a trial changes no file', () => {
  const { analysis, user } = open(samplePattern('team'), sampleUser());
  expect(textAt(analysis, queries.secretContext(analysis, { item: user }).patternWhy.span)).toBe('value: team');
  expect(queries.tryPattern(analysis, { item: user, pattern: '.*' }).secret.designedLabels).toEqual({});
  expect(queries.tryPattern(analysis, { item: user, pattern: '[' }).fault).toContain('Unclosed character class');
  expect(queries.secretContext(analysis, { item: { ...user, subject: `${user.subject}-gone` } })).toBeNull();
});

test('with no user, a sample one fits the operator, and edits go to the real files only', () => {
  const analysis = study(sampleKafka(entityOperatorWith('team'), 'orders', 'shop'));
  const { secret, rewrite } = queries.sampleSecret(analysis);
  expect(secret).toMatchObject({ namespace: 'shop', pattern: 'team' });
  expect(after(analysis, rewrite)).toEqual([secret]);
  const { edits } = queries.buildPattern(analysis, {
    item: null,
    keys: [INSTANCE],
    keepBuiltIn: false,
    stopPruning: true,
  });
  expect(edits.map(({ file }) => file)).toEqual([FILE]);
  expect(queries.sampleSecret(study(sampleKafka()))).toBeNull();
});

describe('the pattern builder, over a pattern with a wildcard', () => {
  const USER = sampleUser({ labels: { 'acme.io/a': '1', 'acme.io/b': '2', team: 'shop' } });
  function build(env, change = (keys) => keys) {
    const { analysis, user: item } = open(withEnv([env]), USER);
    const { choices, keepBuiltIn } = queries.labelChoices(analysis, { item });
    const keys = change(choices.filter(({ ticked }) => ticked).map(({ key }) => key));
    const result = queries.buildPattern(analysis, { item, keys, keepBuiltIn, stopPruning: false });
    return result.ok ? { ...result, pattern: after(analysis, result)[0].pattern } : result;
  }

  test.each([
    patternEntry('acme.io/.*'),
    patternEntry('matches-none-yet/.*'),
    patternEntry('(unclosed'),
    { name: PATTERN_VARIABLE, valueFrom: { configMapKeyRef: { name: 'elsewhere', key: 'pattern' } } },
  ])('changes nothing before a tick (%#)', (env) => expect(build(env).ok).toBe(false));

  test('keeps the wildcard when a label is ticked', () => {
    expect(build(patternEntry('acme.io/.*'), (keys) => [...keys, 'team']).pattern).toBe('team|acme.io/.*');
  });

  test('says what is given up when a label is unticked', () => {
    const { pattern, notes } = build(patternEntry('acme.io/.*'), (keys) => keys.slice(1));
    expect(pattern).toBe(String.raw`acme\.io/b`);
    expect(notes.join()).toContain('`acme.io/.*` is replaced');
  });
});
