/** Decides which subcharts take part in a release, under which names, and what their parents import from them. */

import { memoize } from '../../../base/memo.ts';
import type { Field } from '../../../source/field.ts';
import { overriding } from '../functions/dicts.ts';
import { parseVersion, satisfies } from '../functions/semver.ts';
import { type Budget, paid } from '../template/failure.ts';
import { type Dict, dict } from '../template/value.ts';
import { coalesce, valueAt } from './coalesce.ts';
import { type Chart, textOf } from './load.ts';

/** One use of a chart. Aliases give a chart several. */
export interface Instance {
  readonly chart: Chart;
  readonly name: string;
  defaults: Dict;
  children: readonly Instance[];
  /** The dependencies that are switched on. */
  dependencies: readonly Field[];
  /** The names of the subcharts that are switched off. */
  disabled: readonly string[];
}

export const nameOf = (dependency: Field): string => textOf(dependency.get('alias')) || textOf(dependency.get('name'));

function instanceOf(chart: Chart, name: string, budget: Budget): Instance {
  budget.spend(100);
  const children = chart.subcharts.map((subchart) => instanceOf(subchart, subchart.name, budget));
  return { chart, name, defaults: chart.defaults, children, dependencies: chart.dependencies, disabled: [] };
}

const declaredName = memoize((dependency: Field): string => textOf(dependency.get('name')));

function fits(dependency: Field, { name, metadata }: Chart): boolean {
  if (declaredName(dependency) !== name) return false;
  const version = parseVersion(textOf(metadata.get('version')));
  return version !== undefined && satisfies(version, textOf(dependency.get('version'))) === true;
}

export const conditionsOf = (dependency: Field): string[][] =>
  textOf(dependency.get('condition'))
    .trim()
    .split(',')
    .filter(Boolean)
    .map((path) => path.split('.'));

/** The first condition that is a boolean decides. Without one, any tag that is true does. */
function isEnabled(dependency: Field, values: Dict, path: readonly string[]): boolean {
  const booleansAt = (paths: readonly string[][]): boolean[] =>
    paths.map((steps) => valueAt(values, steps)).flatMap((value) => (value?.kind === 'bool' ? value.value : []));
  const [condition] = booleansAt(conditionsOf(dependency).map((steps) => [...path, ...steps]));
  const tags = booleansAt(dependency.get('tags').items.map((tag) => ['tags', textOf(tag)]));
  return condition ?? (tags.length === 0 || tags.includes(true));
}

function select(instance: Instance, given: Dict, path: readonly string[], budget: Budget): void {
  const { subcharts, dependencies } = instance.chart;
  if (dependencies.length === 0) return;
  instance.children = [
    ...instance.children.filter(({ chart }) => !dependencies.some((dependency) => fits(dependency, chart))),
    ...dependencies.flatMap((dependency) => {
      const chart = subcharts.find((subchart) => fits(dependency, subchart));
      return chart ? instanceOf(chart, nameOf(dependency), budget) : [];
    }),
  ];
  const values = coalesce(given, instance, budget);
  instance.dependencies = dependencies.filter((dependency) => isEnabled(dependency, values, path));
  instance.disabled = dependencies.filter((dependency) => !instance.dependencies.includes(dependency)).map(nameOf);
  instance.children = instance.children.filter(({ name }) => !instance.disabled.includes(name));
  for (const child of instance.children) select(child, values, [...path, child.name], budget);
}

/** Each entry of `import-values`, as a path in the subchart and one in its parent. */
export const importsOf = (dependency: Field): { child: string; parent: string }[] =>
  dependency
    .get('import-values')
    .items.map((item) =>
      item.isMap
        ? { child: textOf(item.get('child')), parent: textOf(item.get('parent')) }
        : { child: `exports.${textOf(item)}`, parent: '.' },
    );

/**
 * Helm copies only empty maps here. So a second import to one place also fills in the first subchart's own values, and a null
 * that wins is written back into the map that lost.
 */
function absorb(winner: Dict, loser: Dict, budget: Budget, depth = 0): void {
  budget.descend(depth);
  for (const [key, entry] of paid([...loser.entries], budget)) {
    const own = winner.entries.get(key);
    if (!own) winner.entries.set(key, entry);
    else if (own.value.kind === 'nil') loser.entries.set(key, own);
    else if (own.value.kind !== 'map') winner.entries.set(key, overriding(own, entry));
    else if (entry.value.kind === 'map') absorb(own.value, entry.value, budget, depth + 1);
  }
}

/** Imports come from defaults alone, and the parent's own defaults beat them. */
function importValues(instance: Instance, budget: Budget): void {
  for (const child of instance.children) importValues(child, budget);
  if (instance.dependencies.length === 0) return;
  const defaults = coalesce(dict(), instance, budget, true);
  const imported = dict();
  for (const dependency of instance.dependencies) {
    for (const { child, parent } of importsOf(dependency)) {
      const found = valueAt(defaults, [nameOf(dependency), ...child.split('.')]);
      if (found?.kind !== 'map') continue;
      const steps = parent === '.' ? [] : parent.split('.');
      const table = found.entries.size > 0 ? found : dict();
      const placed = steps.reduceRight((value, key) => dict(new Map([[key, { value }]])), table);
      absorb(imported, placed, budget);
    }
  }
  absorb(defaults, imported, budget);
  instance.defaults = defaults;
}

/** Throws a `Failure`. */
export function instantiate(chart: Chart, given: Dict, budget: Budget): Instance {
  const root = instanceOf(chart, chart.name, budget);
  select(root, given, [], budget);
  importValues(root, budget);
  return root;
}
