import { groupBy } from '../base/collections.ts';
import { STRIMZI_KINDS } from '../model/releases/kinds.ts';
import type { Doc } from '../source/file.ts';
import { indexAt, type Span } from '../source/span.ts';
import type { WorkspaceIndex } from './index.ts';

/** A `${NAME}` or `{{ name }}` in a resource, which `settings.variables` can fill in. */
export interface Placeholder {
  readonly name: string;
  readonly uses: number;
  /** Its first use. */
  readonly span: Span;
}

/** Other kinds hold shell scripts and alert templates, whose braces are not for the user to fill in. */
const PREVIEWED = new Set([...STRIMZI_KINDS, 'Gateway', 'ListenerSet', 'TLSRoute', 'TCPRoute']);

/** `elsewhere` gives values in other documents that a preview depends on, such as a sidecar request. */
export function listPlaceholders(index: WorkspaceIndex, elsewhere: () => readonly Span[]): Placeholder[] {
  if (index.docs.every((doc) => doc.placeholders.length === 0)) return [];
  const previewed = index.resources.filter(({ kind, doc }) => doc.placeholders.length > 0 && PREVIEWED.has(kind));
  const docs = new Set([...previewed, ...index.operators.map((operator) => operator.resource)].map(({ doc }) => doc));
  const usesIn = ({ file, doc, placeholders }: Doc) => placeholders.map((use) => ({ file, doc, ...use }));
  const deciding = groupBy(elsewhere(), ({ file, doc }) => index.files.get(file)?.docs[doc]);
  const others = [...deciding].flatMap(([doc, spans]) => {
    if (!doc?.placeholders.length || docs.has(doc)) return [];
    const starts = spans.map(({ start }) => start).sort((a, b) => a - b);
    // A ConfigMap entry is one text, which holds its config's name.
    return usesIn(doc).filter(({ start, end }) => {
      const last = starts[indexAt(starts, end - 1)] ?? -1;
      return start <= last && last < end;
    });
  });
  const found = new Map<string, Placeholder>();
  for (const { name, ...span } of [...docs].flatMap(usesIn).concat(others)) {
    const known = found.get(name);
    found.set(name, { name, uses: (known?.uses ?? 0) + 1, span: known?.span ?? span });
  }
  return [...found.values()];
}
