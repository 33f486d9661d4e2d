/** A document as kubectl reads it: scalars typed, merges applied, and only the last of equal keys kept. */
export type Node = Scalar | Mapping | Sequence;

export type Primitive = string | number | boolean | null;
export type Json = Primitive | Json[] | { [key: string]: Json };

interface Located {
  /** Offsets from the start of the document. They leave out anchors, tags and trailing comments. */
  readonly start: number;
  readonly end: number;
  /** It stands here through an alias. Its own offsets are the alias's, and its children's are the anchor's. */
  readonly alias?: true;
  /** Not written: it wraps a pasted fragment, to give that its usual path. */
  readonly synthetic?: true;
}

export interface Scalar extends Located {
  readonly kind: 'scalar';
  readonly value: Primitive;
  /** The content before typing: `010` where the value is 8. */
  readonly text: string;
  readonly style: 'plain' | 'single' | 'double' | 'block';
  /** A number that was written as a float, such as `1.0` or `1e3`. */
  readonly float: boolean;
  /** `open`: it holds a placeholder with no value. `filled`: `settings.variables` supplied them all. */
  readonly placeholders: 'none' | 'open' | 'filled';
}

export interface Entry {
  readonly key: string;
  readonly keyStart: number;
  readonly keyEnd: number;
  readonly value: Node;
  /** It came through `<<`. */
  readonly merged?: true;
}

export interface Mapping extends Located {
  readonly kind: 'map';
  readonly entries: ReadonlyMap<string, Entry>;
  readonly flow: boolean;
}

export interface Sequence extends Located {
  readonly kind: 'list';
  readonly items: readonly Node[];
  readonly flow: boolean;
}

export function toJson(node: Node): Json {
  if (node.kind === 'scalar') return node.value;
  if (node.kind === 'list') return node.items.map(toJson);
  return Object.fromEntries([...node.entries].map(([key, entry]) => [key, toJson(entry.value)]));
}

/** Whole resources in a bare list, as `jq .items` prints them. */
export const isResourceList = (node: Node | undefined): boolean =>
  node?.kind === 'list' &&
  node.items.length > 0 &&
  node.items.every(
    (item) => item.kind === 'map' && ['apiVersion', 'kind', 'metadata'].every((key) => item.entries.has(key)),
  );
