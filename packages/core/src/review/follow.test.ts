import { describe, expect, test } from 'vitest';
import { analyze } from '../index.ts';
import { problemSubject } from '../model/item.ts';
import { followLine, Snapshot } from './follow-lines.ts';
import { renamesBetween } from './follow-subjects.ts';
import { locate } from './subjects.ts';
import { design, kafka, listener, pool, sidecars, TEMPLATES, user } from './testing/designs.ts';

describe('a line', () => {
  const item = (name, tls = true) => `  - name: ${name}\n    tls: ${tls}\n`;
  const text = (...items) => `listeners:\n${items.join('')}`;
  const START = { a: text(item('one'), item('two')) };
  function follow(after, { start = START, line = 5, history = true } = {}) {
    const before = new Snapshot(start);
    const found = followLine(before.anchorAt('a', line), new Snapshot(after, before), history ? before : undefined);
    return found && `${found.file}:${found.line} ${found.quote}`;
  }

  test.each([true, false])('is followed through insertions, moves and new values (edits seen: %s)', (history) => {
    expect(follow({ a: `# about\n\n${START.a}` }, { history })).toBe('a:7 tls: true');
    expect(follow({ a: text(item('two'), item('one')) }, { history })).toBe('a:3 tls: true');
    expect(follow({ a: text(item('one'), item('new'), item('two', false)) }, { history })).toBe('a:7 tls: false');
    expect(follow({ a: START.a.replace(/^ {2}/gm, '').replaceAll('\n', '\r\n') }, { history })).toBe('a:5 tls: true');
    expect(follow({ b: START.a }, { history })).toBe('b:5 tls: true');
  });

  test('is followed when it, or a name above it, is reworded', () => {
    expect(follow({ a: text(item('one'), item('second')) })).toBe('a:5 tls: true');
    expect(follow({ a: text(item('one'), item('second')) }, { line: 4 })).toBe('a:4 - name: second');
  });

  test.each([4, 5])('is gone with its item, and does not jump to a twin (line %i)', (line) => {
    expect(follow({ a: text(item('one')) }, { line })).toBeUndefined();
    expect(follow({ a: text(item('one')), b: START.a }, { line, start: { ...START, b: START.a } })).toBeUndefined();
    expect(follow({ a: text(item('two')) }, { line: line - 2 })).toBeUndefined();
  });

  test('is followed into the file that it was pasted in', () => {
    expect(follow({ a: text(item('one')), b: text(item('two')) })).toBe('b:3 tls: true');
  });

  test('of a Secret is quoted without its value', () => {
    const snapshot = new Snapshot({
      a: 'stringData:\n  password: hunter2\n  key: |\n    hunter3\nkind: Secret\n---\nother: shown',
    });
    expect([2, 4, 7].map((line) => snapshot.anchorAt('a', line).quote)).toEqual(['password:', '', 'other: shown']);
  });
});

describe('a subject', () => {
  const renamed = (before, after, subject) =>
    renamesBetween(analyze({ files: before }), analyze({ files: after }))(subject);
  const START = design(kafka(), pool(), user('alice', { team: 'a' }));
  const BROKER = 'listener:kafka/main/external/2';

  test('is found only while its row exists', () => {
    const report = analyze({ files: START });
    const exists = (subject) => locate(report, subject) !== undefined;
    expect([BROKER, 'secret:kafka/alice/app.kubernetes.io/name', 'cluster:kafka/main'].every(exists)).toBe(true);
    expect(['listener:kafka/main/external/3', 'secret:kafka/alice/constructor', 'nonsense'].some(exists)).toBe(false);
  });

  test('follows a renamed listener, cluster, user, label or sidecar', () => {
    expect(renamed(START, design(kafka([listener(TEMPLATES, { name: 'edge' })]), pool()), BROKER)).toBe(
      'listener:kafka/main/edge/2',
    );
    expect(renamed(START, design(kafka(undefined, { name: 'prod' }), pool(3, { cluster: 'prod' })), BROKER)).toBe(
      'listener:kafka/prod/external/2',
    );
    const label = 'secret:kafka/alice/team';
    expect(renamed(START, design(kafka(), pool(), user('bob', { team: 'a' })), label)).toBe('secret:kafka/bob/team');
    expect(renamed(START, design(kafka(), pool(), user('alice', { squad: 'a' })), label)).toBe(
      'secret:kafka/alice/squad',
    );
    const files = sidecars([{ name: 'log', image: 'log' }]);
    expect(renamed(files, { ...files, 'v1.yaml': files['v1.yaml'].replace('v1', 'V2') }, 'sidecar:logger:v1')).toBe(
      'sidecar:logger:v2',
    );
  });

  test('follows a problem whose listener is renamed', () => {
    const [before, after] = ['external', 'edge'].map((name) =>
      design(kafka([listener(TEMPLATES, { name, port: 80 })]), pool()),
    );
    const [was, now] = [before, after].map((files) =>
      problemSubject(analyze({ files }).problems.find(({ severity }) => severity === 'error')),
    );
    expect(now).not.toBe(was);
    expect(renamed(before, after, was)).toBe(now);
  });

  test('does not pass to a neighbour when it is removed', () => {
    expect(renamed(START, design(kafka(), pool(2)), BROKER)).toBeUndefined();
    const two = design(kafka(), pool(), user('alice'), user('bob'));
    expect(renamed(two, design(kafka(), pool(), user('bob')), 'secret:kafka/alice')).toBeUndefined();
  });
});
