/** Moves a workspace between its saved form and the stores that the studio shows. */
import type { Saved } from '@slipway/core/view';
import { loadReview, useReview } from '../review.ts';
import { openFile, showPreview, useView } from '../view.ts';
import { type Files, load, textOf, useWorkspace, write } from '../workspace.ts';

let showing = false;

function quietly(change: () => void): void {
  showing = true;
  try {
    change();
  } finally {
    showing = false;
  }
}

function sameFiles(a: Files, b: Files): boolean {
  const paths = Object.keys(a);
  return paths.length === Object.keys(b).length && paths.every((path) => a[path] === textOf(b, path));
}

const differs = (a: unknown, b: unknown): boolean => JSON.stringify(a) !== JSON.stringify(b);

/** Puts another workspace on the screen. */
export function show(saved: Saved): void {
  quietly(() => {
    // No note of the workspace that leaves may be matched against the files that come.
    loadReview();
    load(saved, saved.example);
    loadReview(saved);
    showPreview(saved.preview);
    if (saved.activeFile !== null && Object.hasOwn(saved.files, saved.activeFile)) openFile(saved.activeFile);
  });
}

/** Brings in another tab's changes to the open workspace. The view stays as it is. */
export function refresh({ files, settings, example, baseline, notes }: Saved): void {
  quietly(() => {
    const shown = useWorkspace.getState();
    if (!sameFiles(files, shown.files) || differs(settings, shown.settings)) write({ files, settings, example });
    if (differs(baseline, useReview.getState().baseline)) useReview.setState({ baseline });
    if (differs(notes, useReview.getState().notes)) useReview.setState({ notes });
  });
}

/** Reports each change that the user makes, with only the keys that it touches. */
export function watch(onChange: (change: Partial<Saved>) => void): void {
  const report =
    <Key extends keyof Saved>(...keys: Key[]) =>
    (state: Pick<Saved, Key>, previous: Pick<Saved, Key>): void => {
      const changed = showing ? [] : keys.filter((key) => state[key] !== previous[key]);
      if (changed.length > 0) onChange(Object.fromEntries(changed.map((key) => [key, state[key]])));
    };
  useWorkspace.subscribe(report('files', 'settings', 'example'));
  useReview.subscribe(report('baseline', 'notes'));
  useView.subscribe(report('preview', 'activeFile'));
}
