/** From the older API versions to `v1`. It agrees with Strimzi's own tool, but keeps comments and layout. */
import { groupBy } from '../../base/collections.ts';
import { memoize } from '../../base/memo.ts';
import { code } from '../../base/words.ts';
import { MODELS } from '../../model/releases/fields/index.ts';
import { type Choice, type FieldSpec, type ResolvedShape, resolveShape } from '../../model/releases/fields/shape.ts';
import { LAST_WITH_ZOOKEEPER, NEWEST } from '../../model/releases/table.ts';
import { combine, type Edits, removeAll, setValue } from '../../source/edit.ts';
import type { Field } from '../../source/field.ts';
import { annotationOf, type Resource } from '../../workspace/resources.ts';
import { apiVersionOf } from './resource.ts';
import { successorOf } from './successors.ts';

export interface Conversion {
  /** Undefined where there are blockers. */
  readonly edits: Edits;
  /** What changes besides the version, as sentences. */
  readonly notes: readonly string[];
  /** What must be done by hand first, as sentences. */
  readonly blockers: readonly string[];
}

interface DroppedField {
  readonly field: Field;
  readonly subject: FieldSpec | Choice;
}

/** Every field and value that `v1` lacks. */
function findDroppedFields(field: Field, shape: ResolvedShape, found: DroppedField[]): DroppedField[] {
  const target = { release: NEWEST, version: 'v1' };
  if (shape.type === 'list')
    for (const item of field.items) findDroppedFields(item, resolveShape(shape.item, target), found);
  const choice = shape.type === 'string' && shape.choices?.find(({ value }) => value === field.string);
  if (choice && choice.api === 'beta') found.push({ field, subject: choice });
  if (shape.type !== 'object') return found;
  for (const child of field.fields) {
    const spec = child.exists ? shape.fields.get(child.name) : undefined;
    if (spec?.api === 'beta') found.push({ field: child, subject: spec });
    else if (spec) findDroppedFields(child, resolveShape(spec.shape, target), found);
  }
  return found;
}

const pathOf = (field: Field): string => code(field.path.filter((step) => typeof step === 'string').join('.'));

/** What stands in the way of simply dropping a field. */
function blockerOf(
  { field, subject }: DroppedField,
  resource: Resource,
  pools: readonly Resource[],
): string | undefined {
  const annotation = (key: string): string | undefined =>
    annotationOf(resource, `strimzi.io/${key}`).text?.toLowerCase();
  if ('value' in subject) return `\`v1\` has no type ${code(subject.value)}. ${subject.deprecated?.advice}`;
  switch (field.name) {
    case 'replicas':
    case 'storage':
      if (pools.length > 0 || annotation('node-pools') === 'enabled') return undefined;
      return `In \`v1\` the nodes come from pools: first give ${code(resource.name)} a KafkaNodePool, or open the files of those that it has.`;
    case 'resources':
      if (pools.length > 0) return undefined;
      return `In \`v1\`, \`spec.kafka.resources\` belongs in each pool: first open the KafkaNodePools of ${code(resource.name)}.`;
    case 'secrets':
      return `\`v1\` has no \`secrets\` for a listener's authentication. ${subject.deprecated?.advice}`;
    default:
      return undefined;
  }
}

/** A pool without `resources` has used the Kafka's, so it gets a copy. */
const copyToPools = (resources: Field, pools: readonly Resource[]): Edits[] =>
  pools
    .map(({ root }) => root.get('spec', 'resources'))
    .filter((own) => !own.exists)
    .map((own) => setValue(own, resources.json ?? {}));

/** An alias repeats a field that is written elsewhere, and converting it there is enough. */
function withoutRepeats(candidates: readonly DroppedField[]): DroppedField[] {
  const written = new Set(candidates.filter(({ field }) => !field.shared).map(({ field }) => field.entry?.keyStart));
  return candidates.filter(({ field }) => !field.shared || !written.has(field.entry?.keyStart));
}

/** `pools` are those of a Kafka, and `onZooKeeper` says that it may still run on ZooKeeper. */
export const convertResource = memoize(
  (resource: Resource, pools: readonly Resource[], onZooKeeper: boolean): Conversion => {
    const { root, strimziKind = 'Kafka' } = resource;
    const candidates = withoutRepeats(findDroppedFields(root, MODELS[strimziKind], []));
    const blockers = [...new Set(candidates.flatMap((candidate) => blockerOf(candidate, resource, pools) ?? []))];
    if (onZooKeeper) {
      blockers.unshift(
        `\`v1\` has no ZooKeeper: first migrate ${code(resource.name)} to KRaft, on Strimzi ${LAST_WITH_ZOOKEEPER.id}. If that is done, delete \`spec.zookeeper\` yourself.`,
      );
    }
    const rules = root.get('spec', 'authorization', 'acls').items;
    if (rules.some((rule) => rule.isMap && !rule.get('operation').exists && !rule.get('operations').exists)) {
      blockers.push('In `v1` every ACL rule needs `operations`: add them first.');
    }
    if (blockers.length > 0) return { edits: undefined, notes: [], blockers };

    const parts: Edits[] = [setValue(root.get('apiVersion'), apiVersionOf('v1'))];
    if ((strimziKind === 'KafkaUser' || strimziKind === 'KafkaTopic') && !root.get('spec').exists)
      parts.push(setValue(root.get('spec'), {}));
    const notes = new Set<string>();
    const dropped: Field[] = [];
    for (const { field } of candidates) {
      const successor = successorOf(field);
      if (successor) parts.push(successor.edits);
      else dropped.push(field);
      if (field.name === 'resources') {
        parts.push(...copyToPools(field, pools));
        notes.add(`${pathOf(field)} moves to each pool that sets none.`);
      } else if (successor) notes.add(`${pathOf(field)} becomes ${code(successor.key)}.`);
      else notes.add(`${pathOf(field)} is removed: \`v1\` has no such field.`);
    }
    for (const siblings of groupBy(dropped, (field) => field.parent?.node).values()) parts.push(removeAll(siblings));
    const edits = combine(...parts);
    const stuck = `Part of ${code(resource.name)} is an anchor, an alias or a placeholder, so convert it to \`v1\` by hand.`;
    return { edits, notes: [...notes], blockers: edits ? [] : [stuck] };
  },
);
