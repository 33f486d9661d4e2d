/** The vocabulary of the judges. Each takes one difference, and gives its effect or nothing. */
import { valueAt } from '../../base/json.ts';
import type { Consequence } from '../../model/consequence.ts';
import type { Difference } from './differences.ts';
import type { Side } from './inventory.ts';

export interface Effect {
  /** `previewed`: it feeds a preview, whose own comparison tells the effect, if there is one. */
  readonly consequence: Consequence | 'previewed';
  /** Follows the difference and a comma, such as "which restarts its pods". */
  readonly clause?: string;
  /** The way round, as whole sentences. */
  readonly remedy?: string;
}

/** One resource, before and after. */
export interface Edit {
  readonly before: Side;
  readonly after: Side;
}

export type Judge = (difference: Difference, edit: Edit) => Effect | undefined;

const effectOf =
  (consequence: Consequence) =>
  (clause?: string, remedy?: string): Effect => ({ consequence, ...(clause && { clause }), ...(remedy && { remedy }) });

export const losesData = effectOf('data-loss');
export const cutsOff = effectOf('cut-off');
export const refused = effectOf('refused');
export const weakens = effectOf('weakens');
export const restarts = effectOf('restart');
export const unjudged = effectOf('unjudged');
export const safe = effectOf('safe');
export const PREVIEWED: Effect = { consequence: 'previewed' };

/** Undefined for anything but a whole number, such as a placeholder. */
export const integerOf = (value: unknown): number | undefined =>
  /^-?\d+$/.test(String(value)) ? Number(value) : undefined;

/** Above zero where a number rises, and NaN where either side is none. */
export const growthOf = ({ before, after }: Difference): number =>
  (integerOf(after) ?? Number.NaN) - (integerOf(before) ?? Number.NaN);

export const annotationIn = (content: unknown, key: string): string | undefined =>
  valueAt(content, 'metadata', 'annotations', key)?.toString();
