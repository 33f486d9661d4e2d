/** From the row that a note is written on to its anchor, and back again in a later report. */
import { code } from '../base/words.ts';
import type { Anchor, SubjectAnchor } from '../model/notes.ts';
import {
  describeSubject,
  formatScope,
  itemSubjectOf,
  parseSubject,
  plainSubject,
  type Scope,
  scopeOf,
  withScope,
} from '../model/subject.ts';
import type { Report } from '../report/types.ts';
import { pairHomes } from './compare/namesakes.ts';
import { locate, type Namesake, namesakesOf, repeatOf } from './subjects.ts';

function toAnchor(subject: string, { environment, file, ordinal }: Scope, namesakes: string[]): SubjectAnchor {
  return {
    kind: 'subject',
    subject: plainSubject(subject),
    ...(environment !== null && { environment }),
    ...(file !== null && { file }),
    ...(ordinal > 0 && { ordinal }),
    ...(namesakes.length > 0 && { namesakes }),
  };
}

const homeIn = ({ environment, file, ordinal }: SubjectAnchor): Scope => ({
  environment: environment ?? null,
  file: file ?? null,
  ordinal: ordinal ?? 0,
});

const scopesOf = (namesakes: readonly Namesake[]): string[] => namesakes.map(({ home }) => formatScope(home));

/** The anchor for a note on a row. It records the item's file even without a namesake, since one may come later. */
export function anchorOf(report: Report, subject: string): SubjectAnchor {
  const item = itemSubjectOf(subject);
  const namesakes = namesakesOf(report, item);
  const own = namesakes.find((namesake) => namesake.subject === item);
  return toAnchor(subject, own?.home ?? scopeOf(subject), scopesOf(namesakes.filter((namesake) => namesake !== own)));
}

/** The anchor of an item that is gone, with the items that have its name now ruled out for good. */
export function withoutNamesakes(report: Report, anchor: SubjectAnchor): SubjectAnchor {
  const own = formatScope(homeIn(anchor));
  const present = scopesOf(namesakesOf(report, itemSubjectOf(anchor.subject))).filter((scope) => scope !== own);
  const namesakes = [...new Set([...(anchor.namesakes ?? []), ...present])];
  return namesakes.length === (anchor.namesakes?.length ?? 0) ? anchor : { ...anchor, namesakes };
}

/** Whether an anchor's file holds, or held, several items of its name. Their order alone tells those apart. */
export function hasTwinInFile(report: Report, anchor: SubjectAnchor): boolean {
  const present = namesakesOf(report, itemSubjectOf(anchor.subject)).map(({ home }) => home);
  const homes = [homeIn(anchor), ...(anchor.namesakes ?? []).map(scopeOf), ...present];
  return homes.some(({ file, ordinal }) => ordinal > 0 && file === anchor.file);
}

function itemsFor(anchor: SubjectAnchor, present: readonly Namesake[]): readonly Namesake[] {
  const own: Namesake = { subject: itemSubjectOf(anchor.subject), home: homeIn(anchor) };
  const { environment, file } = own.home;
  if (environment === null && file === null && !anchor.namesakes) {
    const named = present.filter(({ subject }) => plainSubject(subject) === own.subject);
    // A problem that was counted through all files is now counted in each environment.
    const repeat = repeatOf(own.subject);
    return named.length > 0 ? named : present.slice(repeat, repeat + 1);
  }
  const known = [own, ...(anchor.namesakes ?? []).map((scope) => ({ subject: '', home: scopeOf(scope) }))];
  const inFile = (all: readonly Namesake[]): number =>
    all.filter(({ home }) => home.environment === environment && home.file === file).length;
  // One of several in its file has gone, and the anchor cannot tell which.
  if (inFile(present) > 0 && inFile(present) < inFile(known)) return [];

  const mayRename = known.length > 1 && known.length === present.length;
  const { both, added } = pairHomes(known, present, ({ home }) => home, mayRename);
  const paired = both.find(([was]) => was === own);
  if (paired) return [paired[1]];
  // A plain file may now be the base of several environments.
  return environment === null
    ? added.filter(({ home }) => home.file === file && home.ordinal === own.home.ordinal)
    : [];
}

/**
 * The rows of a report that a note is about. There are several only for a note that was written before its item had
 * namesakes or environments to be told from, and none if its row is gone.
 */
export function subjectsOf(report: Report, anchor: SubjectAnchor): string[] {
  return rowsFor(report, anchor).filter((subject) => locate(report, subject));
}

function rowsFor(report: Report, anchor: SubjectAnchor): string[] {
  const isProblem = parseSubject(anchor.subject).type === 'problem';
  return itemsFor(anchor, namesakesOf(report, itemSubjectOf(anchor.subject))).map(({ subject }) =>
    isProblem ? subject : withScope(anchor.subject, scopeOf(subject)),
  );
}

/** The subject as it was last seen, with a file only where its environment had namesakes. */
function lastSubject(anchor: SubjectAnchor): string {
  const home = homeIn(anchor);
  const shared = anchor.namesakes?.some((scope) => scopeOf(scope).environment === home.environment);
  return withScope(anchor.subject, shared ? home : { environment: home.environment });
}

/** For a note whose row is gone: the subjects under which the previews list that row as removed. */
export function removedSubjectsOf(report: Report, anchor: SubjectAnchor): string[] {
  const rows = rowsFor(report, anchor);
  return (rows.length > 0 ? rows : [lastSubject(anchor)]).filter((subject) => !locate(report, subject));
}

export const describeAnchor = (anchor: Anchor): string =>
  anchor.kind === 'subject' ? describeSubject(lastSubject(anchor)) : `Line ${anchor.line} of ${code(anchor.file)}`;
