import { type Alias, isAlias, isMap, isScalar, type ParsedNode, type YAMLMap, type Scalar as YamlScalar } from 'yaml';
import { LIMITS } from '../base/limits.ts';
import { type DiagnosticKind, type ParseDiagnostic, Unreadable } from './diagnostics.ts';
import {
  fillPlaceholders,
  hasPlaceholder,
  type PlaceholderUse,
  placeholderNames,
  type Variables,
} from './placeholders.ts';
import { readPlain } from './scalars.ts';
import type { Entry, Mapping, Node, Scalar } from './tree.ts';

interface Anchor {
  readonly node: Node;
  /** How many values it holds, and how deep they go, with its own aliases written out. */
  readonly size: number;
  readonly height: number;
}

const STYLES: Record<string, Scalar['style']> = { PLAIN: 'plain', QUOTE_SINGLE: 'single', QUOTE_DOUBLE: 'double' };
const TYPED_TAG = /^tag:yaml\.org,2002:(?:int|float|bool|null)$/;
/** Text in another script may well be meant with its quotes. */
const IN_CURLY_QUOTES = /^(?:[“”„][ -~]*[“”"]|[‘’][ -~]*[‘’'])$/;

/** A long scalar counts as several values, since each alias repeats all of its text. */
const CHARACTERS_PER_VALUE = 50;

const unreadable = (kind: DiagnosticKind, { range }: ParsedNode, text = ''): Unreadable =>
  new Unreadable({ kind, start: range[0], end: range[1], text });

const emptyScalar = (at: number): Scalar => ({
  kind: 'scalar',
  start: at,
  end: at,
  value: null,
  text: '',
  style: 'plain',
  float: false,
  placeholders: 'none',
});

/**
 * Turns the parser's nodes into ours. The parser's own conversion is quadratic in aliases, throws on harmless ones,
 * and types scalars and merges keys otherwise than kubectl.
 */
export class Converter {
  readonly diagnostics: ParseDiagnostic[] = [];
  readonly placeholders: PlaceholderUse[] = [];
  private readonly anchors = new Map<string, Anchor>();
  private readonly text: string;
  private readonly variables: Variables;
  private readonly masked: ReadonlySet<number>;
  private size = 0;
  private aliased = 0;
  private deepest = 0;

  /** `masked` holds the offsets of scalars that the parser saw in disguise; their content is taken from `text`. */
  constructor(text: string, variables: Variables, masked: ReadonlySet<number>) {
    this.text = text;
    this.variables = variables;
    this.masked = masked;
  }

  convert(source: ParsedNode, depth = 0): Node {
    if (isAlias(source)) return this.alias(source, depth);
    const [sizeBefore, deepestBefore] = [this.size++, this.deepest];
    this.deepest = depth;
    const node = this.content(source, depth);
    if (source.anchor) {
      this.anchors.set(source.anchor, { node, size: this.size - sizeBefore, height: this.deepest - depth });
    }
    this.deepest = Math.max(this.deepest, deepestBefore);
    return node;
  }

  private content(source: Exclude<ParsedNode, Alias.Parsed>, depth: number): Node {
    if (isScalar(source)) return this.scalar(source);
    if (isMap(source)) return this.mapping(source, depth);
    const items = source.items.map((item) => this.convert(item, depth + 1));
    const flow = source.flow === true;
    const end = flow ? source.range[1] : (items.at(-1)?.end ?? source.range[1]);
    return { kind: 'list', start: source.range[0], end, items, flow };
  }

  private alias(source: Alias.Parsed, depth: number): Node {
    const anchor = this.anchors.get(source.source);
    if (!anchor) throw unreadable('unknown-alias', source, source.source);
    this.size += anchor.size;
    this.aliased += anchor.size;
    this.deepest = Math.max(this.deepest, depth + anchor.height);
    if (this.aliased > LIMITS.aliasedValues) throw unreadable('too-many-aliases', source);
    if (this.deepest > LIMITS.nesting) throw unreadable('too-deep', source);
    return { ...anchor.node, start: source.range[0], end: source.range[1], alias: true };
  }

  private scalar(source: YamlScalar.Parsed): Scalar {
    const style = STYLES[source.type ?? 'PLAIN'] ?? 'block';
    const start = source.range[0];
    const end = style === 'block' ? start + this.text.slice(start, source.range[1]).trimEnd().length : source.range[1];
    const written = this.masked.has(start) ? this.text.slice(start, end) : source.source;
    this.size += Math.floor(written.length / CHARACTERS_PER_VALUE);
    return this.scalarOf(style, start, end, written, source.tag);
  }

  /** `written` is its content, without quotes and escapes. */
  scalarOf(style: Scalar['style'], start: number, end: number, written: string, tag?: string): Scalar {
    if (style === 'double' && written.includes('/')) this.findEscapedSlashes(start, end);
    if (style === 'plain' && IN_CURLY_QUOTES.test(written)) this.diagnostics.push({ kind: 'curly-quotes', start, end });
    const names = placeholderNames(written);
    for (const name of names) this.placeholders.push({ name, start, end });
    const text = names.length > 0 ? fillPlaceholders(written, this.variables) : written;
    const typed = tag ? TYPED_TAG.test(tag) : style === 'plain';
    const { value, float } = typed ? readPlain(text) : { value: text, float: false };
    if (float && !Number.isFinite(value)) throw new Unreadable({ kind: 'not-finite', start, end, text });
    const placeholders = names.length === 0 ? 'none' : hasPlaceholder(text) ? 'open' : 'filled';
    return { kind: 'scalar', start, end, value, text, style, float, placeholders };
  }

  /** kubectl knows `\/` only in JSON, which it tells by the opening brace. */
  private findEscapedSlashes(start: number, end: number): void {
    for (const { 0: escaped, index } of this.text.slice(start, end).matchAll(/\\./g)) {
      if (escaped === '\\/' && !/^\s*\{/.test(this.text.slice(0, 200)))
        this.diagnostics.push({ kind: 'escaped-slash', start: start + index, end: start + index + 2 });
    }
  }

  private mapping(source: YAMLMap.Parsed, depth: number): Mapping {
    const entries = new Map<string, Entry>();
    const flow = source.flow === true;
    let end = source.range[0];
    for (const pair of source.items) {
      const key = this.convert(pair.key, depth + 1);
      if (key.kind !== 'scalar' || key.value === null) throw unreadable('bad-key', pair.key);
      const value = pair.value ? this.convert(pair.value, depth + 1) : emptyScalar(key.end);
      end = value.end;
      if (key.value === '<<' && key.style === 'plain') {
        this.merge(entries, value);
        continue;
      }
      const entry = { key: String(key.value), keyStart: key.start, keyEnd: key.end, value };
      const earlier = entries.get(entry.key);
      if (earlier && !earlier.merged) this.duplicate(earlier, entry, flow);
      entries.set(entry.key, entry);
    }
    return { kind: 'map', start: source.range[0], end: flow ? source.range[1] : end, entries, flow };
  }

  /** `<<` beats the keys before it, and within a list of maps the earlier one wins. */
  private merge(entries: Map<string, Entry>, value: Node): void {
    for (const map of value.kind === 'list' ? value.items.toReversed() : [value]) {
      if (map.kind !== 'map') throw new Unreadable({ kind: 'bad-merge', start: map.start, end: map.end });
      for (const [key, entry] of map.entries) entries.set(key, { ...entry, merged: true });
    }
  }

  private duplicate(earlier: Entry, later: Entry, flow: boolean): void {
    const diagnostic = { kind: 'duplicate-key', start: later.keyStart, end: later.keyEnd, text: later.key } as const;
    this.diagnostics.push(
      flow ? diagnostic : { ...diagnostic, replaces: { start: earlier.keyStart, end: earlier.value.end } },
    );
  }
}
