/** Moves a workspace between its saved form and its session. */

import type { Saved } from '@slipway/core/view';
import { useReview } from '../review.ts';
import type { Session } from '../session.ts';
import { useView } from '../view.ts';
import { load, sameFiles, useWorkspace, write } from '../workspace.ts';

let refreshing = false;

function quietly(change: () => void): void {
  refreshing = true;
  try {
    change();
  } finally {
    refreshing = false;
  }
}

const differs = (a: unknown, b: unknown): boolean => JSON.stringify(a) !== JSON.stringify(b);

/** Fills a new session with a workspace and opens it. Each change that the user then makes is reported, by key. */
export function show(saved: Saved, session: Session, onChange: (change: Partial<Saved>) => void): void {
  const { baseline, notes, preview, environment, activeFile } = saved;
  useReview.of(session).setState({ baseline, notes });
  useView.of(session).setState({ preview, environment, activeFile });
  load(saved, saved.example, session);

  const report =
    <Key extends keyof Saved>(...keys: Key[]) =>
    (state: Pick<Saved, Key>, previous: Pick<Saved, Key>): void => {
      const changed = refreshing || !session.isOpen ? [] : keys.filter((key) => state[key] !== previous[key]);
      if (changed.length > 0) onChange(Object.fromEntries(changed.map((key) => [key, state[key]])));
    };
  useWorkspace.of(session).subscribe(report('files', 'settings', 'example', 'disk'));
  useReview.of(session).subscribe(report('baseline', 'notes'));
  useView.of(session).subscribe(report('preview', 'environment', 'activeFile'));
}

/** Brings in another tab's changes to the open workspace. The view stays as it is. */
export function refresh({ files, settings, example, disk, baseline, notes }: Saved): void {
  quietly(() => {
    const shown = useWorkspace.getState();
    if (!sameFiles(files, shown.files) || differs(settings, shown.settings)) write({ files, settings, example });
    if (differs(disk, shown.disk)) useWorkspace.setState({ disk });
    if (differs(baseline, useReview.getState().baseline)) useReview.setState({ baseline });
    if (differs(notes, useReview.getState().notes)) useReview.setState({ notes });
  });
}
