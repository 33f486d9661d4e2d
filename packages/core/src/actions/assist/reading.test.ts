import { describe, expect, test } from 'vitest';
import { at, KAFKA, POOL, SIDECARS } from '../../testing/cursor.ts';
import { FILE, study } from '../../testing/index.ts';
import { definition, hints, hover } from './queries.ts';

const configured = (...lines) =>
  `${KAFKA}        configuration:\n${lines.map((line) => `          ${line}\n`).join('')}`;

describe('hover', () => {
  test.each([
    [KAFKA.replace('port', 'po‸rt'), /^\*\*`port`\*\* · integer, required.*At least 9092/s],
    [KAFKA.replace('cluster-ip', 'clu‸ster-ip'), /A ClusterIP Service for each broker/],
    [POOL.replace('[broker]', '[bro‸ker]'), /Holds partitions/],
    [POOL.replace('strimzi.io/cluster', 'strimzi.io/‸cluster'), /name of the Kafka/],
    [configured('advertisedHostTemplate: b-{node‸Id}.example.com'), /The ID of the broker/],
    ['name: logs\ninh‸erits: base.yaml\n', /config file to build on/],
  ])('%# explains what is under the cursor', (text, help) => {
    expect(hover(...at(text)).markdown).toMatch(help);
  });

  test('it says when the release lacks a field', () => {
    const { markdown } = hover(...at(configured('advertisedPort‸Template: "1"'), {}, { strimzi: '0.51' }));
    expect(markdown).toMatch(/Not in `v1` on Strimzi 0\.51.*New in Strimzi 1\.0/s);
  });

  test.each([KAFKA.replace('gateway', 'gate‸way'), configured('non‸sense: 1'), `# po‸rt\n${KAFKA}`])(
    '%# has none',
    (text) => {
      expect(hover(...at(text))).toBeNull();
    },
  );
});

describe('hints', () => {
  /** Each hint after the text of its line. */
  function shown(text, others = {}, range = { start: 0, end: text.length }) {
    const found = hints(study({ ...others, [FILE]: text }), { file: FILE, ...range });
    return found.map(({ offset, label }) => `${text.slice(0, offset).split('\n').at(-1).trim()} ${label}`);
  }
  const templates = configured(
    'advertisedHostTemplate: b-{nodeId}.example.com # hosts',
    'advertisedPortTemplate: "9000 + {nodeId}"',
  );

  test("a template's results, from pools in another file", () => {
    expect(shown(templates, { 'pool.yaml': POOL.replace('3', '12') })).toEqual([
      'advertisedHostTemplate: b-{nodeId}.example.com → b-0.example.com and 11 more',
      'advertisedPortTemplate: "9000 + {nodeId}" → 9000, 9001, …, 9011',
    ]);
  });

  test('a broker with an override is left out', () => {
    const text = configured('advertisedPortTemplate: "443"', 'brokers: [{broker: 1, advertisedPort: 8443}]');
    expect(shown(text, { 'pool.yaml': POOL })).toEqual(['advertisedPortTemplate: "443" → 443 for all 2 brokers']);
  });

  test('the tooltip works each formula out', () => {
    const [, ports] = hints(study(templates), { file: FILE, start: 0, end: templates.length });
    expect(ports.tooltip).toContain('Broker 2: 9000 + 2 = 9002');
  });

  test("a pool's node IDs, and only what is in view", () => {
    const text = `${templates}---\n${POOL}`;
    expect(shown(text, {}, { start: templates.length, end: text.length })).toEqual(['replicas: 3 → nodes 0–2']);
  });

  test('none for a template that gives nothing', () => {
    expect(shown(configured('advertisedHostTemplate: b.${ZONE}', 'advertisedPortTemplate: "1 / 2"'))).toEqual([]);
  });
});

describe('definition', () => {
  function target(text, others) {
    const [analysis, cursor] = at(text, others);
    const found = definition(analysis, cursor)?.target;
    return found && `${found.file}: ${analysis.workspace.files[found.file].slice(found.start, found.end)}`;
  }
  const pod = (request) =>
    `apiVersion: v1\nkind: Pod\nmetadata:\n  name: a\n  annotations:\n    injector.tumblr.com/request: ${request}\nspec: {}\n`;

  test('leads from `inherits`, a request and a cluster label', () => {
    expect(target('name: a\ninherits: ./more/lo‸gs.yaml\n', SIDECARS)).toBe('more/logs.yaml: logs:v2');
    expect(target(pod('Ba‸se'), SIDECARS)).toBe('base.yaml: base');
    expect(target(POOL.replace('main', 'ma‸in'), { 'kafka.yaml': KAFKA })).toBe('kafka.yaml: main');
  });

  test('leads nowhere from a name that matches nothing, or from other text', () => {
    expect(target(pod('lo‸gs'), SIDECARS)).toBeUndefined();
    expect(target('na‸me: a\ninherits: base.yaml\n', SIDECARS)).toBeUndefined();
  });
});
