import { code } from '../../base/words.ts';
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
  return { ...made, source, environments: [...(problem.detail?.environments ?? made.environments)] };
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

export function compareProblems(before: Report, after: Report): Change[] {
  const { both, removed, added, isReworded } = pairProblems(before, after);
  const present = new Set(removed.length > 0 ? after.problems.map(subjectOf) : []);
  // A namesake's problem may have taken over the fingerprint, and its row must not be marked as solved.
  const solvedSubject = (was: Problem): string =>
    present.has(subjectOf(was)) ? withScope(subjectOf(was), homeOf(was)) : subjectOf(was);
  return [
    ...added.map((now) => describe(null, now, `New ${now.severity}`)),
    ...both
      .filter(([was, now]) => was.severity !== now.severity)
      .map(([was, now]) => describe(was, now, `A problem goes from ${was.severity} to ${now.severity}`)),
    ...both
      .filter(([was, now]) => was.severity === now.severity && isReworded(was, now))
      .flatMap(([was, now]) => rewording(was, now)),
    ...removed.map((was) => describe(was, null, `Solved ${was.severity}`, solvedSubject(was))),
  ];
}
