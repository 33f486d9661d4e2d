import type { CharSet } from './char-set.ts';

export type Anchor = 'start' | 'line-start' | 'end' | 'word-edge' | 'not-word-edge';
export type Greed = 'greedy' | 'lazy' | 'possessive';

export interface Repeat {
  readonly type: 'repeat';
  readonly body: Term;
  readonly min: number;
  readonly max: number;
  readonly greed: Greed;
}

/** A part of a parsed pattern. Flags are already applied. */
export type Term =
  | { readonly type: 'char'; readonly set: CharSet }
  | { readonly type: 'anchor'; readonly anchor: Anchor }
  | { readonly type: 'sequence'; readonly items: readonly Term[] }
  | { readonly type: 'choice'; readonly items: readonly Term[] }
  | { readonly type: 'group'; readonly body: Term; readonly capture: number | null }
  | { readonly type: 'atomic'; readonly body: Term }
  | { readonly type: 'ahead'; readonly body: Term; readonly negated: boolean }
  | { readonly type: 'behind'; readonly body: Term; readonly negated: boolean; readonly reach: Reach }
  | { readonly type: 'reference'; readonly capture: number; readonly ignoreCase: boolean }
  | Repeat;

/** How far a look-behind goes back, as Java works it out: `max` may have overflowed. */
export interface Reach {
  readonly min: number;
  readonly max: number;
}

/** Java's `Integer.MAX_VALUE`, which stands for "any number of times". */
export const UNBOUNDED = 0x7fffffff;

export const EMPTY: Term = { type: 'sequence', items: [] };

/** Why a pattern has no matcher. `invalid`: Java refuses it. `unsupported`, `too-large`: Java may well accept it. */
export class PatternFault extends Error {
  readonly kind: 'invalid' | 'unsupported' | 'too-large';
  /** The offset in the pattern near which it was noticed. */
  readonly index: number;

  constructor(kind: PatternFault['kind'], message: string, index: number) {
    super(message);
    this.kind = kind;
    this.index = index;
  }
}

export function childrenOf(term: Term): readonly Term[] {
  if ('items' in term) return term.items;
  return 'body' in term ? [term.body] : [];
}
