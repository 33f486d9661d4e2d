let recording = true;

function same(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (!Array.isArray(a) || !Array.isArray(b) || a.length !== b.length) return false;
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at] && !same(a[at], b[at])) return false;
  return true;
}

/**
 * Remembers the last result of a pure function for each owner: a `Doc`, a `Resource`, or another cached result.
 * It runs again only if another argument differs, by identity, or item by item for arrays. So pass it everything
 * that it reads, and only things that keep their identity: documents, resources, releases, settings and primitives.
 * A result lives as long as its owner, so nothing has to clear it.
 */
export function memoize<Owner extends object, Rest extends unknown[], Result>(
  compute: (owner: Owner, ...rest: Rest) => Result,
): (owner: Owner, ...rest: Rest) => Result {
  const cache = new WeakMap<Owner, { rest: Rest; result: Result }>();
  return (owner, ...rest) => {
    const known = cache.get(owner);
    if (known && same(known.rest, rest)) return known.result;
    const result = compute(owner, ...rest);
    if (recording || !known) cache.set(owner, { rest, result });
    return result;
  };
}

/** Runs a trial, such as a "what if", that reads the caches but does not push the real results out of them. */
export function asTrial<Result>(run: () => Result): Result {
  const before = recording;
  recording = false;
  try {
    return run();
  } finally {
    recording = before;
  }
}
