/** Patches that apply without a word, and miss their aim. */
import { nearest } from '../../base/nearest.ts';
import { code, listOf } from '../../base/words.ts';
import type { DocumentFix, Finding } from '../../model/problem.ts';
import { suggestion } from '../../model/rule.ts';
import { appendItems, combine, type Edits, isEditable, remove, replaceText, setValue } from '../../source/edit.ts';
import type { Field, Key } from '../../source/field.ts';
import { columnOf, lineBreakOf } from '../../source/lines.ts';
import { renderYaml } from '../../source/render.ts';
import type { Json } from '../../source/tree.ts';
import { isComponent } from './kustomization.ts';
import { describe, isStrimzi, type Resource } from './resource.ts';
import { patchByIndex, patchDropsItems, patchMatchesNothing } from './rules.ts';
import { get, textOf } from './settings.ts';
import { type ListValue, textAt, unlessNull, type Value, valueAt } from './values.ts';

/** The fields by which Strimzi tells the items of a list apart. */
const NAMING_KEYS = ['name', 'id', 'broker', 'alias'];
const LISTENER_KEYS = ['port', 'type', 'tls'];

const namingKey = (item: Value | undefined): string | undefined => NAMING_KEYS.find((key) => textAt(item, key) !== '');

function nameAsJson(item: Value, key: string): Json {
  const name = valueAt(item, key);
  return name?.kind === 'scalar' && name.tag === 'int' ? Number(name.text) : textAt(name);
}

const pointer = (steps: readonly Key[]): string =>
  steps.map((step) => `/${String(step).replaceAll('~', '~0').replaceAll('/', '~1')}`).join('');

/** The operations that merge a written map into a value. */
function mergingOperations(old: Value, patch: Field, steps: readonly Key[]): Json[] {
  return patch.fields.flatMap((field): Json[] => {
    const before = valueAt(old, field.name);
    const own = [...steps, field.name];
    if (!field.exists) return before ? [{ op: 'remove', path: pointer(own) }] : [];
    if (field.isMap && before?.kind === 'map') return mergingOperations(before, field, own);
    if (field.text !== undefined && before?.kind === 'scalar' && field.text === before.text) return [];
    return [{ op: before ? 'replace' : 'add', path: pointer(own), value: field.json ?? null }];
  });
}

export interface ReplacedList {
  readonly resource: Resource;
  readonly old: ListValue;
  readonly list: ListValue;
  /** The patch's entry in its kustomization. */
  readonly entry: Field;
  readonly isOnlyTarget: boolean;
}

function asJsonPatch({ resource, old, entry }: ReplacedList, written: Field, key: string): DocumentFix | undefined {
  const steps = written.path;
  const isInKustomization = entry.path.length === 2 && /^patches/.test(entry.parent?.name ?? '');
  if (!isInKustomization || steps[0] !== 'spec' || written.items.some((item) => !item.isMap)) return undefined;
  const operations = written.items.flatMap((item): Json[] => {
    const at = old.items.findIndex((other) => textAt(other, key) === item.get(key).text);
    const before = old.items[at];
    if (!before) return [{ op: 'add', path: pointer([...steps, '-']), value: item.json ?? null }];
    const test = { op: 'test', path: pointer([...steps, at, key]), value: nameAsJson(before, key) };
    return [test, ...mergingOperations(before, item, [...steps, at])];
  });
  const { kind, name, namespace } = resource.id;
  const patch = { target: { kind, name, ...(namespace && { namespace }) }, patch: renderYaml(operations) };
  return suggestion(
    'Change only these items, with a JSON patch',
    combine(remove(written, { prune: steps.length - 1 }), appendItems(get(entry.root, 'patches'), [patch])),
  );
}

/** A list of a Strimzi resource that loses named items to a merge patch, or a listener that loses what it needs. */
export function droppedItems(replaced: ReplacedList): Finding | undefined {
  const { resource, old, list } = replaced;
  const written = list.origin.field;
  const key = namingKey(old.items[0]);
  if (!isStrimzi(resource.id) || !written || !key || list.items.length === 0) return undefined;
  const kept = new Map(list.items.map((item) => [textAt(item, key), item]));
  const names = old.items.map((item) => textAt(item, key));
  const lost = names.filter((name) => name !== '' && !kept.has(name)).map(code);
  if (lost.length === 0 && written.name === 'listeners') {
    for (const item of old.items) {
      const gone = LISTENER_KEYS.filter(
        (one) => valueAt(item, one) && !unlessNull(valueAt(kept.get(textAt(item, key)), one)),
      );
      if (gone.length > 0) lost.push(`${listOf(gone.map(code))} of ${code(textAt(item, key))}`);
    }
  }
  if (lost.length === 0) return undefined;
  return patchDropsItems.at(
    written,
    `This patch replaces the whole list ${code(written.name)}, so ${describe(resource.id)} loses ${listOf(lost)}. To change one item and keep the rest, use a JSON patch.`,
    { fixes: [replaced.isOnlyTarget ? asJsonPatch(replaced, written, key) : undefined] },
  );
}

/** Puts an operation before another, in that one's style. */
function insertBefore(operation: Field, added: Readonly<Record<string, Json>>): Edits {
  const { doc, node, parent } = operation;
  if (node?.kind !== 'map' || parent?.node?.kind !== 'list' || node.alias || !isEditable(operation)) return undefined;
  const insert = (text: string): Edits => [replaceText(doc, node.start, node.start, text)];
  if (parent.node.flow) return insert(`${JSON.stringify(added)}, `);
  const newLine = (at: number): string => lineBreakOf(doc.text) + ' '.repeat(columnOf(doc.text, at));
  const gap = columnOf(doc.text, node.start) - columnOf(doc.text, parent.node.start) - 1;
  const lines = renderYaml(added, { flow: node.flow }).trimEnd().split('\n');
  return insert(`${lines.join(newLine(node.start))}${newLine(parent.node.start)}-${' '.repeat(Math.max(1, gap))}`);
}

interface Hit {
  readonly operation: Field;
  readonly steps: readonly string[];
  readonly key: string;
  readonly item: Value;
  readonly resource: Resource;
  readonly names: Set<string>;
}

/** The named items of Strimzi resources that one JSON patch reaches by index, with no `test` to guard them. */
export class IndexedItems {
  private readonly tested: readonly string[];
  private readonly hits = new Map<string, Hit>();

  constructor(operations: readonly Field[]) {
    this.tested = operations.filter((one) => one.get('op').text === 'test').map((one) => `${one.get('path').text}/`);
  }

  add(resource: Resource, operation: Field, steps: readonly string[], item: Value): void {
    const key = namingKey(item);
    const path = pointer(steps);
    if (!key || !isStrimzi(resource.id) || this.tested.some((one) => one.startsWith(`${path}/`))) return;
    const hit = this.hits.get(path) ?? { operation, steps, key, item, resource, names: new Set() };
    if (hit.operation === operation) hit.names.add(textAt(item, key));
    this.hits.set(path, hit);
  }

  findings(): Finding[] {
    return [...this.hits.values()].map(({ operation, steps, key, item, resource, names }) => {
      const test = { op: 'test', path: pointer([...steps, key]), value: nameAsJson(item, key) };
      const named = listOf([...names].map(code), 'or');
      const holder = names.size === 1 ? ` in ${describe(resource.id)}` : ', by resource';
      return patchByIndex.at(
        operation.get('path'),
        `Item ${steps.at(-1)} of ${code(steps.at(-2) ?? '')} is ${named}${holder}. If that list is reordered, this patch changes another item. A \`test\` of its ${code(key)} would stop the build instead.`,
        {
          about: `${resource.id.kind}/${resource.id.name}${pointer(steps)}`,
          fixes:
            names.size === 1 ? [suggestion(`Test that it is ${textAt(item, key)}`, insertBefore(operation, test))] : [],
        },
      );
    });
  }
}

/** A component is shared, so its patches may well be meant for resources that only some of its users have. */
export function matchesNothing(entry: Field, resources: readonly Resource[]): Finding | undefined {
  if (isComponent(entry.root)) return undefined;
  const target = get(entry, 'target');
  const ofKind = resources.filter(({ id }) => id.kind === textOf(target, 'kind'));
  const key = (['kind', 'name', 'version', 'group', 'namespace'] as const).find((one) => {
    const among = one === 'kind' || ofKind.length === 0 ? resources : ofKind;
    return /^[\w.-]+$/.test(textOf(target, one)) && !among.some(({ id }) => id[one] === textOf(target, one));
  });
  const field = key ? get(target, key) : target;
  const present = key ? [...new Set((key === 'kind' ? resources : ofKind).flatMap(({ id }) => id[key] || []))] : [];
  const meant = nearest(textOf(field), present) ?? (key !== 'kind' && present.length === 1 ? present[0] : undefined);
  const cause = key
    ? `No resource that this target could mean has the ${key} ${code(textOf(field))}`
    : 'This target matches no resource';
  return patchMatchesNothing.at(
    field,
    `${cause}, so the patch does nothing. ${meant ? `Did you mean ${code(meant)}?` : 'Correct the target, or remove the patch.'}`,
    {
      fixes: [
        meant ? suggestion(`Change to ${meant}`, setValue(field, meant)) : undefined,
        typeof entry.key === 'number' ? suggestion('Remove the patch', remove(entry, { prune: 1 })) : undefined,
      ],
    },
  );
}
