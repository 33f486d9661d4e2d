import type { Field } from '../../../source/field.ts';
import { hasPlaceholder } from '../../../source/placeholders.ts';
import type { Resource } from '../../../workspace/resources.ts';

/** A scalar of a `config` map as the text that Kafka gets: `yes` becomes `true`, and `0x10` becomes `16`. */
export function scalarText(field: Field): string | undefined {
  const { node } = field;
  if (node?.kind !== 'scalar' || node.value === null) return undefined;
  // A long number has more digits than a double keeps.
  return typeof node.value === 'number' && /^-?[1-9]\d*$/.test(node.text) ? node.text : String(node.value);
}

/** The Topic Operator also takes a list, which it joins with commas. Undefined for a map. */
export function topicValueText(field: Field): string | undefined {
  if (!field.isList) return scalarText(field);
  const items = field.items.map((item) => (item.exists ? topicValueText(item) : 'null'));
  return items.includes(undefined) ? undefined : items.join(',');
}

/** Undefined unless Kafka reads it as a whole number. */
export function configNumber(field: Field): number | undefined {
  const text = scalarText(field)?.trim() ?? '';
  return /^[+-]?\d{1,15}$/.test(text) ? Number(text) : undefined;
}

export const configOf = (kafka: Resource): Field => kafka.root.get('spec', 'kafka', 'config');

/** A key that its `config` lacks may still be set: it is a fragment, or has a `...` line, or a placeholder stands for keys. */
export function isPartial(kafka: Resource): boolean {
  const config = configOf(kafka);
  if (kafka.fragment || kafka.doc.diagnostics.some(({ kind }) => kind === 'ellipsis')) return true;
  return config.isMap ? config.fields.some(({ name }) => hasPlaceholder(name)) : config.exists || !config.parent?.isMap;
}
