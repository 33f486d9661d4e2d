/** Whole numbers from values files that Helm prints with an exponent, where YAML does not read them back. */

import { code } from '../../base/words.ts';
import type { Finding } from '../../model/problem.ts';
import { suggestion } from '../../model/rule.ts';
import { quoteValue, replaceText } from '../../source/edit.ts';
import { parseDocument } from '../../source/parse.ts';
import type { Node } from '../../source/tree.ts';
import type { Origin } from '../types.ts';
import { numberWithExponent } from './rules.ts';
import { formatFloat } from './template/numbers.ts';
import type { Pipeline } from './template/syntax.ts';
import { segmentsOf } from './template/text.ts';
import type { Str } from './template/value.ts';

const TO_TEXT = ['quote', 'squote', 'toString'];

/** The offsets at which numbers start. */
function numbersIn(node: Node | null, shift: number, starts: Set<number>): void {
  if (node?.kind === 'list') for (const item of node.items) numbersIn(item, shift, starts);
  else if (node?.kind === 'map') for (const { value } of node.entries.values()) numbersIn(value, shift, starts);
  else if (typeof node?.value === 'number') starts.add(node.start + shift);
}

function numberStarts(text: string): Set<number> {
  const starts = new Set<number>();
  let shift = 0;
  for (const part of text.split(/^(?=---\n)/m)) {
    if (part.includes('e+')) numbersIn(parseDocument(part, new Map()).root, shift, starts);
    shift += part.length;
  }
  return starts;
}

/** Only for an action that prints one value and does no more than quote it. */
function throughInt64({ commands: [first, ...rest], origin }: Pipeline) {
  const isQuoting = rest.every(({ head: { term } }) => term.kind === 'function' && TO_TEXT.includes(term.name));
  const span = first?.head.origin.span;
  if (!span || first.args.length > 0 || !isQuoting || origin.how !== 'literal' || origin.label) return undefined;
  return suggestion('Pass it through `int64` in the template', [replaceText(span, span.end, span.end, ' | int64')]);
}

/** `printers` has the innermost action that printed a value. */
export function exponentsIn(output: Str, printers: ReadonlyMap<Origin, Pipeline>): Finding[] {
  const findings: Finding[] = [];
  if (printers.size === 0) return findings;
  let numbers: Set<number> | undefined;
  for (const { start, end, origin } of segmentsOf(output)) {
    const { field } = origin;
    const pipeline = printers.get(origin);
    const number = field?.node?.kind === 'scalar' ? field.node.value : undefined;
    if (!field || !pipeline || typeof number !== 'number' || !Number.isInteger(number)) continue;
    const printed = formatFloat(number);
    const line = output.value.slice(output.value.lastIndexOf('\n', start) + 1, start);
    const text = output.value.slice(start, end);
    if (!text.includes(printed) || /(?:^|\s)#/.test(line)) continue;
    // Most stand alone after a key, which takes no parsing to see.
    if (text === printed && output.value[end] === '\n' && /^[ -]*[\w./]\S*: +$/.test(line)) continue;
    numbers ??= numberStarts(output.value);
    if (numbers.has(start)) continue;
    const message = `Helm prints this number as ${code(printed)}, and a template puts that into a string, where it stays so.`;
    const fixes = [throughInt64(pipeline), suggestion('Put the number in quotes', quoteValue(field))];
    findings.push(numberWithExponent.at(field, message, { about: field.path.join('.'), fixes }));
  }
  return findings;
}
