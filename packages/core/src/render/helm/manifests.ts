/** Cuts a template's output into documents, and judges them, as `helm template` does before it prints them. */

import { memoize } from '../../base/memo.ts';
import type { SourceFile } from '../../source/file.ts';
import { parseDocument } from '../../source/parse.ts';
import type { Node } from '../../source/tree.ts';
import { yamlFault } from './functions/documents.ts';
import { Failure } from './template/failure.ts';
import { segmentsOf, TextBuilder } from './template/text.ts';
import { type Str, unknownIn } from './template/value.ts';

interface Fault {
  readonly at: number;
  readonly problem: string;
  readonly isLimit?: boolean;
}

type Verdict = 'skip' | Fault | { readonly kind: string | undefined };

export interface Manifests {
  readonly text: Str;
  /** The kind of each document; undefined for a hook. */
  readonly kinds: readonly (string | undefined)[];
}

export const KEEPS_BLANK_LINES = /[|>]\d?\+/;

const HOOK = /^(?:(?:pre|post)-(?:install|delete|upgrade|rollback)|test|test-success)$/;

const childOf = (node: Node | undefined, key: string): Node | undefined =>
  node?.kind === 'map' ? node.entries.get(key)?.value : undefined;
const isNull = (node: Node): boolean => node.kind === 'scalar' && node.value === null;

function judge(text: string): Verdict {
  const parsed = parseDocument(text, new Map());
  const fault = yamlFault(parsed);
  if (fault?.kind.startsWith('too-'))
    return { at: fault.start, problem: 'makes a document that is too large or too deep', isLimit: true };
  if (fault)
    return {
      at: fault.start,
      problem: `its output is not valid YAML${fault.kind === 'syntax' ? ` (${fault.text})` : ''}`,
    };
  const root = parsed.root ?? undefined;
  const metadata = childOf(root, 'metadata');
  const annotations = childOf(metadata, 'annotations');
  const notMap = [root, metadata, annotations].find((node) => node && node.kind !== 'map' && !isNull(node));
  if (notMap) return { at: notMap.start, problem: 'its output has text or a list where a map belongs' };
  const values = annotations?.kind === 'map' ? [...annotations.entries.values()].map(({ value }) => value) : [];
  const notText = [childOf(root, 'apiVersion'), childOf(root, 'kind'), childOf(metadata, 'name'), ...values].find(
    (node) => node && node.kind !== 'scalar',
  );
  if (notText) return { at: notText.start, problem: 'its output has a map or a list where a string belongs' };
  const hooks = childOf(annotations, 'helm.sh/hook');
  const isUnknownHook =
    hooks?.kind === 'scalar' && hooks.text.split(',').some((hook) => !HOOK.test(hook.trim().toLowerCase()));
  const kind = childOf(root, 'kind');
  return isUnknownHook ? 'skip' : { kind: hooks ? undefined : kind?.kind === 'scalar' ? kind.text : '' };
}

/** By document text. Several environments and aliases take turns with one template, so the last verdict is not enough. */
const verdictsOf = memoize((_template: SourceFile) => new Map<string, Verdict>());

const MAX_VERDICTS = 300;

function verdictOn(template: SourceFile, text: string): Verdict {
  const verdicts = verdictsOf(template);
  const known = verdicts.get(text);
  if (known) return known;
  const verdict = judge(text);
  if (verdicts.size >= MAX_VERDICTS) verdicts.clear();
  verdicts.set(text, verdict);
  return verdict;
}

function failureAt(output: Str, offset: number, { problem, isLimit }: Fault): Failure {
  const unknown = unknownIn(output);
  const near = unknown && output.value.slice(Math.max(0, offset - 300), offset + 300).includes('${helm.');
  const failure = near ? new Failure(unknown, 'unknown') : new Failure(problem, isLimit ? 'limit' : 'refused');
  const written = segmentsOf(output).findLast(({ start, origin }) => start <= offset && origin.verbatim);
  const span = written?.origin.span;
  const at = written && span ? span.start + Math.min(offset, written.end) - written.start : 0;
  failure.span = span ? { ...span, start: at, end: at } : null;
  return failure;
}

/** Any line that starts with `---` parts two documents, and the white space around it goes. Throws a `Failure`. */
export function manifestsIn(output: Str, template: SourceFile): Manifests {
  const kinds: (string | undefined)[] = [];
  const out = new TextBuilder();
  const { value } = output;
  let from = value.length - value.trimStart().length;
  if (value.startsWith('---', from)) from += 3;
  while (from < value.length) {
    const separator = value.indexOf('\n---', from);
    const part = value.slice(from, separator < 0 ? undefined : separator);
    const start = from + part.length - part.trimStart().length;
    const text = separator < 0 ? part.trimStart() : part.trim();
    from = separator < 0 ? value.length : separator + 4;
    const verdict = text ? verdictOn(template, text) : 'skip';
    if (verdict === 'skip') continue;
    if ('problem' in verdict) throw failureAt(output, start + verdict.at, verdict);
    kinds.push(verdict.kind);
    out.add(out.text ? '---\n' : '').appendRange(output, start, start + text.length);
    if (!text.endsWith('\n') || KEEPS_BLANK_LINES.test(text)) out.add('\n');
  }
  return { text: out.build(), kinds };
}
