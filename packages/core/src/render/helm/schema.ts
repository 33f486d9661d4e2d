/** Holds each chart's values against its `values.schema.json`, as Helm does before it renders. */

import { memoize } from '../../base/memo.ts';
import { code, listOf } from '../../base/words.ts';
import { limitReached } from '../../model/limit-rules.ts';
import type { Finding } from '../../model/problem.ts';
import type { SourceFile } from '../../source/file.ts';
import type { Json } from '../../source/tree.ts';
import { renderFailed } from '../rules.ts';
import { absentIn } from './absent.ts';
import { valueAt } from './chart/coalesce.ts';
import { type Instance, nameOf } from './chart/dependencies.ts';
import { type ChartFile, spanOf } from './chart/folder.ts';
import { validate } from './chart/json-schema.ts';
import { schemaUnchecked } from './rules.ts';
import { Budget, Failure } from './template/failure.ts';
import { type Dict, dict } from './template/value.ts';

const MAX_BREACHES = 50;

const schemaIn = memoize(({ text }: SourceFile): Json | undefined => {
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ''));
  } catch {
    return undefined;
  }
});

function findingsOf(file: ChartFile, values: Dict, prefix: readonly string[], budget: Budget): Finding[] {
  const [name, about] = [code(file.source.path), file.source.path];
  const schema = schemaIn(file.source);
  if (schema === undefined)
    return [renderFailed.at(spanOf(file), `${name} is not valid JSON, so Helm renders nothing.`, { about })];
  try {
    const { breaches, unchecked } = validate(schema, values, budget);
    const findings = breaches.slice(0, MAX_BREACHES).map(({ path, origin, problem }) => {
      const steps = [...prefix, ...path].map((step) => (typeof step === 'number' ? `[${step}]` : `.${step}`));
      const key = steps.join('').slice(1);
      const message = `By ${name}, ${key ? code(key) : 'the values'} ${problem}. Helm renders nothing until that is so.`;
      return renderFailed.at(origin?.span ?? spanOf(file), message, { about: `${key} ${problem}` });
    });
    const skipped = `Slipway does not check ${listOf([...unchecked].slice(0, 5).map(code))} of ${name}, so Helm may refuse values that pass here.`;
    return unchecked.size > 0 ? [...findings, schemaUnchecked.at(spanOf(file), skipped, { about })] : findings;
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    const message = `Checking the values against ${name} stops at a limit, so Helm may refuse values that pass here.`;
    return [limitReached.at(spanOf(file), message, { about })];
  }
}

export function schemaFindings(
  instance: Instance,
  values: Dict,
  path: string[] = [],
  budget = new Budget(),
): Finding[] {
  const below = instance.children.flatMap((child) => {
    const own = valueAt(values, [child.name]);
    return own?.kind === 'map' ? schemaFindings(child, own, [...path, child.name], budget) : [];
  });
  const file = instance.chart.folder.read('values.schema.json');
  if (!file || file.source.text === '') return below;
  // An absent chart would bring defaults of its own, so nothing is known of its values.
  const known = dict(new Map(values.entries), values.type, values.origin);
  for (const { chart, dependency } of absentIn(instance)) {
    if (chart === instance.chart) known.entries.set(nameOf(dependency), { value: { kind: 'unknown', name: 'absent' } });
  }
  return [...findingsOf(file, known, path, budget), ...below];
}
