import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  buildSubject,
  describeSubject,
  formatSubject,
  inEnvironment,
  lineageOf,
  parseSubject,
  plainSubject,
  rowSubject,
  scopeOf,
  withoutEnvironment,
  withScope,
} from './subject.ts';

test.each([
  [buildSubject('cluster', 'kafka', 'main'), 'cluster:kafka/main', 'Cluster `kafka/main`'],
  [
    rowSubject(buildSubject('listener', 'kafka', 'main', 'edge'), 3),
    'listener:kafka/main/edge/3',
    'Broker 3 of listener `edge` in `kafka/main`',
  ],
  [
    rowSubject(buildSubject('secret', 'kafka', 'alice'), 'a.io/b'),
    'secret:kafka/alice/a.io/b',
    'Label `a.io/b` of user `kafka/alice`',
  ],
  [buildSubject('sidecar', 'team/logs:v1'), 'sidecar:team/logs:v1', 'Sidecar `team/logs:v1`'],
  [buildSubject('pod', 'Job', 'apps', 'web'), 'pod:Job/apps/web', 'Workload `Job/apps/web`'],
  [buildSubject('problem', 'bad-port:Kafka/a/b#1'), 'problem:bad-port:Kafka/a/b#1', 'Problem `bad-port`'],
])('%s has the form that stored notes hold', (built, stored, words) => {
  expect(built).toBe(stored);
  expect(formatSubject(parseSubject(stored))).toBe(stored);
  expect(describeSubject(stored)).toBe(words);
});

test('a scope of any text is read back, and stays with the parents of a row', () => {
  const text = fc.string({ unit: fc.constantFrom(...'@~;#%/:a1', '%3B', '\n') });
  const property = fc.property(fc.option(text), text, fc.nat(3), (environment, file, ordinal) => {
    const scope = { environment, file, ordinal };
    const subject = withScope('listener:kafka/main/edge/3', scope);
    expect(lineageOf(subject).map((part) => [scopeOf(part), plainSubject(part)])).toEqual([
      [scope, 'listener:kafka/main/edge/3'],
      [scope, 'listener:kafka/main/edge'],
      [scope, 'cluster:kafka/main'],
    ]);
    expect(scopeOf(withoutEnvironment(subject))).toEqual({ ...scope, environment: null });
    expect(inEnvironment(withoutEnvironment(subject), environment)).toBe(subject);
  });
  fc.assert(property, { seed: 1 });
});

test.each(['', 'nonsense', 'listener:a', 'constructor:a/b', 'later:a/b/c'])('%j is shown as it is', (subject) => {
  expect(describeSubject(subject)).toContain(subject);
  expect(lineageOf(subject).length).toBeLessThan(3);
});
