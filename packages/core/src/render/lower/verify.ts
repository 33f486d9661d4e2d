import { code, listOf } from '../../base/words.ts';
import type { Field } from '../../source/field.ts';
import type { Operation } from '../../source/operation.ts';
import type { Json } from '../../source/tree.ts';
import type { RenderedOutput } from '../output.ts';
import { resourceFieldsIn } from '../resources.ts';
import { type Difference, differences, editedDocuments } from './differences.ts';

function labelOf(resource: Json | undefined): string {
  const { kind, metadata } = (resource ?? {}) as { kind?: Json; metadata?: { name?: Json; namespace?: Json } | null };
  return `${kind} ${code([metadata?.namespace, metadata?.name].filter(Boolean).join('/'))}`;
}

const byLabel = (fields: readonly Field[]): Map<string, Json | undefined> =>
  new Map(fields.map(({ json }) => [labelOf(json), json]));

const overlap = ({ path: a }: Difference, { path: b }: Difference): boolean =>
  a.every((step, at) => at >= b.length || step === b[at]);

/**
 * Compares the output after an edit of the sources with what the operations asked for. Undefined if they did not take
 * effect; otherwise sentences on whatever else has changed, since one value may feed several fields.
 */
export function verify(
  before: RenderedOutput,
  operations: readonly Operation[],
  after: RenderedOutput,
): string[] | undefined {
  const was = byLabel(resourceFieldsIn(before.files));
  const wanted = new Map(was);
  const rendered = operations.filter((one) => before.file((one.op === 'text' ? one : one.field.doc).file));
  for (const edited of editedDocuments(rendered) ?? []) {
    wanted.delete(labelOf(edited.before));
    for (const resource of edited.after) wanted.set(labelOf(resource), resource);
  }
  const now = byLabel(resourceFieldsIn(after.files));
  const besides: string[] = [];
  for (const label of new Set([...was.keys(), ...wanted.keys(), ...now.keys()])) {
    const asked = differences(was.get(label), wanted.get(label));
    const off = differences(wanted.get(label), now.get(label));
    // A new resource may gain what the kustomization gives to all, such as labels.
    const missed = off.filter(({ op, path }) => was.has(label) || op !== 'add' || path.length === 0);
    if (missed.some((one) => asked.some((other) => overlap(one, other)))) return undefined;
    besides.push(...missed.map(({ path }) => (path.length > 0 ? `${code(path.join('.'))} of ${label}` : label)));
  }
  return besides.length > 0 ? [`The same lines also decide ${listOf(besides)}, which change too.`] : [];
}
