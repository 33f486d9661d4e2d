import { followLine, locate, renamesBetween, Snapshot } from '@slipway/core/review';
import { type Anchor, isShown, type Note, type Report } from '@slipway/core/view';
import type { Files } from '../workspace.ts';

/** A name is often cleared before the new one is typed. For this long, what then appears in its place is the same thing. */
const RENAME_MS = 20_000;

export interface Followed {
  /** The same array if no note has moved. */
  notes: readonly Note[];
  gone: Set<string>;
}

/** Keeps the notes of one workspace on their subjects, from one report to the next. */
export class Follower {
  private snapshot: Snapshot | undefined;
  /** The last report that held each note's subject, and when the subject was first missed. */
  private seen = new Map<string, { report: Report; missedAt?: number }>();

  follow(notes: readonly Note[], files: Files, report: Report, time: number): Followed {
    const [before, seenBefore] = [this.snapshot, this.seen];
    const now = new Snapshot(files, before);
    this.snapshot = now;
    this.seen = new Map();
    const renames = new Map<Report, ReturnType<typeof renamesBetween>>();

    const followSubject = (id: string, subject: string): string | undefined => {
      const last = seenBefore.get(id);
      let found = locate(report, subject) && subject;
      if (!found && last && time - (last.missedAt ?? time) < RENAME_MS) {
        const renamed = renames.get(last.report) ?? renamesBetween(last.report, report);
        renames.set(last.report, renamed);
        found = renamed(subject);
        this.seen.set(id, { missedAt: time, ...last });
      }
      if (found) this.seen.set(id, { report });
      return found;
    };
    const find = ({ id, anchor }: Note): Anchor | undefined => {
      if (anchor.kind === 'line') return followLine(anchor, now, before);
      const subject = followSubject(id, anchor.subject);
      return subject === anchor.subject ? anchor : subject === undefined ? undefined : { kind: 'subject', subject };
    };

    const gone = new Set<string>();
    const followed = notes.map((note) => {
      const anchor = isShown(note) ? find(note) : note.anchor;
      if (!anchor) gone.add(note.id);
      return !anchor || anchor === note.anchor ? note : { ...note, anchor, anchorVersion: note.anchorVersion + 1 };
    });
    return { notes: followed.some((note, at) => note !== notes[at]) ? followed : notes, gone };
  }
}
