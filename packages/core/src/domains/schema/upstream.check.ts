/** Real files must raise no false alarm. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { convertToV1 } from '../../actions/upgrade/convert-to-v1.ts';
import { errorsOf, study } from '../../testing/index.ts';

const upstream = join(process.env.SLIPWAY_SHARED ?? '../shared', 'upstream');
const read = (...path) => readFileSync(join(upstream, ...path), 'utf8');
const filesIn = (...path) => readdirSync(join(upstream, ...path), { recursive: true, encoding: 'utf8' }).sort();

const examplesOf = (tag) =>
  filesIn('strimzi', tag)
    .filter((path) => path.endsWith('.yaml') && !path.startsWith('crds'))
    .map((path) => [path, { [path]: read('strimzi', tag, path) }] as const);

/** Each has an unknown field that a later release corrected. */
const FAULTY = {
  '0.38.0': [/scram-sha-512-auth\/bridge/],
  '0.45.2': [],
  '0.51.0': [/keycloak-authorization/, /keycloak-authorization/],
  '1.2.0': [],
};

describe.each(Object.entries(FAULTY))("Strimzi %s's examples", (tag, faulty) => {
  test('only those with a real fault get a schema or YAML error', () => {
    const examples = examplesOf(tag);
    expect(examples.length).toBeGreaterThan(10);
    const refused = examples.filter(([, files]) =>
      study(files, { strimzi: tag }).report.problems.some(
        ({ area, severity }) => severity === 'error' && ['schema', 'yaml', 'internal'].includes(area),
      ),
    );
    expect(refused.map(([path]) => path)).toEqual(faulty.map((pattern) => expect.stringMatching(pattern)));
  });
});

test("0.45's KRaft examples pass on 1.2 once they are converted", () => {
  const converted = examplesOf('0.45.2').flatMap(([path, files]) => {
    // The Kafka version is another step of an upgrade, and so are the kinds that the conversion says it leaves.
    const before = study(
      { [path]: files[path].replace(/^ +(version|metadataVersion): .*\n/gm, '') },
      { strimzi: '0.51' },
    );
    const rewrite = convertToV1(before);
    if (!rewrite.ok) return [];
    const left = /does not convert `(\w+)`/.exec(rewrite.notes.join())?.[1];
    const errors = errorsOf(before.withChanges({ edits: rewrite.edits, settings: { strimzi: '1.2' } }));
    return [[path, errors.filter((error) => !error.includes(`does not serve ${left} `))] as const];
  });
  expect(converted.length).toBeGreaterThan(3);
  expect(converted.filter(([, errors]) => errors.length > 0)).toEqual([]);
});

test.each(filesIn('in-the-wild').filter((name) => name !== 'README.md'))('%s gets no page of errors', (name) => {
  const analysis = study({ [name]: read('in-the-wild', name) });
  expect(analysis.report.complete).toBe(true);
  expect(errorsOf(analysis).length).toBeLessThanOrEqual(3);
});
