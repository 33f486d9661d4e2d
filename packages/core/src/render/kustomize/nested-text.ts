/** A replacement may reach into a string that holds JSON or YAML, which kustomize then writes anew. */
import { Field } from '../../source/field.ts';
import { readFile } from '../../source/file.ts';
import { renderQuoted } from '../../source/render.ts';
import type { Origin } from '../types.ts';
import { decline, refuse } from './build.ts';
import { goJson } from './hash.ts';
import { AS_RESOURCE, readValue } from './read.ts';
import { tagOf } from './scalars.ts';
import { overriding, type ScalarValue, scalar, textAt, type Value } from './values.ts';

/** How a scalar is spelt, if kustomize's spelling of it is certain. `old` is the one that stood in its place. */
function spelling({ text, tag, quoted }: ScalarValue, old: Value | undefined): string | undefined {
  const written = old?.origin.field?.node;
  const style = written?.kind === 'scalar' ? written.style : 'plain';
  if (style === 'block' || !/^[ -~]*$/.test(text)) return undefined;
  const own = tagOf(text);
  if (tag !== 'string' && tag !== 'none' && tag !== own) return undefined;
  if (quoted && style !== 'plain') return renderQuoted(text, style);
  if (tag === 'string' && own !== 'string') return renderQuoted(text, 'double');
  return /^(?:[!"#%&'*,>@[\]`{|} ]|[-?:](?: |$))|: | #|[: ]$/.test(text) ? renderQuoted(text, 'single') : text;
}

/** Block YAML as kustomize lays it out. Undefined for what it would write in a way that is not modelled here. */
function blockLines(value: Value, old: Value | undefined): string[] | undefined {
  if (value.kind === 'scalar') {
    const text = spelling(value, old);
    return text === undefined ? undefined : [text];
  }
  if (value.size === 1) return [value.kind === 'map' ? '{}' : '[]'];
  const written = value.origin.field?.node;
  if (written && written.kind !== 'scalar' && written.flow) return undefined;
  const lines: string[] = [];
  for (const [key, child] of value.kind === 'map' ? value.entries : value.items.entries()) {
    const before =
      old?.kind === 'map' ? old.entries.get(String(key)) : old?.kind === 'list' ? old.items[Number(key)] : undefined;
    const inner = blockLines(child, before);
    if (!inner || !/^[\w./-]+$/.test(String(key))) return undefined;
    if (typeof key === 'number') lines.push(...inner.map((line, at) => (at === 0 ? '- ' : '  ') + line));
    else if (child.kind === 'scalar' || child.size === 1) lines.push(`${key}: ${inner[0]}`.trimEnd());
    else lines.push(`${key}:`, ...inner.map((line) => (child.kind === 'map' ? `  ${line}` : line)));
  }
  return lines;
}

export function updateInString(holder: Value, where: Field, origin: Origin, update: (inner: Value) => Value): Value {
  const text = textAt(holder);
  const [doc, second] = readFile('nested.yaml', text, new Map()).docs;
  if (!doc?.root || doc.root.kind === 'scalar') {
    refuse(where, 'This path goes on into a string that holds no JSON or YAML, so kustomize stops. Shorten it.');
  }
  const old = readValue(Field.rootOf(doc), { value: (field) => ({ ...AS_RESOURCE.value(field), span: where.span }) });
  const changed = update(old);
  const isJson = /^\s*[[{]/.test(text);
  const result = isJson
    ? goJson(changed, text.includes('\n') && text.includes('  ') ? '' : undefined)
    : !second && !/(?:^|\s)[#&*!]|["']:/.test(text) && blockLines(changed, old)?.join('\n');
  if (!result) {
    decline(
      where,
      'This path goes into YAML with comments, anchors, brackets or long strings. kustomize lays that out anew in a way that Slipway does not model, so the replacement is left out.',
    );
  }
  return overriding(scalar(result, 'string', origin, holder.kind === 'scalar' && holder.quoted), holder);
}
