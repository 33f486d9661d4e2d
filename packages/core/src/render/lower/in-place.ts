/** Makes an operation on rendered output where its value was decided. */
import { code } from '../../base/words.ts';
import { compile } from '../../source/compile/index.ts';
import { checked, combine, type Edits, removeAll, replaceText, setEntries } from '../../source/edit.ts';
import type { Field } from '../../source/field.ts';
import { lineStart } from '../../source/lines.ts';
import type { FieldOperation, Operation } from '../../source/operation.ts';
import { readPlain } from '../../source/scalars.ts';
import { type Edit, toFileRange } from '../../source/span.ts';
import type { Json } from '../../source/tree.ts';
import type { Files } from '../environments/types.ts';
import type { RenderedOutput } from '../output.ts';
import { writtenFor } from './written.ts';

export interface LoweringContext {
  readonly output: RenderedOutput;
  readonly files: Files;
  /** Other environments read this file too. */
  readonly isShared: (file: string) => boolean;
}

const indentAt = (text: string, offset: number): number =>
  text.slice(lineStart(text, offset), offset + 200).search(/[^ ]/);

/** An edit that lies within one stretch of a template's own text is the same edit of that text. */
function inTemplate({ output, files }: LoweringContext, edit: Edit): Edits {
  const place = output.locate(edit);
  if (!place) return undefined;
  const { part, start, end } = place;
  const segment = part.segments.findLast((one) => one.origin.verbatim && one.start <= start && end <= one.end);
  const span = segment?.origin.span;
  const file = span && files.get(span.file);
  if (!segment || !span || !file) return undefined;
  const from = span.start + start - segment.start;
  const range = toFileRange({ ...span, start: from, end: from }, { [file.path]: file.layout });
  // New lines would be indented wrongly in a block that `nindent` shifts.
  if (edit.text.includes('\n') && indentAt(file.text, range.start) !== indentAt(part.text, start)) return undefined;
  return [replaceText(span, from, from + end - start, edit.text)];
}

function asText(context: LoweringContext, operation: Operation): Edits {
  const edits = compile(operation);
  return edits && combine(...edits.map((edit) => inTemplate(context, edit)));
}

/** Whether a value comes out as itself when a template prints it in the slot that `field` is. */
function survivesPrinting({ node }: Field, value: Json): boolean {
  if (node?.kind !== 'scalar' || typeof value === 'object') return false;
  if (node.style !== 'plain') return typeof value === 'string';
  return readPlain(String(value)).value === value && /^[\w./][^:#]*$/.test(String(value));
}

function onWritten(context: LoweringContext, operation: FieldOperation): Edits {
  const find = (field: Field) => writtenFor(context.output, field, context.isShared);
  const written = find(operation.field);
  const isOwnEntry =
    written !== undefined && !written.interpolated && !written.overrides && written.field.key === operation.field.key;
  switch (operation.op) {
    case 'set':
    case 'set-first': {
      if (!written || (written.interpolated && !survivesPrinting(operation.field, operation.value))) return undefined;
      const mergesOver = written.overrides && operation.field.isMap;
      return mergesOver ? undefined : checked({ ...operation, field: written.field });
    }
    case 'set-entries': {
      const entries = Object.entries(operation.values);
      const added = entries.filter(([key]) => !operation.field.get(key).node);
      const changed = entries.filter(([key]) => operation.field.get(key).node);
      const addition = Object.fromEntries(added);
      return combine(
        ...changed.map(([key, value]) => lowerInPlace(context, { op: 'set', field: operation.field.get(key), value })),
        added.length === 0
          ? []
          : written
            ? setEntries(written.field, addition)
            : asText(context, { ...operation, values: addition }),
      );
    }
    case 'remove': {
      const children = operation.children.map(find);
      const parent = children[0]?.field.parent?.node;
      const isRemovable = children.every(
        (one) =>
          one && !one.interpolated && !one.overrides && one.field.parent?.node === parent && one.field.key !== 'value',
      );
      const isWhole = written !== undefined && !written.overrides;
      return isRemovable
        ? removeAll(
            children.flatMap((one) => one?.field ?? []),
            { prune: isWhole ? operation.prune : 0 },
          )
        : undefined;
    }
    case 'move': {
      const to = find(operation.to)?.field;
      return isOwnEntry && to?.doc === written.field.doc
        ? checked({ ...operation, field: written.field, to })
        : undefined;
    }
    case 'rename':
    case 'quote-key':
    case 'replace-entry':
    case 'delete-document':
      return isOwnEntry ? checked({ ...operation, field: written.field }) : undefined;
    case 'add-documents':
      return written && !written.field.parent ? checked({ ...operation, field: written.field }) : undefined;
    default:
      return written && !written.interpolated ? checked({ ...operation, field: written.field }) : undefined;
  }
}

/** The same change, as operations on the workspace's own documents. Undefined where no one place decides the value. */
export function lowerInPlace(context: LoweringContext, operation: Operation): Edits {
  const { file } = operation.op === 'text' ? operation : operation.field.doc;
  if (!context.output.file(file)) return [operation];
  return (operation.op === 'text' ? undefined : onWritten(context, operation)) ?? asText(context, operation);
}

export function whyNotLowered(operation: Operation): string {
  if (operation.op === 'text') return 'This text is generated, so change it where it comes from.';
  const { path, doc } = operation.field;
  const what = path.length > 0 ? code(path.join('.')) : 'This resource';
  return `${what} is put together from several places while ${code(doc.file)} is rendered, so no one line can be edited. Click its value to see them, and make the change by hand.`;
}
