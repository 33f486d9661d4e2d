import { flatMap } from '../base/collections.ts';
import { memoize } from '../base/memo.ts';
import type { Doc, SourceFile } from '../source/file.ts';
import { isJsonPatch, namedPatches } from './patches.ts';
import { type Resource, resourcesOf } from './resources.ts';

/** A file, or part of one, that is input for another tool and so is not judged. `doc` is where that shows. */
export interface ExcludedFile {
  readonly kind: 'template' | 'json-patch' | 'named-patch' | 'partial-copy';
  readonly doc: Doc;
}

/** What one file gives the workspace. It keeps its identity while the file does. */
interface Contents {
  readonly file: SourceFile;
  readonly docs: readonly Doc[];
  readonly resources: readonly Resource[];
  readonly exclusion: ExcludedFile | undefined;
  /** The paths that it names as patches. */
  readonly patches: readonly string[];
}

const contentsOf = memoize((file: SourceFile, defaultNamespace: string): Contents => {
  const patches = namedPatches(file);
  const template = file.docs.find((doc) => doc.fatal?.kind === 'template');
  if (template) return { file, docs: [], resources: [], exclusion: { kind: 'template', doc: template }, patches };
  const isPatch = (doc: Doc): boolean => doc.root?.kind === 'list' && isJsonPatch(doc);
  const patch = file.docs.find(isPatch);
  const docs = file.docs.filter((doc) => doc.yaml && !isPatch(doc));
  const resources = flatMap(docs, (doc) => resourcesOf(doc, defaultNamespace));
  return { file, docs, resources, exclusion: patch && { kind: 'json-patch', doc: patch }, patches };
});

function asNamedPatch(contents: Contents): Contents {
  const doc = contents.exclusion?.kind === 'template' ? undefined : contents.file.docs.find(({ root }) => root);
  return doc ? { ...contents, docs: [], resources: [], exclusion: { kind: 'named-patch', doc } } : contents;
}

/** For each file, what is judged and what is excluded. */
export function classifyFiles(files: readonly SourceFile[], defaultNamespace: string): Contents[] {
  const all = files.map((file) => contentsOf(file, defaultNamespace));
  const named = new Set(flatMap(all, ({ patches }) => patches));
  return named.size === 0 ? all : all.map((one) => (named.has(one.file.path) ? asNamedPatch(one) : one));
}
