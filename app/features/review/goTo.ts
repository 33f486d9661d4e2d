import { locate, subjectsOf } from '@slipway/core/review';
import { type Anchor, type Change, type ChangeSource, lineageOf, parseSubject, toFileRange } from '@slipway/core/view';
import { useAnalysis } from '../../session/analysis.ts';
import { showDock, useLayout } from '../../session/layout.ts';
import { revealSubject } from '../../session/revealedSubject.ts';
import { closeReview, usePane } from '../../session/reviewPane.ts';
import { revealRange, showPane, showPreview, useView } from '../../session/view.ts';
import { textOf, useWorkspace } from '../../session/workspace.ts';
import { SUBJECT_TYPES } from './RemovedItems.tsx';

function showSubject(subject: string, source: ChangeSource | null = null): void {
  const { report } = useAnalysis.getState();
  const span =
    report &&
    lineageOf(subject)
      .map((part) => locate(report, part)?.span)
      .find(Boolean);
  const { type } = parseSubject(subject);
  const preview = [...SUBJECT_TYPES].findLast(([, types]) => types.some((shown) => shown === type))?.[0];
  if (!(preview && useView.getState().presenting)) {
    if (span) revealRange(toFileRange(span, report.detail.layout), false);
    else if (source?.side === 'after') showLine(source.file, source.line);
  }
  if (preview) showPreview(preview);
  else showDock('problems');
  showPane(preview ? 'preview' : 'edit');
  revealSubject(subject);
}

function showLine(file: string, line: number): void {
  const text = textOf(useWorkspace.getState().files, file) ?? '';
  const found = [...text.matchAll(/(?<=^|\n|\r(?!\n))[^\r\n]*/g)][line - 1];
  if (found) revealRange({ file, start: found.index, end: found.index + found[0].length }, false);
}

/** Shows a subject or an anchor in its preview and selects its source. The keyboard stays in the review, unless that covers them. */
export function goTo(target: string | Anchor): void {
  const { report } = useAnalysis.getState();
  if (typeof target === 'string') showSubject(target);
  else if (target.kind === 'line') showLine(target.file, target.line);
  else if (report) showSubject(subjectsOf(report, target)[0] ?? target.subject);
  if (useLayout.getState().narrow) closeReview();
}

/** Shows the line that makes a change. One that is only in the baseline, or in a file that was not understood, is shown in the text diff. */
export function goToSource({ source, unread }: Change): void {
  if (!source) return;
  if (unread || source.side === 'before') {
    usePane.setState({ dialog: 'diff', diffFile: source.file });
    return;
  }
  showPane('edit');
  goTo({ kind: 'line', file: source.file, line: source.line, quote: '' });
}

/** Shows a change in its preview, if it has one, and otherwise at its source. */
export function goToChange(change: Change): void {
  if (change.unread || change.area === 'resource') goToSource(change);
  else {
    showSubject(change.detail.subject, change.source);
    if (useLayout.getState().narrow) closeReview();
  }
}
