import { findRelease } from '../../model/releases/table.ts';
import type { Analysis } from '../../report/analysis.ts';
import { type CursorLine, outlineAt } from '../../source/outline.ts';
import { indexAt } from '../../source/span.ts';
import type { Resource } from '../../workspace/resources.ts';
import { targetKindOf } from './patches.ts';
import { type Site, siteAt } from './site.ts';
import type { Cursor } from './types.ts';

/** All that is known about a cursor. */
export interface Context<At extends Site = Site> extends Cursor {
  readonly analysis: Analysis;
  readonly text: string;
  readonly site: At;
  readonly resource: Resource | undefined;
  /** The annotation by which a pod asks for a sidecar. */
  readonly requestKey: string;
}

function documentAt({ index }: Analysis, { file, offset }: Cursor) {
  const source = index.files.get(file);
  const at = indexAt(source?.layout.offsets ?? [], offset);
  return { doc: source?.docs[at], offset: offset - (source?.layout.offsets[at] ?? 0) };
}

function resourceAt(analysis: Analysis, cursor: Cursor): Resource | undefined {
  const { doc, offset } = documentAt(analysis, cursor);
  const held = analysis.index.resources.filter((resource) => resource.doc === doc);
  return held.findLast(({ root }) => root.fullSpan.start <= offset) ?? held[0];
}

/** A half-typed line breaks its document. With that line blank, its release and its nodes are known again. */
function readable(analysis: Analysis, cursor: Cursor, { start, end }: CursorLine): Analysis {
  if (!documentAt(analysis, cursor).doc?.fatal) return analysis;
  return analysis.withChanges({ edits: [{ file: cursor.file, start, end, text: ' '.repeat(end - start) }] });
}

export function contextAt(given: Analysis, cursor: Cursor): Context | undefined {
  const source = given.index.files.get(cursor.file);
  if (!source || (source.unread && source.unread !== 'foreign')) return undefined;
  const outline = outlineAt(source.text, cursor.offset);
  if (!outline.line) return undefined;
  const analysis = readable(given, cursor, outline.line);
  const { index } = analysis;
  const resource = resourceAt(analysis, cursor);
  const shown = given.report.detail.environments.find(({ name }) => name === cursor.environment);
  const release =
    (shown?.files.includes(cursor.file) && findRelease(shown.release.id)) ||
    (resource?.strimziKind ? index.releaseOf(resource) : index.release).release;
  const site = siteAt(source.text, cursor.offset, outline, {
    release,
    patchedKind: targetKindOf(given.index.files, cursor.file),
  });
  const requestKey = `${index.settings.annotationNamespace}/request`;
  return site && { ...cursor, analysis, text: source.text, site, resource, requestKey };
}
