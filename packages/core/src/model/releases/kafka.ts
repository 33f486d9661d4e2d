/** Kafka's own versions, and its metadata versions. */

/** `3.7.1` and `3.7-IV4` both give `3.7`. Empty for text that is no version. */
export const minorOf = (version: string): string => /^\d{1,4}\.\d{1,4}/.exec(version)?.[0] ?? '';

/** By the numbers in each, so `3.3-IV0` is below `3.3-IV3`. NaN, which fails every comparison, if either has none. */
export function compareVersions(a: string, b: string): number {
  const [left, right] = [a, b].map((version) => version.slice(0, 40).match(/\d+/g)?.map(Number));
  if (!left || !right) return Number.NaN;
  const at = left.findIndex((part, place) => part !== (right[place] ?? 0));
  return at < 0 ? 0 : (left[at] ?? 0) - (right[at] ?? 0);
}

export const compareMinors = (a: string, b: string): number => compareVersions(minorOf(a), minorOf(b));

/** The highest `IV` of each minor version that Strimzi can start. */
const LAST_LEVELS: ReadonlyMap<string, number> = new Map([
  ['3.3', 3],
  ['3.4', 0],
  ['3.5', 2],
  ['3.6', 2],
  ['3.7', 4],
  ['3.8', 0],
  ['3.9', 0],
  ['4.0', 3],
  ['4.1', 1],
  ['4.2', 1],
  ['4.3', 0],
]);

/** The full form, such as `3.7-IV4` for `3.7`. Kafka reads no further than a second dot, so `3.7.1` gives the same. */
export function parseMetadataVersion(text: string): string | undefined {
  const [, minor = '', level] = /^(\d\.\d)(?:-IV(\d))?(?:\.|$)/.exec(text) ?? [];
  const last = LAST_LEVELS.get(minor);
  return last !== undefined && Number(level ?? last) <= last ? `${minor}-IV${level ?? last}` : undefined;
}
