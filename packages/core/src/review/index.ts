/** Works on reports and texts alone, with no parser or rule, so the studio loads it on demand outside its worker. */

export { anchorOf, describeAnchor, subjectsOf } from './anchors.ts';
export { type ChangedFile, changedFiles } from './files.ts';
export { Snapshot } from './follow-lines.ts';
export { Follower } from './follower.ts';
export { type ChangeGroup, groupChanges } from './groups.ts';
export { fitPatch, type PatchFit } from './patch/fit.ts';
export { cellText, NO_ROWS, sideBySideCsv, sideBySideMarkdown } from './side-by-side/text.ts';
export type { Cell, DifferingRow, SideBySide } from './side-by-side/types.ts';
export { locate } from './subjects.ts';
export { COMPARED } from './verdict.ts';
