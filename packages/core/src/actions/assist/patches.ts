/** What a kustomize patch is about: the resource, and for a JSON patch the field, that its lines stand for. */
import { joinPath } from '../../base/paths.ts';
import { MODELS, shapeAt } from '../../model/releases/fields/index.ts';
import { holds, type Target } from '../../model/releases/fields/shape.ts';
import { isStrimziKind, STRIMZI_KINDS, type StrimziKind } from '../../model/releases/kinds.ts';
import { kustomizationsIn } from '../../render/environments/kustomizations.ts';
import { rootOf } from '../../render/environments/manifests.ts';
import type { Files } from '../../render/environments/types.ts';
import { type Entry, find, textAt } from '../../source/outline.ts';
import { fieldDoc, fieldSummary } from './docs.ts';
import type { Offer } from './types.ts';

type Step = string | number;

/** Every list index is 0, as in a place's path. */
export const pointerSteps = (pointer: string): Step[] =>
  pointer
    .split('/')
    .slice(1)
    .map((step) => (/^(?:\d+|-)$/.test(step) ? 0 : step.replaceAll('~1', '/').replaceAll('~0', '~')));

/** The kind that a kustomization aims a patch file at. */
export function targetKindOf(files: Files, path: string): string | undefined {
  for (const { file, folder, paths } of kustomizationsIn(files).values()) {
    const root = paths.includes(path) ? rootOf(file) : undefined;
    const patches = ['patches', 'patchesJson6902'].flatMap((key) => root?.get(key).items ?? []);
    const patch = patches.find((one) => joinPath(folder, one.get('path').text ?? '') === path);
    if (patch) return patch.get('target', 'kind').text;
  }
  return undefined;
}

export const isOperation = (entry: Entry | undefined): entry is Entry =>
  entry?.key === null && entry.parent !== undefined && find(entry, 'op') !== undefined;

/** That of its target. Where none is given, the only kind that has the field. */
export function operationKind(operation: Entry, given: string | undefined, target: Target): StrimziKind | undefined {
  const owner = operation.parent?.key === 'patch' ? operation.parent.parent : undefined;
  const inFlow = /\bkind: *["']?(\w+)/.exec((owner && find(owner, 'target')?.written) ?? '')?.[1];
  const named = (owner && textAt(owner, 'target', 'kind')) ?? inFlow ?? given;
  if (named !== undefined) return isStrimziKind(named) ? named : undefined;
  const steps = pointerSteps(textAt(operation, 'path') ?? '').slice(0, 2);
  const [only, rival] = STRIMZI_KINDS.filter((kind) => shapeAt(MODELS[kind], steps, target));
  return rival ? undefined : only;
}

/** What can follow the last slash of a pointer. */
export function pointerOffers(kind: StrimziKind, typed: string, target: Target): Offer[] {
  const shape = shapeAt(MODELS[kind], pointerSteps(typed).slice(0, -1), target);
  if (shape?.type === 'list') return [{ label: '-', kind: 'value', insert: '-', summary: 'after the last item' }];
  const fields = shape?.type === 'object' ? [...shape.fields.values()].filter((spec) => holds(spec, target)) : [];
  return fields.map((spec) => ({
    label: spec.name,
    kind: 'field',
    insert: spec.name,
    summary: fieldSummary(spec, target),
    doc: fieldDoc(spec, target),
  }));
}
