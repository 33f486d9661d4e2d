import { locate } from '@slipway/core/review';
import { type Anchor, parentOf, parseSubject, toFileRange } from '@slipway/core/view';
import { useAnalysis } from '../../session/analysis.ts';
import { showDock, useLayout } from '../../session/layout.ts';
import { revealSubject } from '../../session/revealedSubject.ts';
import { closeReview } from '../../session/reviewPane.ts';
import { revealRange, showPane, showPreview, useView } from '../../session/view.ts';
import { textOf, useWorkspace } from '../../session/workspace.ts';
import { SUBJECT_TYPES } from './RemovedItems.tsx';

function goToSubject(subject: string): void {
  const { report } = useAnalysis.getState();
  const span = report && (locate(report, subject) ?? locate(report, parentOf(subject)))?.span;
  const { type } = parseSubject(subject);
  const preview = [...SUBJECT_TYPES].findLast(([, types]) => types.includes(type))?.[0];
  if (span && !(preview && useView.getState().presenting)) revealRange(toFileRange(span, report.detail.layout), false);
  if (preview) showPreview(preview);
  else showDock('problems');
  showPane(preview ? 'preview' : 'edit');
  revealSubject(subject);
}

function goToLine(file: string, line: number): void {
  const text = textOf(useWorkspace.getState().files, file) ?? '';
  const found = [...text.matchAll(/(?<=^|\n|\r(?!\n))[^\r\n]*/g)][line - 1];
  if (found) revealRange({ file, start: found.index, end: found.index + found[0].length }, false);
}

/** Shows a subject in its preview and selects its source. The keyboard stays in the review, unless that covers them. */
export function goTo(anchor: Anchor): void {
  if (anchor.kind === 'subject') goToSubject(anchor.subject);
  else goToLine(anchor.file, anchor.line);
  if (useLayout.getState().narrow) closeReview();
}
