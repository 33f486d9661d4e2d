import { formatCount, LIMITS } from '../../../base/limits.ts';
import type { Span } from '../../../source/span.ts';
import { unknownIn, type Value } from './value.ts';

/**
 * `refused`: Helm stops too. `required`: it stops for want of a value. `rejected`: the chart calls `fail`.
 * `declined`: Helm may go on, but Slipway cannot.
 * `unknown`: it depends on a value that cannot be known, which the message names. `limit`: it takes too much work.
 */
export type FailureKind = 'refused' | 'required' | 'rejected' | 'declined' | 'unknown' | 'limit';

/** Ends one template. */
export class Failure extends Error {
  readonly kind: FailureKind;
  /** The value that is missing or empty. */
  readonly subject: Value | undefined;
  /** The innermost action that it passed through. */
  span: Span | null = null;

  constructor(message: string, kind: FailureKind = 'refused', subject?: Value) {
    super(message);
    this.kind = kind;
    this.subject = subject;
  }
}

export function refuse(message: string, subject?: Value): never {
  throw new Failure(message, 'refused', subject);
}

export function decline(what: string): never {
  throw new Failure(what, 'declined');
}

export function undecided(name: string): never {
  throw new Failure(name, 'unknown');
}

export function checkLength(characters: number): void {
  if (characters <= LIMITS.templateCharacters) return;
  throw new Failure(`makes a text of more than ${formatCount(LIMITS.templateCharacters)} characters`, 'limit');
}

const CHARACTERS_PER_STEP = 20;

/** Counts the work of one template. */
export class Budget {
  spent = 0;

  spend(steps: number): void {
    if (this.spent + steps > LIMITS.templateSteps) {
      throw new Failure(`takes more than ${formatCount(LIMITS.templateSteps)} steps`, 'limit');
    }
    this.spent += steps;
  }

  spendOnText(characters: number): void {
    checkLength(characters);
    this.spend(characters / CHARACTERS_PER_STEP);
  }

  /** One step down into a value. `set` can put a map inside itself. */
  descend(depth: number): void {
    if (depth > LIMITS.nesting) throw new Failure(`nests a value more than ${LIMITS.nesting} levels deep`, 'limit');
    this.spend(1);
  }
}

/** Pays one step for each of some items. */
export function paid<Items extends { readonly length: number }>(items: Items, budget: Budget): Items {
  budget.spend(items.length);
  return items;
}

export function needKnown(value: Value): void {
  const name = unknownIn(value);
  if (name !== undefined) undecided(name);
}
