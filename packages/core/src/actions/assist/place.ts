/** Finds where in the field model a line of the outline stands. */

import { MODELS, shapeAt, shapeBelow } from '../../model/releases/fields/index.ts';
import type { ResolvedShape, Target } from '../../model/releases/fields/shape.ts';
import { SIDECAR_CONFIG } from '../../model/releases/fields/sidecar.ts';
import {
  isStrimziKind,
  STRIMZI_GROUP,
  STRIMZI_KINDS,
  type StrimziKind,
  servedVersions,
} from '../../model/releases/kinds.ts';
import type { Release } from '../../model/releases/table.ts';
import { type Entry, find, lineage, textAt } from '../../source/outline.ts';
import { isOperation, operationKind, pointerSteps } from './patches.ts';

export type Step = string | number;

/** The resource, fragment or sidecar config that a line belongs to. */
export interface Subject {
  readonly kind: StrimziKind | 'sidecar' | 'other';
  readonly root: Entry;
  /** Where its root stands in a whole resource. Empty unless it is a fragment. */
  readonly base: readonly Step[];
  /** It is an entry of a ConfigMap. */
  readonly embedded: boolean;
  /** It is an operation of a JSON patch for this kind. */
  readonly patches?: StrimziKind;
}

export interface Place {
  readonly subject: Subject;
  readonly target: Target;
  readonly entry: Entry;
  /** From the root of the whole resource. Every list index is 0. */
  readonly path: readonly Step[];
  /** Absent outside the model. */
  readonly shape: ResolvedShape | undefined;
  readonly above?: Place;
}

const LISTENERS: readonly Step[] = ['spec', 'kafka', 'listeners'];

const FRAGMENTS: readonly (readonly [keys: readonly string[], base: readonly Step[]])[] = [
  [['spec'], []],
  [['kafka', 'entityOperator'], ['spec']],
  [['listeners'], ['spec', 'kafka']],
  [
    ['port', 'tls', 'configuration'],
    [...LISTENERS, 0],
  ],
];

const hasAny = (entry: Entry, keys: readonly string[]): boolean => keys.some((key) => find(entry, key));

function subjectAt(root: Entry): Subject {
  const subject = (kind: Subject['kind'], base: readonly Step[] = []): Subject => ({
    kind,
    root,
    base,
    embedded: false,
  });
  const apiVersion = textAt(root, 'apiVersion');
  if (hasAny(root, ['kind', 'apiVersion'])) {
    const kind = STRIMZI_KINDS.find((name) => name === textAt(root, 'kind'));
    return subject(kind && (!apiVersion?.includes('/') || apiVersion.startsWith(STRIMZI_GROUP)) ? kind : 'other');
  }
  const first = root.children[0];
  if (first?.key === null)
    return hasAny(first, ['name', 'port', 'type']) ? subject('Kafka', LISTENERS) : subject('other');
  const fragment = FRAGMENTS.find(([keys]) => hasAny(root, keys));
  if (fragment) return subject('Kafka', fragment[1]);
  const keys = root.children.map((child) => child.key ?? '');
  const known = keys.filter((key) => SIDECAR_CONFIG.fields.has(key));
  return subject(known.length * 2 > keys.length ? 'sidecar' : 'other');
}

function embeddedConfig(map: Subject, data: Entry | undefined, entry: Entry | undefined): Subject | undefined {
  if (textAt(map.root, 'kind') !== 'ConfigMap' || data?.key !== 'data' || !entry?.written.startsWith('|'))
    return undefined;
  const labelled = textAt(map.root, 'metadata', 'labels', 'app') === 'k8s-sidecar-injector';
  if (!labelled && subjectAt(entry).kind !== 'sidecar') return undefined;
  return { kind: 'sidecar', root: entry, base: [], embedded: true };
}

/** What a document does not say of itself. */
export interface Surroundings {
  readonly release: Release;
  /** The kind that the file is a patch for. */
  readonly patchedKind: string | undefined;
}

/** A merge patch inside a kustomization is a resource, and the value of a JSON patch is the field that it points to. */
function patchAt(entries: readonly Entry[], { release, patchedKind }: Surroundings): [Subject, Entry[]] | undefined {
  const at = entries.findIndex(isOperation);
  const [operation, part] = at === -1 ? [] : entries.slice(at);
  if (operation) {
    const kind = operationKind(operation, patchedKind, { release, version: release.apiVersions[0] ?? 'v1' });
    const pointer = textAt(operation, 'path');
    if (kind && part?.key === 'value' && pointer?.startsWith('/'))
      return [{ kind, root: part, base: pointerSteps(pointer), embedded: false }, entries.slice(at + 2)];
    return [{ kind: 'other', root: operation, base: [], embedded: false, patches: kind }, entries.slice(at + 1)];
  }
  const isMergePatch = (one: Entry): boolean =>
    (one.key === 'patch' || one.parent?.key === 'patchesStrategicMerge') && find(one, 'kind') !== undefined;
  const patch = entries.find(isMergePatch);
  return patch && [subjectAt(patch), entries.slice(entries.indexOf(patch) + 1)];
}

/** The innermost subject that holds an entry, and the entries between the two. */
function subjectOf(root: Entry, entry: Entry, surroundings: Surroundings): [Subject, Entry[]] {
  let entries = lineage(entry);
  const patch = patchAt(entries, surroundings);
  if (patch) return patch;
  let subject = subjectAt(root);
  if (textAt(root, 'kind') === 'List' && entries[0]?.key === 'items' && entries[1]) {
    subject = subjectAt(entries[1]);
    entries = entries.slice(2);
  }
  const config = embeddedConfig(subject, entries[0], entries[1]);
  return config ? [config, entries.slice(2)] : [subject, entries];
}

const writtenVersion = (subject: Subject): string | undefined => textAt(subject.root, 'apiVersion')?.split('/')[1];

function targetOf(subject: Subject, release: Release): Target {
  const served = servedVersions(release, isStrimziKind(subject.kind) ? subject.kind : 'Kafka');
  return { release, version: served.find((version) => version === writtenVersion(subject)) ?? served[0] ?? 'v1' };
}

function rootShape({ kind, base }: Subject, target: Target): ResolvedShape | undefined {
  if (kind === 'other') return undefined;
  return kind === 'sidecar' ? SIDECAR_CONFIG : shapeAt(MODELS[kind], base, target);
}

export function below(place: Place, step: Step, entry: Entry = place.entry): Place {
  const shape = place.shape && shapeBelow(place.shape, step, place.target);
  return { ...place, entry, path: [...place.path, step], shape, above: place };
}

/** No field of the model lies deeper. */
export const MAX_DEPTH = 32;

/** The place of an entry's value. */
export function placeOf(root: Entry, entry: Entry, surroundings: Surroundings): Place {
  const [subject, entries] = subjectOf(root, entry, surroundings);
  const target = targetOf(subject, surroundings.release);
  let place: Place = { subject, target, entry: subject.root, path: subject.base, shape: rootShape(subject, target) };
  for (const next of entries.slice(0, MAX_DEPTH)) {
    // In JSON, and in a flow list over several lines, the items have no dash.
    if (place.shape?.type === 'list' && next.key !== null && place.entry.written.startsWith('['))
      place = below(place, 0);
    place = below(place, next.key ?? 0, next);
  }
  return place;
}

export function endsWith({ path }: Place, ...steps: readonly Step[]): boolean {
  return steps.length <= path.length && steps.every((step, index) => path[path.length - steps.length + index] === step);
}

export const isAt = (place: Place, ...steps: readonly Step[]): boolean =>
  place.path.length === steps.length && endsWith(place, ...steps);

/** The `type` that decides which of a map's fields count: its own, or that of the listener that it configures. */
export function enclosingType(place: Place | undefined): string | undefined {
  if (!place) return undefined;
  const typed = place.shape?.type === 'object' && place.shape.fields.has('type');
  return typed ? textAt(place.entry, 'type') : enclosingType(place.above);
}
