/** Clusters that are known to run must get no error and no warning from the operator's checks. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { analyze } from '../../../index.ts';
import * as components from './rules/components.ts';
import * as exposure from './rules/exposure.ts';
import * as nodes from './rules/nodes.ts';

const upstream = join(process.env.SLIPWAY_SHARED ?? '../shared', 'upstream');
const CODES = new Set(Object.values({ ...components, ...exposure, ...nodes }).map(({ code }) => code));

function filesIn(...path) {
  const root = join(upstream, ...path);
  const entries = readdirSync(root, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = entries.map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(paths.map((file) => [file.slice(root.length + 1), readFileSync(file, 'utf8')]));
}

const faultsOf = ({ problems }) =>
  problems
    .filter(({ area, code, severity }) => area === 'internal' || (CODES.has(code) && severity !== 'info'))
    .map(({ file, line, message }) => `${file}:${line} ${message}`);

const blockersOf = ({ clusters }) =>
  clusters.flatMap(({ detail }) => detail.entityOperatorBlockedBy.map(({ code }) => code));

/** Two Keycloak examples of 0.51 have `name` for `secretName`, which its own CRD refuses. */
const BLOCKERS = { '0.38.0': [], '0.45.2': [], '0.51.0': ['unknown-field', 'unknown-field'], '1.2.0': [] };

describe.each(Object.entries(BLOCKERS))("Strimzi %s's examples", (strimzi, blockers) => {
  const examples = Object.entries(filesIn('strimzi', strimzi)).filter(([, text]) => /^kind: Kafka$/m.test(text));
  const reportsOf = (change = (text) => text) =>
    examples.map(([path, text]) => analyze({ files: { [path]: change(text) }, settings: { strimzi } }));

  test('are quiet', () => {
    expect(examples.length).toBeGreaterThan(5);
    const reports = reportsOf();
    expect(reports.flatMap(faultsOf)).toEqual([]);
    expect(reports.flatMap(blockersOf)).toEqual(blockers);
  });

  test('are not once their claims lose their sizes', () => {
    const claiming = examples.filter(([, text]) => /^ +size: /m.test(text));
    const spoilt = reportsOf((text) => text.replace(/^ +size: .*\n/gm, '')).filter(
      (report) => faultsOf(report).length > 0,
    );
    expect(claiming.length).toBeGreaterThan(2);
    expect(spoilt).toHaveLength(claiming.length);
  });
});

/** With none of its values files, the chart of phalanx makes a Kafka that has no listeners. */
test.each([
  ['phalanx', ['missing-field']],
  ['greenhouse-extensions', []],
])(
  'the clusters that %s deploys are quiet',
  (name, blockers) => {
    const report = analyze({ files: filesIn('repositories', name) });
    expect(report.clusters.length).toBeGreaterThan(0);
    expect(faultsOf(report)).toEqual([]);
    expect(blockersOf(report)).toEqual(blockers);
  },
  120_000,
);
