import { canonical } from '../base/json.ts';
import { type Anchor, anchorKey, isShown, type LineAnchor, type Note, type SubjectAnchor } from '../model/notes.ts';
import type { Workspace } from '../model/workspace.ts';
import type { Report } from '../report/types.ts';
import { anchorOf, hasTwinInFile, removedSubjectsOf, subjectsOf, withoutNamesakes } from './anchors.ts';
import { followLine, Snapshot, twinsOf } from './follow-lines.ts';
import { renamesBetween } from './follow-subjects.ts';

/**
 * A name is often cleared before the new one is typed, and text is cut before it is pasted. For this long, what then
 * appears is taken for the same thing.
 */
const GRACE_MS = 20_000;

export interface Followed {
  /** The same array if no anchor has changed. */
  notes: readonly Note[];
  /** The IDs of the notes whose row or line is no longer in the files. */
  gone: Set<string>;
  /** The notes of each row, by its subject. */
  bySubject: Map<string, Note[]>;
}

/** The last report that held a note's row, and since when the row has been missing. */
interface Sighting {
  report: Report;
  subject?: string | undefined;
  missedAt?: number;
}

interface Found {
  anchor: Anchor;
  subjects: string[];
  gone: boolean;
}

const withTwins = ({ namesakes: _, ...anchor }: LineAnchor, twins: string[]): LineAnchor =>
  twins.length > 0 ? { ...anchor, namesakes: twins } : anchor;

/** `expired`: it has been missing for too long to turn up among its namesakes under another path. */
function findLine(anchor: LineAnchor, now: Snapshot, before: Snapshot | undefined, expired: boolean): Found {
  const known = anchor.namesakes ?? [];
  const bounded =
    expired && known.length > 0 ? withTwins(anchor, [...new Set([...known, ...twinsOf(anchor, now)])]) : anchor;
  const found = followLine(bounded, now, before);
  return { anchor: found ? withTwins(found, twinsOf(found, now)) : bounded, subjects: [], gone: !found };
}

/** An anchor that only learns where its item is, or what its namesakes are, has not moved. */
function hasMoved(was: Anchor, now: Anchor): boolean {
  const isBare = was.kind === 'subject' && was.file === undefined && was.environment === undefined;
  return isBare && now.kind === 'subject' ? was.subject !== now.subject : anchorKey(was) !== anchorKey(now);
}

/** Keeps the notes of one workspace on their rows and lines, from one report to the next. */
export class Follower {
  private snapshot: Snapshot | undefined;
  private sightings = new Map<string, Sighting>();

  follow(notes: readonly Note[], files: Workspace['files'], report: Report, time: number): Followed {
    const [before, earlier] = [this.snapshot, this.sightings];
    const now = new Snapshot(files, before);
    this.snapshot = now;
    this.sightings = new Map();
    const renames = new Map<Report, ReturnType<typeof renamesBetween>>();

    const successorOf = (last: Sighting | undefined): string[] => {
      if (last?.subject === undefined) return [];
      if (last.report === report) return [last.subject];
      const renamed = renames.get(last.report) ?? renamesBetween(last.report, report);
      renames.set(last.report, renamed);
      return [renamed(last.subject) ?? []].flat();
    };
    const findRow = (stored: SubjectAnchor, last: Sighting | undefined, expired: boolean): Found => {
      const anchor = expired && stored.namesakes ? withoutNamesakes(report, stored) : stored;
      // Only the two reports together can tell which of several in one file has gone.
      const byContent = last?.subject !== undefined && hasTwinInFile(report, anchor);
      let subjects = byContent ? [] : subjectsOf(report, anchor);
      if (subjects.length === 0 && (byContent || !expired)) subjects = successorOf(last);
      const [subject, ...others] = subjects;
      if (subject === undefined) return { anchor, subjects: removedSubjectsOf(report, anchor), gone: true };
      return { anchor: others.length > 0 ? anchor : anchorOf(report, subject), subjects, gone: false };
    };

    const gone = new Set<string>();
    const bySubject = new Map<string, Note[]>();
    const followed = notes.map((note) => {
      if (!isShown(note)) return note;
      const { id, anchor: stored } = note;
      const last = earlier.get(id);
      const expired = time - (last?.missedAt ?? time) >= GRACE_MS;
      const found = stored.kind === 'line' ? findLine(stored, now, before, expired) : findRow(stored, last, expired);
      const { anchor, subjects } = found;
      if (found.gone) gone.add(id);
      this.sightings.set(
        id,
        found.gone
          ? { missedAt: last ? time : Number.NEGATIVE_INFINITY, ...(last ?? { report }) }
          : { report, subject: subjects.length === 1 ? subjects[0] : undefined },
      );
      const anchorVersion = note.anchorVersion + Number(hasMoved(stored, anchor));
      const updated = canonical(anchor) === canonical(stored) ? note : { ...note, anchor, anchorVersion };
      for (const subject of subjects) bySubject.set(subject, [...(bySubject.get(subject) ?? []), updated]);
      return updated;
    });
    return { notes: followed.some((note, at) => note !== notes[at]) ? followed : notes, gone, bySubject };
  }
}
