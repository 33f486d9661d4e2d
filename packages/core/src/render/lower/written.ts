/** From a field of rendered output to the field that a user wrote for it. */
import type { Field } from '../../source/field.ts';
import type { RenderedOutput } from '../output.ts';
import type { Origin } from '../types.ts';

export interface Written {
  readonly field: Field;
  /** It only fills a slot in a template's text, so its key, its quotes and its shape do not carry over. */
  readonly interpolated: boolean;
  /** Taking it away would uncover what it overrides. */
  readonly overrides: boolean;
}

const keyOrigin = (output: RenderedOutput, field: Field): Origin | undefined =>
  field.entry && output.originOf(field.keySpan);

function writtenScalar(output: RenderedOutput, field: Field): Written | undefined {
  const { node, doc } = field;
  const key = keyOrigin(output, field);
  const value =
    node && node.end > node.start
      ? output.originOf({ ...field.span, file: doc.file, start: node.start, end: node.end })
      : key;
  if (value?.field?.node?.kind !== 'scalar') return undefined;
  const interpolated =
    value.how === 'values' &&
    (field.entry ? key?.field?.node !== value.field.node : value.field.parent?.isList !== true);
  return { field: value.field, interpolated, overrides: value.overrode !== undefined || key?.overrode !== undefined };
}

/** The written collections that gave a rendered one its children. A patch and its base each give some. */
function contributors(output: RenderedOutput, field: Field): Field[] {
  const own = keyOrigin(output, field)?.field;
  const isCounterpart = (parent: Field, how: Origin['how'] | undefined): boolean =>
    how === 'values' ||
    parent.node === own?.node ||
    parent.key === field.key ||
    (typeof field.key === 'number' && (typeof parent.key === 'number' || parent.key === 'value'));
  const fromKeys = field.fields.flatMap((child) => {
    const origin = keyOrigin(output, child);
    const parent = origin?.field?.key === child.key ? origin?.field?.parent : undefined;
    // A kustomization's own `namespace` has the name of the field that it sets, but lies in no counterpart of `metadata`.
    return parent && isCounterpart(parent, origin?.how) ? [parent] : [];
  });
  const fromItems = field.items.slice(-1).flatMap((item) => {
    const parent = writtenFor(output, item, () => false)?.field.parent;
    return parent?.isList ? [parent] : [];
  });
  const found = [...fromKeys, ...fromItems];
  return found.length === 0 && own?.node?.kind === field.node?.kind && own ? [own] : found;
}

/** Undefined where the field is a template's own text, or is computed. Of several, one in an unshared file is taken. */
export function writtenFor(
  output: RenderedOutput,
  field: Field,
  isShared: (file: string) => boolean,
): Written | undefined {
  if (!field.node) {
    const parent = field.parent && writtenFor(output, field.parent, isShared);
    const child = field.key === undefined || parent?.interpolated ? undefined : parent?.field.get(field.key);
    // One that is written and yet not rendered was deleted by a later layer.
    return child && !child.node ? { field: child, interpolated: false, overrides: false } : undefined;
  }
  if (field.node.kind === 'scalar') return writtenScalar(output, field);
  const all = contributors(output, field);
  const chosen = all.find(({ doc }) => !isShared(doc.file)) ?? all[0];
  const overrides = keyOrigin(output, field)?.overrode !== undefined || all.some(({ node }) => node !== chosen?.node);
  const isKeyWritten = !field.entry || keyOrigin(output, field)?.field !== undefined;
  return chosen && { field: chosen, interpolated: false, overrides: overrides || !isKeyWritten };
}
