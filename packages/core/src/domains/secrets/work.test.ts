import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { compile, run } from '../../base/java-regex/index.ts';
import { LIMITS } from '../../base/limits.ts';
import { analyze, createAnalyzer } from '../../index.ts';
import { documents } from '../../model/samples.ts';
import { study } from '../../testing/index.ts';
import { entityOperatorWith } from './edits.ts';
import { Budget, Pattern } from './pattern.ts';
import { sampleKafka, sampleUser } from './samples.ts';

const RUNAWAY = String.raw`(.*)(.*)(.*)(.*)(.*)\5\4\3\2\1!`;
const kafkaWith = (pattern, name?) => sampleKafka(entityOperatorWith(pattern), name);
const limitsOf = ({ problems }) => problems.filter(({ area }) => area === 'limit').map(({ message }) => message);

describe('limits', () => {
  test('a runaway pattern is stopped once, and costs only its own users', () => {
    const template = sampleUser({ name: 'NAME', labels: { 'example.com/NAME': 'a' } });
    const users = Array.from({ length: 300 }, (_, at) => template.replaceAll('NAME', `user-${at}`));
    const calm = [kafkaWith('.*', 'calm'), sampleUser({ cluster: 'calm' })];
    const { report } = study(documents(kafkaWith(RUNAWAY), ...users, ...calm));
    expect(limitsOf(report)).toEqual([expect.stringContaining('was stopped after 1,000,000 steps')]);
    expect(report.complete).toBe(false);
    expect(report.secrets.map(({ designedLabels }) => designedLabels)).toEqual([...users.map(() => null), {}]);
  });

  test('keys that are each within the limit share one budget', () => {
    const pattern = new Pattern('(.*a){12}b');
    const keys = Array.from({ length: 5000 }, (_, at) => `${'a'.repeat(100)}${at}`);
    const tried = [];
    function* counted() {
      for (const key of keys) {
        tried.push(key);
        yield key;
      }
    }
    expect(new Budget().admit(pattern, counted())).toMatchObject({ kind: 'limit' });
    const steps = tried.reduce((sum, key) => sum + pattern.outcome(key).steps, 0);
    expect(steps).toBeLessThan(LIMITS.regexSteps + 2 * LIMITS.regexStepsPerKey);
    expect(new Budget().admit(pattern, keys), 'remembered matches are charged too').toMatchObject({ kind: 'limit' });
  });

  test.each([
    ['long', 'a'.repeat(LIMITS.patternCharacters + 1)],
    ['deep', '('.repeat(500)],
  ])('a %s pattern is a limit', (_, pattern) => {
    expect(limitsOf(study(documents(kafkaWith(pattern), sampleUser())).report)).toHaveLength(1);
  });
});

test('an edit to the Kafka or to another user leaves a Secret as the same object', () => {
  const analyzer = createAnalyzer();
  const secretsOf = (kafka, other) =>
    analyzer.analyze({ files: { 'a.yaml': documents(kafka, sampleUser(), other) } }).secrets;
  const [first] = secretsOf(kafkaWith('team'), sampleUser({ name: 'bob' }));
  expect(secretsOf(`# moved\n${kafkaWith('team')}`, sampleUser({ name: 'carol' }))[0]).toBe(first);
  expect(secretsOf(kafkaWith('tier'), sampleUser({ name: 'carol' }))[0].pattern).toBe('tier');
});

describe('on any users and pattern', () => {
  const key = fc.constantFrom(
    ...'team tier a.io/team strimzi.io/cluster-x strimzi.io/x app.kubernetes.io/instance app.kubernetes.io/x app.kubernetes.io/part-of-x kustomize.toolkit.fluxcd.io/name'.split(
      ' ',
    ),
  );
  const labels = fc.dictionary(key, fc.constantFrom('a', 'on', ''), { maxKeys: 4 });
  const branch = fc.oneof(key, fc.constantFrom('.*', 'app.*', 'strimzi.io/.*', 'a.io/', 't', '*', ''));
  const pattern = fc.option(fc.array(branch, { minLength: 1, maxLength: 3 }).map((all) => all.join('|')));
  const design = fc.record({ pattern, own: labels, template: labels });
  const textOf = ({ pattern, own, template }) =>
    documents(
      pattern === null ? sampleKafka({ userOperator: {} }) : kafkaWith(pattern),
      sampleUser({ labels: own, template: { labels: template } }),
    );
  const options = { seed: 41, numRuns: 80 };

  test('the designed set is the unfiltered one, less the keys that match', () => {
    const check = (given) => {
      const [secret] = study(textOf(given)).report.secrets;
      const [unfiltered] = study(textOf({ ...given, pattern: '' })).report.secrets;
      const compiled = compile(given.pattern ?? '');
      const stays = ([name]) => !run(compiled.pattern, name, 10_000).matches;
      const whole = compiled.ok ? unfiltered.releasedLabels : null;
      expect(secret.designedLabels).toEqual(whole && Object.fromEntries(Object.entries(whole).filter(stays)));
      const differs = JSON.stringify(secret.designedLabels) !== JSON.stringify(secret.releasedLabels);
      expect(secret.detail.differences.length > 0).toBe(differs);
    };
    fc.assert(fc.property(design, check), options);
  });

  test('every fix clears its problem', () => {
    const check = (given) => {
      const before = study(textOf(given));
      for (const { detail, fixes } of before.report.problems.filter(({ area }) => area === 'labels')) {
        for (const { edits } of fixes) {
          const { report } = before.withChanges({ edits });
          expect(report.detail.broken).toEqual([]);
          expect(report.problems.map((problem) => problem.detail.fingerprint)).not.toContain(detail.fingerprint);
        }
      }
    };
    fc.assert(fc.property(design, check), options);
  });

  test('an analyzer that is reused gives what a fresh one gives', () => {
    const analyzer = createAnalyzer();
    const check = (given) => {
      const workspace = { files: { 'a.yaml': textOf(given) } };
      expect(analyzer.analyze(workspace)).toEqual(analyze(workspace));
    };
    fc.assert(fc.property(design, check), options);
  });
});
