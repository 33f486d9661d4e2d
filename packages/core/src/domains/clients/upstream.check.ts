/** Strimzi's own examples and install files must raise no false alarm, one folder at a time or all at once. */
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { groupBy } from '../../base/collections.ts';
import { study } from '../../testing/index.ts';

const upstream = join(process.env.SLIPWAY_SHARED ?? '../shared', 'upstream', 'strimzi');

test.each(['0.38.0', '0.45.2', '0.51.0', '1.2.0'])('Strimzi %s', (tag) => {
  const files = readdirSync(join(upstream, tag), { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.yaml') && !path.startsWith('crds'))
    .map((path) => [path, readFileSync(join(upstream, tag, path), 'utf8')] as const);
  const reports = [files, ...groupBy(files, ([path]) => dirname(path)).values()].map(
    (some) => study(Object.fromEntries(some), { strimzi: tag }).report,
  );
  expect(reports[0].detail.partlyChecked).not.toEqual({});
  const problems = reports.flatMap((report) => report.problems);
  const ours = problems.filter(({ area }) => ['client', 'install', 'internal'].includes(area));
  expect(ours.map(({ file, message }) => `${file}: ${message}`)).toEqual([]);
});
