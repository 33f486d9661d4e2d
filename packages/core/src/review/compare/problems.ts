import { groupBy } from '../../base/collections.ts';
import { code, listOf } from '../../base/words.ts';
import { problemSubject } from '../../model/item.ts';
import type { Problem } from '../../model/problem.ts';
import { buildSubject, inEnvironment, withScope } from '../../model/subject.ts';
import type { Report } from '../../report/types.ts';
import { environmentOf, homeOf } from '../subjects.ts';
import type { Change } from '../types.ts';
import { change, mark } from './change.ts';
import { pairProblems } from './pair-problems.ts';

const subjectOf = (problem: Problem): string =>
  problem.detail
    ? problemSubject(problem)
    : inEnvironment(buildSubject('problem', problem.code), environmentOf(problem));

/** The value and its consequence. The way out, which follows, is for the problem list. */
function firstSentence(message: string): string {
  for (const { 0: found, index } of message.matchAll(/`[^`]*`|\.\s+(?=[A-Z`])/g)) {
    if (found.startsWith('.')) return message.slice(0, index + 1);
  }
  return message;
}

function describe(was: Problem | null, now: Problem | null, opening: string, ownSubject?: string): Change {
  const problem = (now ?? was) as Problem;
  const subject = ownSubject ?? subjectOf(problem);
  const marked = mark(subject, 'problem', was?.severity ?? null, now?.severity ?? null);
  const summary = `${opening}${problem.file === null ? '' : ` in ${code(problem.file)}`}: ${firstSentence(problem.message)}`;
  const isNewError = now?.severity === 'error' && was?.severity !== 'error';
  const consequence = isNewError ? 'refused' : now && now.severity !== 'info' ? 'unjudged' : 'safe';
  const remedy = problem.message.slice(firstSentence(problem.message).length).trim() || null;
  const made = change(problem.area, marked.kind, consequence, summary, [marked], remedy);
  const { file, line } = problem;
  const source = file === null || line === null ? null : ({ file, line, side: now ? 'after' : 'before' } as const);
  return { ...made, source };
}

function rewording(was: Problem, now: Problem): Change[] {
  const [old, fresh] = [firstSentence(was.message), firstSentence(now.message)];
  if (old === fresh) return [];
  const described = describe(was, now, `Changed ${now.severity}`);
  const { summary, detail } = described;
  const marks = [mark(detail.subject, 'message', old.replaceAll('`', ''), fresh.replaceAll('`', ''))];
  return [
    {
      ...described,
      summary: `${summary.replace(/\.$/, '')} (was: ${old.replace(/\.$/, '')}).`,
      detail: { ...detail, marks },
    },
  ];
}

/** A problem that environments share is one for each, so that it is neither new nor solved where it only stays. */
function perEnvironment(report: Report, origins: Map<Problem, Problem>): Report {
  const problems = report.problems.flatMap((problem) => {
    const names = problem.environment === null ? problem.detail?.environments : undefined;
    const copies = names?.map((environment) => ({ ...problem, environment }));
    for (const copy of copies ?? []) origins.set(copy, problem);
    return copies ?? problem;
  });
  return { ...report, problems };
}

/** Up to this many problems that say the same get a sentence each. */
const MAX_APART = 3;

/** One setting may give, or take away, the same problem in every topic. */
function folded(changes: readonly Change[]): Change[] {
  const placeOf = ({ source }: Change): string => (source ? ` in ${code(source.file)}:` : '');
  const keyOf = (one: Change): string => `${one.environments.join()} ${one.summary.replace(placeOf(one), '')}`;
  return [...groupBy(changes, keyOf).values()].flatMap((group) => {
    const [first] = group;
    if (!first?.source || group.length <= MAX_APART) return group;
    const files = listOf([...new Set(group.map(({ source }) => code(source?.file ?? '')))], 'and', MAX_APART);
    return {
      ...first,
      summary: first.summary.replace(placeOf(first), () => `, ${group.length} times, in ${files}:`),
      detail: { ...first.detail, marks: group.flatMap(({ detail }) => detail.marks) },
    };
  });
}

export function compareProblems(before: Report, after: Report): Change[] {
  const origins = new Map<Problem, Problem>();
  const { both, removed, added, isReworded } = pairProblems(
    perEnvironment(before, origins),
    perEnvironment(after, origins),
  );
  const written = (problem: Problem): Problem => origins.get(problem) ?? problem;
  const present = new Set(removed.length > 0 ? after.problems.map(subjectOf) : []);
  // A namesake's problem may have taken over the fingerprint, and its row must not be marked as solved.
  const solvedSubject = (was: Problem): string =>
    present.has(subjectOf(was)) ? withScope(subjectOf(was), homeOf(was)) : subjectOf(was);
  const own = (problem: Problem, made: Change): Change =>
    problem.environment ? { ...made, environment: problem.environment, environments: [problem.environment] } : made;
  return folded([
    ...added.map((now) => own(now, describe(null, written(now), `New ${now.severity}`))),
    ...both
      .filter(([was, now]) => was.severity !== now.severity)
      .map(([was, now]) =>
        own(now, describe(was, written(now), `A problem goes from ${was.severity} to ${now.severity}`)),
      ),
    ...both
      .filter(([was, now]) => was.severity === now.severity && isReworded(was, now))
      .flatMap(([was, now]) => rewording(was, written(now)).map((made) => own(now, made))),
    ...removed.map((was) =>
      own(was, describe(written(was), null, `Solved ${was.severity}`, solvedSubject(written(was)))),
    ),
  ]);
}
