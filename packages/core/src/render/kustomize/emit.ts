/** Writes a resource as YAML, and notes where each key, scalar and dash came from. */
import { code } from '../../base/words.ts';
import { renderQuoted } from '../../source/render.ts';
import { readPlain } from '../../source/scalars.ts';
import type { Origin, RenderedFile, Segment } from '../types.ts';
import { refuse } from './build.ts';
import { printedDate, tagOf } from './scalars.ts';
import { keyOriginOf, type MapValue, type ScalarValue, type Value } from './values.ts';

/** A scalar as it ends up: a string, or the JSON for a number, a boolean or null. */
export function settled({ text, tag, quoted, origin }: ScalarValue): { text: string; isString: boolean } {
  if (tag === 'string') return { text, isString: true };
  const own = tagOf(text);
  if (tag === own || tag === 'none') {
    if (quoted || own === 'string') return { text, isString: true };
  } else if (tag !== 'float' || own !== 'int') {
    const type = { int: 'a whole number', float: 'a number', bool: 'a boolean', null: 'null', date: 'a date' }[tag];
    refuse(
      origin.span,
      `${code(text)} goes into a field that holds ${type}. The field keeps that type, so kustomize stops. Put its old value in quotes.`,
    );
  }
  if (own === 'date') return { text: printedDate(text) ?? text, isString: true };
  return { text: own === 'int' && /^-?[1-9]\d*$/.test(text) ? text : String(readPlain(text).value), isString: false };
}

// A placeholder stays without quotes, as in kustomize's own output, so that Flux may make a number of it.
const PLAIN = /^[\w$/(][ -~]*$/;
const ENDS_PLAIN = /: | #|[: ]$|\{\{/;
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u2028\u2029\ufeff\ufffe\uffff]/u;

function inlineString(text: string): string {
  const isPlain = PLAIN.test(text) && !ENDS_PLAIN.test(text) && readPlain(text).value === text;
  return isPlain && !/^\d[\d_]*[-:]\d/.test(text) ? text : renderQuoted(text, 'double');
}

/** Lines go in a literal block, so that YAML inside a ConfigMap keeps its lines. */
function writeString(text: string, indent: string): string {
  if (!text.includes('\n')) return inlineString(text);
  const body = text.endsWith('\n') ? text.slice(0, -1) : text;
  if (/^\s|(?:^|\n)[ \t]*$/.test(body) || UNPRINTABLE.test(body.replace(/[\n\t]/g, ''))) return inlineString(text);
  const lines = body.split('\n').map((line) => line && indent + line);
  return `|${body === text ? '-' : ''}\n${lines.join('\n')}`;
}

/** `attempt` catches what kustomize could not print, and the text is written as well as it can be. */
export function emit(root: MapValue, source: string, attempt: <T>(step: () => T) => T | undefined): RenderedFile {
  let text = '';
  const segments: Segment[] = [];

  function put(piece: string, origin: Origin): void {
    const { verbatim, span } = origin;
    const start = text.length;
    text += piece;
    if (verbatim && span && span.end - span.start !== piece.length) {
      const { verbatim: _, ...respelt } = origin;
      segments.push({ start, end: text.length, origin: respelt });
    } else segments.push({ start, end: text.length, origin });
  }

  function writeLeaf(value: Value, indent: string): void {
    if (value.kind !== 'scalar') put(value.kind === 'map' ? '{}' : '[]', value.origin);
    else {
      const final = value.tag === 'string' ? undefined : attempt(() => settled(value));
      put(final && !final.isString ? final.text : writeString((final ?? value).text, indent), value.origin);
    }
    text += '\n';
  }

  /** The first line goes on from where the text ends, and later ones start at `indent`. */
  function write(value: Value, indent: string): void {
    if (value.kind === 'scalar' || value.size === 1) {
      writeLeaf(value, indent);
      return;
    }
    const deeper = `${indent}  `;
    let lead = '';
    for (const [key, child] of value.kind === 'map' ? value.entries : value.items.entries()) {
      text += lead;
      lead = indent;
      if (typeof key === 'number') {
        put('-', child.origin);
        text += ' ';
      } else {
        const origin = keyOriginOf(child);
        const message =
          child.typedKey && `The key ${code(key)} is not a string, so kustomize cannot print it and stops.`;
        if (message) attempt(() => refuse(origin.span, `${message} Put it in quotes, in a resource or a patch.`));
        put(inlineString(key), origin);
        text += child.kind === 'scalar' || child.size === 1 ? ': ' : `:\n${deeper}`;
      }
      write(child, deeper);
    }
  }

  write(root, '');
  return { source, text, segments };
}
