/** Guesses at what a faulty pattern was meant to be. Each is checked before it is offered. */
import { compile, run } from '../../base/java-regex/index.ts';

/** Enough for any plain pattern. These checks lie outside the analysis's budget, so they stay small. */
const STEPS = 2_000;
const MAX_KEYS = 10;
const MAX_BRANCHES = 8;

function matchesAll(source: string, keys: readonly string[]): boolean {
  const compiled = compile(source);
  return (
    compiled.ok &&
    keys.slice(0, MAX_KEYS).every((key) => {
      const outcome = run(compiled.pattern, key, STEPS);
      return outcome.kind === 'answered' && outcome.matches;
    })
  );
}

/** A star after a literal, or after nothing, is read as a shell's. */
const fromGlob = (source: string): string => source.replace(/(?<![.\\\])}*]|\\[A-Za-z])\*+/g, '.*');

const firstThatWorks = (source: string, candidates: readonly string[], keys: readonly string[]): string | undefined =>
  candidates.find((candidate) => candidate !== source && matchesAll(candidate, keys));

/** A pattern that compiles, in place of one that does not. */
export function compilingForm(source: string): string | undefined {
  const named = source.replaceAll('(?P<', '(?<');
  return firstThatWorks(source, [named, fromGlob(source), `${source})`], []);
}

/** A pattern that matches the whole of these keys, in place of one that matches only their starts. */
export function wholeKeyForm(source: string, keys: readonly string[]): string | undefined {
  const branchEnds = [...source.matchAll(/\||$/g)].slice(-MAX_BRANCHES).map(({ index }) => index);
  const oneBranch = branchEnds.map((end) => `${source.slice(0, end)}.*${source.slice(end)}`);
  return firstThatWorks(source, [fromGlob(source), ...oneBranch, `(?:${source}).*`], keys);
}
