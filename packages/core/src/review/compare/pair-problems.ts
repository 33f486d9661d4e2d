import type { Problem } from '../../model/problem.ts';
import { allItems } from '../../report/sections.ts';
import type { Report } from '../../report/types.ts';
import { environmentOf, withoutRepeat } from '../subjects.ts';
import { type Paired, pairBy } from './pair.ts';

function filesIn(report: Report): string[] {
  const { problems, detail } = report;
  const named = [...allItems(report), ...problems].map(({ file }) => file ?? '');
  return named.concat(Object.keys(detail?.layout ?? {}));
}

const siblingsIn = ({ clusters }: Report): string[] =>
  clusters.flatMap(({ listeners, nodes }) => [...listeners.map(({ name }) => name), ...nodes.map(({ pool }) => pool)]);

const without = (message: string, drops: (quoted: string) => boolean): string =>
  message.replace(/`([^`]*)`/g, (quoted, text: string) => (drops(text) ? '' : quoted));

/** A message without the files and lines that it names. */
function withoutLocations(message: string, files: ReadonlySet<string>): string {
  const isFile = (text: string): boolean => files.has(text.replace(/(?::\d+){0,2}[.,;:]?$/, ''));
  // A file that is missing is in no report, and its folder moves with the file that asks for it.
  return without(message, isFile)
    .replace(/`[^`\s]*\/(?=[^`/\s]+\.(?:ya?ml|json)`)/g, '`')
    .replace(/\b(?:line|column|document)s? \d+(?: and \d+)?/gi, '')
    .split(/\s+/)
    .filter((word) => !isFile(word) && !['of', 'in', 'on', 'at'].includes(word))
    .join(' ');
}

const wordsOf = (text: string): string => [...new Set(text.match(/[\p{L}\p{N}]+/gu))].sort().join(' ');

function once<Value>(make: () => Value): () => Value {
  let made: Value | undefined;
  return () => {
    made ??= make();
    return made;
  };
}

/**
 * Tries every key within each file before it tries any across files, so that a problem is not taken for its namesake's.
 * It never pairs problems of two environments that both reports have.
 */
function pairNearestFirst(before: Report, after: Report, ...keys: ((problem: Problem) => string)[]): Paired<Problem> {
  const environments = once(() => {
    const [old, fresh] = [before, after].map(
      (report) => new Set([...allItems(report), ...report.problems].map(environmentOf)),
    );
    return (problem: Problem): string => {
      const environment = environmentOf(problem);
      return JSON.stringify(old?.has(environment) && fresh?.has(environment) ? environment : null);
    };
  });
  const within = (scope: (problem: Problem) => string) =>
    keys.map((key) => (problem: Problem) => `${scope(problem)} ${key(problem)}`);
  return pairBy(
    before.problems,
    after.problems,
    ...within((problem) => JSON.stringify([environmentOf(problem), problem.file])),
    ...within((problem) => environments()(problem)),
  );
}

export interface PairedProblems extends Paired<Problem> {
  /** Whether the two of a pair say different things, as when one more broker has the fault. */
  isReworded(was: Problem, now: Problem): boolean;
}

/**
 * Which problems are the same ones, whatever their files and lines. Reordering text can change a problem in two ways:
 * of two things that clash, the later gets the problem and names the earlier; and a cause that several fields share is
 * reported at the first. So the keys go from strict to loose.
 */
export function pairProblems(before: Report, after: Report): PairedProblems {
  const lists = [before.problems, after.problems] as const;
  const files = once(() => new Set([before, after].flatMap(filesIn)));
  const siblings = once(() => new Set([before, after].flatMap(siblingsIn)));
  const said = ({ code, message }: Problem): string => `${code} ${withoutLocations(message, files())}`;
  const withoutSiblings = (problem: Problem, own: readonly string[] = []): string =>
    wordsOf(without(said(problem), (name) => siblings().has(name) && !own.includes(name)));

  const isReworded = (was: Problem, now: Problem): boolean =>
    was.message !== now.message && withoutSiblings(was) !== withoutSiblings(now);

  if (!lists.every((problems) => problems.every(({ detail }) => detail?.fingerprint))) {
    return { ...pairNearestFirst(before, after, said, withoutSiblings), isReworded };
  }
  // A fingerprint is `CODE:KIND/NAMESPACE/NAME/FIELD…`, and a count that sets repeats apart.
  const about = ({ detail }: Problem): string => withoutRepeat(detail.fingerprint);
  const resourceOf = (problem: Problem): string => about(problem).split('/', 3).join('/');
  const paired = pairNearestFirst(
    before,
    after,
    (problem) => `${about(problem)} ${problem.message}`,
    (problem) => wordsOf(`${about(problem)} ${said(problem)}`),
    about,
    // The fault of a listener's routes is the same one when it reaches other brokers.
    (problem) => about(problem).replace(/\/[^/]*\bbrokers? \d[^/]*/, ''),
    (problem) => `${resourceOf(problem)} ${withoutSiblings(problem, about(problem).split('/'))}`,
    // A problem that environments share has the namespace of only one of them.
    (problem) => `${about(problem).replace(/\/[^/]*/, '')} ${problem.file} ${problem.message}`,
  );
  return { ...paired, isReworded };
}
