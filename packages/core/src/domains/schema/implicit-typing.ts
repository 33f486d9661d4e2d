/** Text that is accepted, but that kubectl reads otherwise than it looks. */

import { code } from '../../base/words.ts';
import { safeFix, suggestion } from '../../model/rule.ts';
import { quoteKey, quoteValue, setValue } from '../../source/edit.ts';
import type { Field } from '../../source/field.ts';
import type { ValidationContext } from './context.ts';
import { droppedKey, surprisingScalar } from './rules/fields.ts';

/** Components that run as soon as their key has a value, even an empty one. */
export const COMPONENTS: ReadonlyMap<string, string> = new Map([
  ['userOperator', 'no User Operator runs'],
  ['topicOperator', 'no Topic Operator runs'],
  ['cruiseControl', 'Cruise Control does not run'],
  ['kafkaExporter', 'the exporter does not run'],
  ['jmxOptions', 'the JMX port stays closed'],
]);

export function checkDroppedKey(context: ValidationContext, field: Field): void {
  const consequence = COMPONENTS.get(field.name);
  // An explicit `null` is how a patch or a chart turns one off.
  if (
    !consequence ||
    field.node?.start !== field.node?.end ||
    field.doc.diagnostics.some(({ kind }) => kind === 'ellipsis')
  )
    return;
  const message = `${code(field.name)} has no value, so kubectl drops the key and ${consequence}. Write \`{}\` for the defaults.`;
  context.report(droppedKey, field, message, () => [suggestion('Write `{}`', setValue(field, {}))]);
}

const OCTAL = /^[-+]?0[0-7]+$/;
/** Permission bits, where octal is the custom. */
const FILE_MODE = /^(?:mode|defaultMode)$/;

export function checkOctal(context: ValidationContext, field: Field): void {
  const { text = '', int } = field;
  if (int === undefined || !OCTAL.test(text) || Number(text) === int || FILE_MODE.test(field.name)) return;
  const decimal = Number(text);
  const message = `${code(text)} starts with 0, so kubectl reads it as octal for ${int}. Write ${decimal} or ${int}.`;
  context.report(surprisingScalar, field, message, () =>
    [decimal, int].map((value) => suggestion(`Write ${value}`, setValue(field, value))),
  );
}

/** Settings that are plainly amounts, where a trailing zero means nothing. */
const AMOUNT = /ratio|threshold|factor|rate|percent|jitter|multiplier|weight/i;

function losesText(name: string, text: string, value: unknown): boolean {
  if (typeof value === 'boolean') return text.toLowerCase() !== String(value);
  if (typeof value !== 'number') return false;
  return /version/i.test(name) ? /^\d+\.\d*0$/.test(text) : /^[1-9]\d*\.\d*[1-9]0+$/.test(text) && !AMOUNT.test(name);
}

/** A value under a map that takes anything, such as `spec.kafka.config`. */
export function checkFreeValue(context: ValidationContext, field: Field): void {
  const { node } = field;
  if (node?.kind !== 'scalar') return;
  checkOctal(context, field);
  if (!losesText(field.name, node.text, node.value)) return;
  const value = String(node.value);
  const message = `kubectl reads ${code(node.text)} as ${code(value)}, and that is what ${code(field.name)} gets. Put it in quotes to keep the text.`;
  context.report(surprisingScalar, field, message, () =>
    typeof node.value === 'boolean'
      ? [
          suggestion('Put the value in quotes', quoteValue(field)),
          suggestion(`Write ${code(value)}`, setValue(field, node.value)),
        ]
      : [safeFix('Put the value in quotes', quoteValue(field))],
  );
}

/** A key of the author's choosing, such as a label's. */
export function checkKey(context: ValidationContext, field: Field): void {
  const { doc, entry } = field;
  if (!entry || !/^(?:true|false|-?\d[\d.]*)$/.test(entry.key)) return;
  const written = doc.text.slice(entry.keyStart, entry.keyEnd);
  if (written === entry.key || !/^[\w.+-]+$/.test(written)) return;
  const message = `kubectl reads the key ${code(written)} as ${code(entry.key)}. Put it in quotes to keep the text.`;
  context.reportKey(surprisingScalar, field, message, () => [safeFix('Put the key in quotes', quoteKey(field))]);
}
