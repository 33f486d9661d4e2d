import { memoize } from '../../base/memo.ts';
import { Field } from '../../source/field.ts';
import { readPlain } from '../../source/scalars.ts';
import type { Entry, Node } from '../../source/tree.ts';
import { decline } from './build.ts';
import { settled } from './emit.ts';
import type { MapValue, Value } from './values.ts';

/** The node for a value. What is not written as such in the document stands at the start of its parent. */
function nodeOf(value: Value, home: Field, parentStart: number): Node {
  const { field } = value.origin;
  const own = field?.doc === home.doc ? field.node : undefined;
  const start = own?.start ?? parentStart;
  const place = own ? { start, end: own.end } : { start, end: start, synthetic: true as const };
  if (value.kind === 'scalar') {
    if (own?.kind === 'scalar' && own.text === value.text && typeof own.value !== 'boolean') return own;
    const { text, isString } = settled(value);
    const typed = isString ? text : readPlain(text).value;
    return { ...place, kind: 'scalar', text, value: typed, style: 'plain', float: false, placeholders: 'none' };
  }
  const flow = own !== undefined && own.kind !== 'scalar' && own.flow;
  if (value.kind === 'list') {
    return { ...place, kind: 'list', flow, items: value.items.map((item) => nodeOf(item, home, start)) };
  }
  const entries = [...value.entries].map(([key, child]): [string, Entry] => {
    const written = own?.kind === 'map' ? own.entries.get(key) : undefined;
    return [key, { keyStart: start, keyEnd: start, ...written, key, value: nodeOf(child, home, start) }];
  });
  return { ...place, kind: 'map', flow, entries: new Map(entries) };
}

/** A plugin's config as a field. It is a resource too, so another kustomization may have changed it first. */
export const fieldOf = memoize((root: MapValue): Field => {
  const home = root.origin.field;
  if (!home) decline(root.origin.span, 'The config of a plugin must be written in a file, so this one is left out.');
  return new Field(home.doc, nodeOf(root, home, 0));
});
