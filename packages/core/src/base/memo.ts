/** All caching. Results belong to an engine's `Memo`, so two engines never see or displace each other's. */

interface Entry {
  readonly rest: unknown[];
  readonly result: unknown;
}

function same(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (!Array.isArray(a) || !Array.isArray(b) || a.length !== b.length) return false;
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at] && !same(a[at], b[at])) return false;
  return true;
}

export class Memo {
  private readonly tables: WeakMap<object, WeakMap<object, Entry>>;
  private readonly isTrial: boolean;

  constructor(trialOf?: Memo) {
    this.tables = trialOf?.tables ?? new WeakMap();
    this.isTrial = trialOf !== undefined;
  }

  /** An owner for results that belong to no document. A memo and its trials share it. */
  get owner(): object {
    return this.tables;
  }

  /** The same results, for a "what if": it adds to them, but pushes none out. */
  trial(): Memo {
    return new Memo(this);
  }

  /** Runs synchronous work, whose memoized functions keep their results here. */
  run<Result>(work: () => Result): Result {
    const outer = running;
    running = this;
    try {
      return work();
    } finally {
      running = outer;
    }
  }

  call<Owner extends object, Rest extends unknown[], Result>(
    compute: (owner: Owner, ...rest: Rest) => Result,
    owner: Owner,
    rest: Rest,
  ): Result {
    let table = this.tables.get(compute);
    if (!table) {
      table = new WeakMap();
      this.tables.set(compute, table);
    }
    const known = table.get(owner);
    if (known && same(known.rest, rest)) return known.result as Result;
    const result = compute(owner, ...rest);
    if (!this.isTrial || !known) table.set(owner, { rest, result });
    return result;
  }
}

/** The first one serves calls that no engine makes, such as the comparison of two reports. */
let running = new Memo();

/**
 * Remembers the last result of a pure function for each owner: a `Doc`, a `Resource`, or another memoized result.
 * It runs again only if another argument differs, by identity, or item by item for arrays. So pass it everything
 * that it reads, and only things that keep their identity: documents, resources, releases, settings and primitives.
 * A result lives as long as its owner, so nothing has to clear it.
 */
export function memoize<Owner extends object, Rest extends unknown[], Result>(
  compute: (owner: Owner, ...rest: Rest) => Result,
): (owner: Owner, ...rest: Rest) => Result {
  return (owner, ...rest) => running.call(compute, owner, rest);
}

const SPARE = 32;

/** Results by key, for values that belong to no one document. Keep one as a memoized result. It forgets what is no longer asked for. */
export class KeyedCache<Value> {
  private all = new Map<string, Value>();
  private used = new Map<string, Value>();

  get(key: string, make: () => Value): Value {
    const value = this.all.get(key) ?? make();
    this.all.set(key, value);
    this.used.set(key, value);
    return value;
  }

  /** Call after each round of use. */
  sweep(): void {
    if (this.all.size > 2 * this.used.size + SPARE) this.all = this.used;
    this.used = new Map();
  }
}
