import { flatMap } from '../base/collections.ts';
import { hashText } from '../base/hash.ts';
import { memoize } from '../base/memo.ts';
import { findConfigs } from '../domains/injector/configs/find.ts';
import { skippedResourceIn } from '../domains/syntax/index.ts';
import type { UnreadPart, UnreadReason } from '../model/unread.ts';
import type { ParseDiagnostic } from '../source/diagnostics.ts';
import type { Doc, SourceFile, Unread } from '../source/file.ts';
import { isSupportFile } from '../source/file-types.ts';
import { indexAt } from '../source/span.ts';
import type { WorkspaceIndex } from '../workspace/index.ts';
import { resourcesOf } from '../workspace/resources.ts';

const WHOLE_FILE: Record<Unread, UnreadReason> = {
  foreign: 'not-yaml',
  'no-string': 'not-text',
  'not-text': 'not-text',
  'carriage-returns': 'not-text',
  'partial-diff': 'patch',
  'too-large': 'limit',
  'long-path': 'limit',
  'too-many-documents': 'limit',
  'workspace-full': 'limit',
};

/** Files of other tools that deploy nothing, and Slipway's own settings. */
const NO_MANIFEST = /(?:^|\/)(?:\.github\/|\.[^/]+\.ya?ml$)/;

const losesText = ({ kind }: ParseDiagnostic): boolean => kind === 'missing-separator' || kind === 'after-end-marker';

export const digestOf = memoize(({ text }: Doc | SourceFile): string =>
  hashText(
    text
      .replaceAll('\r\n', '\n')
      .replace(/^---[ \t]*\n/, '')
      .trimEnd(),
  ),
);

export const wholeFile = (file: SourceFile, reason: UnreadReason): UnreadPart => ({
  file: file.path,
  reason,
  line: null,
  digest: digestOf(file),
});

function partOf({ path, layout }: SourceFile, reason: UnreadReason, doc: Doc, offset: number): UnreadPart {
  return {
    file: path,
    reason,
    line: (layout.lines[doc.doc] ?? 1) + indexAt(doc.lineStarts, offset),
    digest: digestOf(doc),
  };
}

const unreadIn = memoize((file: SourceFile, namespace: string): readonly UnreadPart[] => {
  if (file.unread) {
    return isSupportFile(file.path) ? [] : [wholeFile(file, WHOLE_FILE[file.unread])];
  }
  if (!file.docs.some((doc) => doc.yaml)) return [wholeFile(file, 'not-yaml')];
  return flatMap(file.docs, (doc) => {
    const fault = doc.fatal ?? doc.diagnostics.find(losesText);
    if (fault) return [partOf(file, fault.kind.startsWith('too-') ? 'limit' : 'syntax', doc, fault.start)];
    const skipped = skippedResourceIn(doc);
    if (skipped !== undefined) return [partOf(file, 'not-yaml', doc, skipped)];
    if (!doc.root || NO_MANIFEST.test(file.path) || resourcesOf(doc, namespace).length > 0) return undefined;
    const isEmptyList = doc.root.kind === 'map' && doc.root.entries.has('kind');
    return isEmptyList ? undefined : [partOf(file, 'unrecognized', doc, doc.root.start)];
  });
});

/** Every file and document that the report says nothing about, because it was not understood. */
export function listUnread(index: WorkspaceIndex): UnreadPart[] {
  return flatMap([...index.files.values()], (file): readonly UnreadPart[] => {
    const excluded = index.excluded.get(file.path);
    if (excluded?.kind === 'template') return [wholeFile(file, 'template')];
    if (excluded?.kind === 'named-patch') return [wholeFile(file, 'patch')];
    const parts = unreadIn(file, index.settings.namespace);
    if (excluded) {
      const patch = partOf(file, 'patch', excluded.doc, excluded.doc.root?.start ?? 0);
      // The whole file is set aside with it.
      return [{ ...patch, digest: digestOf(file) }, ...parts.filter(({ line }) => line !== patch.line)];
    }
    // A sidecar config is the first document of its file, and has no `kind`.
    const isConfig = parts[0]?.reason === 'unrecognized' && findConfigs(index).byPath.has(file.path);
    return isConfig ? parts.slice(1) : parts;
  });
}

const KUSTOMIZATION = /(?:^|\/)(?:kustomization\.ya?ml|Kustomization)$/;
export const DEPLOYS_NOTHING = /(?:^|\/)(?:NOTES\.txt|\.gitignore)$/;

/** The files that only kustomize or Helm would read. They need no remark in a report, but a change to one does. */
export function listUnusedSupport(index: WorkspaceIndex): UnreadPart[] {
  return [...index.files.values()]
    .filter(({ path }) => (isSupportFile(path) || KUSTOMIZATION.test(path)) && !DEPLOYS_NOTHING.test(path))
    .map((file) => wholeFile(file, 'unused'));
}
