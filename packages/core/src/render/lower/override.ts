/** Makes a change in one environment alone: as a patch in its kustomization, or in its own values. */

import { folderOf, joinPath } from '../../base/paths.ts';
import { appendItems, combine, type Edits, setEntries, setValue } from '../../source/edit.ts';
import type { Field, Key } from '../../source/field.ts';
import type { Operation } from '../../source/operation.ts';
import { renderYaml } from '../../source/render.ts';
import type { Json } from '../../source/tree.ts';
import { chartsIn } from '../environments/charts.ts';
import { kustomizationsIn } from '../environments/kustomizations.ts';
import { rootOf } from '../environments/manifests.ts';
import type { Candidate, Files } from '../environments/types.ts';
import { type Difference, differences, type EditedDocument, editedDocuments } from './differences.ts';
import type { LoweringContext } from './in-place.ts';
import { addResources, addResourcesToValues, declaredName } from './new-resources.ts';

const pointer = (path: readonly Key[]): string =>
  path.map((step) => `/${String(step).replaceAll('~', '~0').replaceAll('/', '~1')}`).join('');

/** A list item is reached by its index, so a test of its name stops the patch from landing on another. */
function guardsOf(root: Field, { path }: Difference): [pointer: string, name: string][] {
  return path.flatMap((step, at) => {
    const name = typeof step === 'number' ? root.get(...path.slice(0, at + 1), 'name') : undefined;
    return name?.string === undefined ? [] : [[pointer(name.path), name.string] as [string, string]];
  });
}

function asPatch({ output }: LoweringContext, { root, before, after }: EditedDocument): Json | undefined {
  if (after.length !== 1) return undefined;
  const changes = differences(before, after[0]);
  const guards = new Map(changes.flatMap((change) => guardsOf(root, change)));
  const steps = [
    ...[...guards].map(([path, value]) => ({ op: 'test', path, value })),
    ...changes.map(({ op, path, value }) => {
      const appends = op === 'add' && typeof path.at(-1) === 'number';
      return { op, path: pointer(appends ? [...path.slice(0, -1), '-'] : path), ...(op !== 'remove' && { value }) };
    }),
  ];
  const name = root.get('metadata', 'name');
  // A target matches the name that a resource was declared with.
  const target = {
    kind: root.get('kind').text ?? '',
    name: declaredName(output.originOf(name.span)) ?? name.text ?? '',
  };
  return { target, patch: renderYaml(steps) };
}

/** Where a chart's own values lie in those of the chart that is deployed. */
function prefixOf(files: Files, chart: string, valuesFile: string): string[] | undefined {
  const folder = folderOf(valuesFile);
  const subchart = valuesFile.endsWith('/values.yaml') ? chartsIn(files).get(folder) : undefined;
  if (folder === chart || !subchart) return [];
  const parent = chartsIn(files).get(folderOf(folderOf(folder)));
  const name = subchart.root?.get('name').text ?? '';
  const [use, rival] = parent?.dependencies.filter((one) => one.get('name').text === name) ?? [];
  const above = parent && !rival ? prefixOf(files, chart, joinPath(parent.folder, 'values.yaml')) : undefined;
  return above && [...above, use?.get('alias').text ?? name];
}

/** Writes values at their paths, and makes each missing map only once. */
function setPaths(map: Field, changes: readonly Pick<Difference, 'path' | 'value'>[]): Edits {
  const nest = (path: readonly Key[], value: Json, into: Json | undefined): Json => {
    if (path.length === 0) return value;
    const owner = typeof into === 'object' && into !== null && !Array.isArray(into) ? into : {};
    const key = String(path[0]);
    return { ...owner, [key]: nest(path.slice(1), value, Object.hasOwn(owner, key) ? owner[key] : undefined) };
  };
  const write = (field: Field, value: Json, rest: typeof changes): Edits => {
    if (!field.isMap || rest.some(({ path }) => path.length === 0) || typeof value !== 'object' || !value)
      return setValue(field, value);
    const entries = Object.entries(value);
    const below = (key: string) =>
      rest.filter(({ path }) => path[0] === key).map((one) => ({ ...one, path: one.path.slice(1) }));
    return combine(
      ...entries.filter(([key]) => field.get(key).node).map(([key, one]) => write(field.get(key), one, below(key))),
      setEntries(field, Object.fromEntries(entries.filter(([key]) => !field.get(key).node))),
    );
  };
  return write(
    map,
    changes.reduce<Json>((all, { path, value = null }) => nest(path, value, all), {}),
    changes,
  );
}

/** The same changes with their paths counted from the top of the chart's values, or undefined if one lies outside them. */
function changedValues(
  files: Files,
  chart: string,
  inlineValues: readonly Field[],
  lowered: readonly Operation[],
): readonly Difference[] | undefined {
  const changes = editedDocuments(lowered)?.map(({ root, before, after }) => {
    const all = differences(before, after[0], true);
    const holder = inlineValues.find(({ doc }) => doc === root.doc)?.path;
    if (holder) {
      const isInside = all.every(({ path }) => holder.every((key, at) => key === path[at]));
      return isInside ? all.map((one) => ({ ...one, path: one.path.slice(holder.length) })) : undefined;
    }
    const prefix = prefixOf(files, chart, root.doc.file);
    return prefix && all.map((one) => ({ ...one, path: [...prefix, ...one.path] }));
  });
  return changes && combine(...changes);
}

/**
 * `operations` are on the rendered output, and `inPlace` is what they come to where their values were decided.
 * Undefined where the environment has no file of its own that could hold the change.
 */
export function lowerAsOverride(
  context: LoweringContext,
  { environment, inline }: Candidate,
  operations: readonly Operation[],
  inPlace: Edits,
): Edits {
  const { files, isShared } = context;
  const added = operations.flatMap((one) => (one.op === 'add-documents' ? [one.documents] : []));
  const onlyAdds = added.length === operations.length;
  if ('kustomize' in environment) {
    const own = rootOf(kustomizationsIn(files).get(joinPath('', environment.kustomize))?.file);
    if (own && !isShared(own.doc.file) && onlyAdds) return addResources(files, own, added.flat());
    const patches = editedDocuments(operations)?.map((edited) => asPatch(context, edited));
    if (!own || isShared(own.doc.file) || !patches?.every((patch) => patch !== undefined)) return undefined;
    return appendItems(own.get('patches'), patches);
  }
  if (!('chart' in environment)) return undefined;
  const chart = joinPath('', environment.chart);
  const last = environment.values?.at(-1);
  const own = inline?.inlineValues?.at(-1) ?? (last === undefined ? undefined : rootOf(files.get(joinPath('', last))));
  if (onlyAdds) {
    const values = own ?? (last === undefined ? rootOf(files.get(joinPath(chart, 'values.yaml'))) : undefined);
    return values && !isShared(values.doc.file) ? addResourcesToValues(files, chart, values, added.flat()) : undefined;
  }
  if (!own || !inPlace || isShared(own.doc.file) || inPlace.some(({ op }) => op === 'text')) return undefined;
  const isOwn = (operation: Operation): boolean => operation.op !== 'text' && operation.field.doc === own.doc;
  const others = inPlace.filter((operation) => !isOwn(operation));
  const changes = changedValues(files, chart, inline?.inlineValues ?? [], others);
  return combine(inPlace.filter(isOwn), changes && setPaths(own, changes));
}
