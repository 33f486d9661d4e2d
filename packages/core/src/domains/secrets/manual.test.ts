import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { documents } from '../../model/samples.ts';
import { errorsOf, study } from '../../testing/index.ts';

const manual = readFileSync(new URL('../../../../../docs/secret-labels.md', import.meta.url), 'utf8');

test("the manual's examples give what it says", () => {
  const analysis = study(documents(...[...manual.matchAll(/```yaml\n(.*?)```/gs)].map((block) => block[1])));
  const [{ designedLabels, releasedLabels, detail }] = analysis.report.secrets;
  expect(errorsOf(analysis)).toEqual([]);
  expect(detail.pruning.stopped).toBe(true);
  expect(Object.keys(designedLabels)).toEqual(['strimzi.io/cluster', 'strimzi.io/kind']);
  expect(Object.keys(releasedLabels)).toHaveLength(6);
});
