/** JSON patches, with the liberties that kustomize takes: `replace` adds a missing key, and an index may be negative. */
import { LIMITS } from '../../base/limits.ts';
import { memoize } from '../../base/memo.ts';
import { nearest } from '../../base/nearest.ts';
import { code, plural } from '../../base/words.ts';
import type { Field } from '../../source/field.ts';
import { readPlain } from '../../source/scalars.ts';
import { decline, pastLimit, refuse } from './build.ts';
import { settled } from './emit.ts';
import { AS_JSON, readValue } from './read.ts';
import { tagOf } from './scalars.ts';
import {
  causedBy,
  type ListValue,
  listOfValues,
  type MapValue,
  overriding,
  scalar,
  type Value,
  withEntry,
  withItems,
  withValues,
} from './values.ts';

/** Told of each list item that an operation reaches by its index, with the steps that lead to it. */
export type IndexWatcher = (operation: Field, steps: readonly string[], item: Value) => void;

const operandOf = memoize((operation: Field): Value => readValue(operation.get('value'), AS_JSON));

/** A resource after its way through JSON, which settles each type and keeps only the quotes that are needed. */
const throughJson = memoize((root: MapValue): MapValue => {
  const pass = (value: Value): Value => {
    if (value.kind === 'map') return withValues(value, pass);
    if (value.kind === 'list') return withItems(value, pass);
    const { text, isString } = settled(value);
    const quoted = isString && (text.includes('\n') || /^[\s!"#%&'*,>@[\]`{|}]|: | #|[:\s]$/.test(text));
    const needsQuotes = quoted || (isString && (readPlain(text).value !== text || tagOf(text) === 'date'));
    const tag = isString ? 'string' : tagOf(text);
    const isSame = text === value.text && tag === value.tag && needsQuotes === value.quoted && !value.cell;
    return isSame ? value : { ...value, text, tag, quoted: needsQuotes, cell: undefined };
  };
  return withValues(root, pass);
});

function isEqual(a: Value | undefined, b: Value | undefined): boolean {
  if (a?.kind === 'map' && b?.kind === 'map') {
    return a.entries.size === b.entries.size && [...a.entries].every(([key, one]) => isEqual(one, b.entries.get(key)));
  }
  if (a?.kind === 'list' && b?.kind === 'list') {
    return a.items.length === b.items.length && a.items.every((one, at) => isEqual(one, b.items[at]));
  }
  return a?.kind === 'scalar' && b?.kind === 'scalar' && a.tag === b.tag && a.text === b.text;
}

/** One `path` or `from` of an operation on a resource. */
class Pointer {
  private readonly field: Field;
  private readonly subject: string;
  private readonly steps: readonly string[];

  constructor(field: Field, subject: string) {
    this.field = field;
    this.subject = subject;
    const [, ...steps] = (field.string ?? '').split('/');
    if (steps.length === 0) refuse(field, `${code(field.name)} must start with \`/\`, so kustomize stops.`);
    if (steps.length > LIMITS.nesting) pastLimit(field, LIMITS.nesting, 'levels of nesting');
    this.steps = steps.map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
  }

  private missing(parent: Value, at: number): never {
    const step = this.steps[at] ?? '';
    const meant = parent.kind === 'map' && nearest(step, parent.entries.keys());
    let advice = meant ? `Did you mean ${code(meant)}?` : 'Correct the path, or add what is missing first.';
    if (parent.kind === 'list') advice = `That list has ${plural(parent.items.length, 'item')}, counted from 0.`;
    const path = code(`/${this.steps.slice(0, at + 1).join('/')}`);
    refuse(this.field, `${this.subject} has no ${path}, so kustomize stops. ${advice}`);
  }

  /** `spare` is 1 where the index may be the one after the last item. */
  private index(list: ListValue, at: number, spare = 0): number {
    const step = this.steps[at] ?? '';
    const count = list.items.length + spare;
    const written = spare && step === '-' ? -1 : /^[-+]?\d+$/.test(step) ? Number(step) : count;
    return written >= -count && written < count ? (written + count) % count : this.missing(list, at);
  }

  private child(parent: Value, at: number): Value | undefined {
    if (parent.kind === 'scalar') this.missing(parent, at);
    return parent.kind === 'map' ? parent.entries.get(this.steps[at] ?? '') : parent.items[this.index(parent, at)];
  }

  /** Undefined where only the last key is missing. */
  read(root: Value): Value | undefined {
    const last = this.steps.length - 1;
    let parent = root;
    for (let at = 0; at < last; at++) parent = this.child(parent, at) ?? this.missing(parent, at);
    return this.child(parent, last);
  }

  watch(root: Value, inserts: boolean, watcher: (steps: readonly string[], item: Value) => void): void {
    let parent: Value | undefined = root;
    for (let at = 0; parent && at < this.steps.length - Number(inserts); at++) {
      const child: Value | undefined = this.child(parent, at);
      if (child && parent.kind === 'list') watcher(this.steps.slice(0, at + 1), child);
      parent = child;
    }
  }

  /** Sets the value, inserts it into a list, or with no value removes what is there. */
  write(parent: Value, value: Value | undefined, inserts: boolean, at = 0): Value {
    const isLast = at === this.steps.length - 1;
    if (isLast && inserts && value && parent.kind === 'list') {
      return listOfValues(parent.items.toSpliced(this.index(parent, at, 1), 0, value), parent);
    }
    const old = this.child(parent, at);
    if (!old && !(isLast && value)) this.missing(parent, at);
    const next = old && !isLast ? this.write(old, value, inserts, at + 1) : value && overriding(value, old);
    if (parent.kind !== 'list') return withEntry(parent as MapValue, this.steps[at] ?? '', next);
    return listOfValues(parent.items.toSpliced(this.index(parent, at), 1, ...(next ? [next] : [])), parent);
  }
}

/** kustomize notes a resource's name among its annotations before each JSON patch. */
const HOLDS_NOTES = ['/metadata', '/metadata/annotations'];

function applyOperation(root: Value, operation: Field, subject: string, watcher: IndexWatcher): Value {
  const name = operation.get('op').string ?? '';
  if (!['add', 'remove', 'replace', 'move', 'copy', 'test'].includes(name)) {
    const advice = 'Use `add`, `remove`, `replace`, `move`, `copy` or `test`.';
    refuse(operation.get('op'), `${code(name)} is no operation of a JSON patch, so kustomize stops. ${advice}`);
  }
  if (name === 'replace' && operation.get('path').string === '') return overriding(operandOf(operation), root);
  const path = new Pointer(operation.get('path'), subject);
  const nothing = scalar('null', 'null', causedBy(operation));
  const inserts = name !== 'replace' && name !== 'remove';
  if (name === 'test') {
    if (isEqual(path.read(root) ?? nothing, operandOf(operation))) return root;
    refuse(
      operation.get('value'),
      `${subject} has another value at ${code(operation.get('path').text ?? '')}, so this test fails and kustomize stops. Check which item the patch should change.`,
    );
  }
  if (name === 'move' || name === 'copy') {
    const from = new Pointer(operation.get('from'), subject);
    if (HOLDS_NOTES.includes(operation.get('from').string ?? '')) {
      const message = `kustomize would take its own notes on ${subject} along with this, and Slipway does not. Take each annotation by its key.`;
      decline(operation.get('from'), message);
    }
    const value = from.read(root) ?? nothing;
    const rest = name === 'move' ? from.write(root, undefined, false) : root;
    return path.write(rest, { ...value, keyOrigin: causedBy(operation.get('path')) }, true);
  }
  const result = path.write(root, name === 'remove' ? undefined : operandOf(operation), inserts);
  path.watch(root, inserts, (steps, item) => watcher(operation, steps, item));
  return result;
}

export function applyJsonPatch(
  resource: MapValue,
  operations: readonly Field[],
  subject: string,
  watcher: IndexWatcher,
): MapValue {
  let root = throughJson(resource);
  for (const operation of operations) {
    const next = applyOperation(root, operation, subject, watcher);
    if (next.kind !== 'map') refuse(operation, 'This leaves no resource, so kustomize stops. Give it a map.');
    if (next.size > LIMITS.kustomizeValues) pastLimit(operation, LIMITS.kustomizeValues, 'values in one build');
    if (next.height > LIMITS.nesting) pastLimit(operation, LIMITS.nesting, 'levels of nesting');
    root = next;
  }
  return throughJson(root);
}
