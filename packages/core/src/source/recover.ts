import type { ParseDiagnostic } from './diagnostics.ts';
import { structureLines } from './lines.ts';

// A value that starts with a brace and goes on after it, or is just one of Strimzi's variables.
const UNQUOTED_TEMPLATE = /^([ -]*[\w.]+:[ \t]+)(\{\{? ?node(?:Id|PodName) ?\}|\{\w+\}(?=[ \t]*[^\s#,\]}]))/;
const ELLIPSIS = /^[ \t]+(?:\.\.\.|…)[ \t]*(?:#.*)?$/;
const DIRECTIVE = /^[ \t-]*(?:[^\s:#][^:#]{0,200}:[ \t]+)?\{[{%#](?!\s*node(?:Id|PodName)\b)/;

/** A quick test for text in which `findRecoverable` could find something. */
export const MAY_BE_RECOVERABLE = /:[ \t]+\{\{? ?\w+ ?\}|[ \t](?:\.\.\.|…)/;

/** Mistakes of a kind that documentation invites, where what the author meant is plain. */
export function findRecoverable(text: string): ParseDiagnostic[] {
  const recovered: ParseDiagnostic[] = [];
  for (const line of structureLines(text)) {
    const key = UNQUOTED_TEMPLATE.exec(line.text)?.[1];
    if (key !== undefined) {
      const comment = line.text.indexOf(' #', key.length);
      const end = line.start + line.text.slice(0, comment < 0 ? undefined : comment).trimEnd().length;
      recovered.push({ kind: 'unquoted-template', start: line.start + key.length, end });
    } else if (ELLIPSIS.test(line.text)) {
      const start = line.start + line.text.search(/\S/);
      recovered.push({ kind: 'ellipsis', start, end: start + (text[start] === '.' ? 3 : 1) });
    }
  }
  return recovered;
}

/** The text with each recoverable error masked, and every offset unchanged. */
export function maskErrors(text: string, recovered: readonly ParseDiagnostic[]): string {
  let masked = '';
  for (const { kind, start, end } of recovered) {
    masked += text.slice(masked.length, start) + (kind === 'ellipsis' ? ' ' : 'x').repeat(end - start);
  }
  return masked + text.slice(masked.length);
}

/** The first line that is a Helm, Go or Jinja directive, or whose unquoted value starts with one. */
export function findDirective(text: string): ParseDiagnostic | undefined {
  if (!text.includes('{')) return undefined;
  for (const line of structureLines(text)) {
    const match = DIRECTIVE.exec(line.text.slice(0, 500));
    if (match) return { kind: 'template', start: line.start + match[0].length - 2, end: line.start + line.text.length };
  }
  return undefined;
}
