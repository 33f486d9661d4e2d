/**
 * A tree takes some 25 bytes for each character of its text. In a large workspace, the resources that have nothing to do
 * with Strimzi or the injector are parsed like all others, and then kept as one string for each map.
 */
import type { Entry, Mapping, Node, Primitive, Scalar } from './tree.ts';

type PackedScalar = [start: number, end: number, text: string, value?: Primitive, rest?: Partial<Scalar>];
type PackedNode = PackedScalar | { at: [start: number, end: number, flow: boolean]; of: number | PackedNode[] };
type PackedEntry = [key: string, keyStart: number, keyEnd: number, value: PackedNode];

function packNode(node: Node, rows: string[]): PackedNode {
  if (node.kind === 'scalar') {
    const { start, end, text, value, style, float, placeholders } = node;
    if (style !== 'plain' || float || placeholders !== 'none')
      return [start, end, text, value, { style, float, placeholders }];
    return value === text ? [start, end, text] : [start, end, text, value];
  }
  const at: [number, number, boolean] = [node.start, node.end, node.flow];
  if (node.kind === 'list') return { at, of: node.items.map((item) => packNode(item, rows)) };
  const entries = Array.from(node.entries.values(), (one) => [
    one.key,
    one.keyStart,
    one.keyEnd,
    packNode(one.value, rows),
  ]);
  return { at, of: rows.push(JSON.stringify(entries)) - 1 };
}

function unpackNode(packed: PackedNode, rows: readonly string[]): Node {
  if (Array.isArray(packed)) {
    const [start, end, text, value = text, rest] = packed;
    return { kind: 'scalar', start, end, value, text, style: 'plain', float: false, placeholders: 'none', ...rest };
  }
  const {
    at: [start, end, flow],
    of,
  } = packed;
  if (typeof of === 'number') return { kind: 'map', start, end, entries: new PackedEntries(rows, of), flow };
  return { kind: 'list', start, end, items: of.map((item) => unpackNode(item, rows)), flow };
}

/** The same few maps are asked for one key after another. */
const recent = new Map<string, PackedEntry[]>();
const MAX_RECENT = 64;

function parseRow(row: string): PackedEntry[] {
  const known = recent.get(row);
  if (known) return known;
  if (recent.size >= MAX_RECENT) recent.clear();
  const entries: PackedEntry[] = JSON.parse(row);
  recent.set(row, entries);
  return entries;
}

/** It unpacks on every use and keeps nothing, so its nodes have no lasting identity. */
class PackedEntries implements ReadonlyMap<string, Entry> {
  private readonly rows: readonly string[];
  private readonly row: number;

  constructor(rows: readonly string[], row: number) {
    this.rows = rows;
    this.row = row;
  }

  private get packed(): PackedEntry[] {
    return parseRow(this.rows[this.row] ?? '[]');
  }

  private unpack([key, keyStart, keyEnd, value]: PackedEntry): Entry {
    return { key, keyStart, keyEnd, value: unpackNode(value, this.rows) };
  }

  private get all(): Map<string, Entry> {
    return new Map(this.packed.map((entry) => [entry[0], this.unpack(entry)]));
  }

  get size(): number {
    return this.packed.length;
  }

  get(key: string): Entry | undefined {
    const entry = this.packed.find(([own]) => own === key);
    return entry && this.unpack(entry);
  }

  has(key: string): boolean {
    return this.packed.some(([own]) => own === key);
  }

  forEach(visit: (entry: Entry, key: string, map: ReadonlyMap<string, Entry>) => void): void {
    this.all.forEach(visit);
  }

  keys(): MapIterator<string> {
    return this.all.keys();
  }

  values(): MapIterator<Entry> {
    return this.all.values();
  }

  entries(): MapIterator<[string, Entry]> {
    return this.all.entries();
  }

  [Symbol.iterator](): MapIterator<[string, Entry]> {
    return this.entries();
  }
}

/** Rules read these closely, and aliases and merges would lose their marks. */
const STAYS_WHOLE = /strimzi|inject|Route|Gateway|ListenerSet|Kustomization|&\w|<</;
/** Past this, unpacking on every use costs too much. */
const MAX_CHARACTERS = 50_000;

/** The same document in less memory. In a List, each item is taken by itself. */
export function compact(root: Mapping, text: string): Node {
  const entry = root.entries.get('items');
  if (entry?.value.kind === 'list' && !/[:-] &\w/.test(text)) {
    const items = entry.value.items.map((item) => (item.kind === 'map' ? compact(item, text) : item));
    return { ...root, entries: new Map(root.entries).set('items', { ...entry, value: { ...entry.value, items } }) };
  }
  const own = text.slice(root.start, root.end);
  if (!root.entries.has('kind') || own.length > MAX_CHARACTERS || STAYS_WHOLE.test(own)) return root;
  const rows: string[] = [];
  return unpackNode(packNode(root, rows), rows);
}
