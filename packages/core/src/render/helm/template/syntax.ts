/** The tree of a parsed template. */

import type { Origin } from '../../types.ts';
import type { Func } from './func.ts';
import type { Str, Value } from './value.ts';

/** A range of the template's text, and the place in the workspace that stands for it. */
export interface Located {
  readonly start: number;
  readonly end: number;
  readonly origin: Origin;
}

export type Term =
  | { readonly kind: 'constant'; readonly value: Value }
  | { readonly kind: 'dot' }
  | { readonly kind: 'variable'; readonly name: string }
  | { readonly kind: 'function'; readonly name: string; readonly func: Func }
  | { readonly kind: 'group'; readonly pipeline: Pipeline };

/** A term and the fields after it. `.a.b` is the dot with two fields. */
export interface Operand extends Located {
  readonly term: Term;
  readonly fields: readonly string[];
}

export interface Command {
  readonly head: Operand;
  readonly args: readonly Operand[];
}

export interface Pipeline extends Located {
  readonly variables: readonly string[];
  /** `=`, as against `:=`. */
  readonly assigns: boolean;
  readonly commands: readonly Command[];
}

export interface Control {
  readonly kind: 'if' | 'with' | 'range';
  readonly pipeline: Pipeline;
  readonly body: Block;
  readonly otherwise: Block;
}

export type Statement =
  | { readonly kind: 'text'; readonly text: Str }
  | { readonly kind: 'action'; readonly pipeline: Pipeline }
  | { readonly kind: 'template'; readonly name: string; readonly pipeline: Pipeline | undefined; readonly at: Located }
  | { readonly kind: 'break' }
  | { readonly kind: 'continue' }
  | Control;

export type Block = readonly Statement[];

export interface Template {
  readonly body: Block;
  readonly defines: ReadonlyMap<string, Block>;
}

/** A definition that is only white space gives way to any other of its name. */
export const isBlank = (block: Block): boolean =>
  block.every((statement) => statement.kind === 'text' && statement.text.value.trim() === '');
