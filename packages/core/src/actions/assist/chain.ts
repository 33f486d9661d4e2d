/** What a value in a base, a patch or a values file comes to in an environment, and what else has a say. */
import { code, plural } from '../../base/words.ts';
import { describeStep } from '../../model/trace.ts';
import type { Files } from '../../render/environments/types.ts';
import { resourceFieldsIn } from '../../render/resources.ts';
import { traceOf } from '../../render/trace.ts';
import type { Origin } from '../../render/types.ts';
import type { Analysis } from '../../report/analysis.ts';
import type { Field } from '../../source/field.ts';
import { type FileRange, type Layout, toFileRange } from '../../source/span.ts';
import type { Cursor } from './types.ts';

const MAX_USES = 3;
const MAX_DEPTH = 12;

/** The written value in an origin's chain that holds the cursor. */
function rangeAt(origin: Origin, cursor: Cursor, layout: Layout, depth = 0): FileRange | undefined {
  const { span, inputs = [], overrode, verbatim } = origin;
  const own = span?.file === cursor.file && !verbatim && inputs.length === 0 ? toFileRange(span, layout) : undefined;
  if (own && own.start <= cursor.offset && cursor.offset <= own.end) return own;
  for (const next of depth < MAX_DEPTH ? [...inputs, ...(overrode ? [overrode] : [])] : []) {
    const found = rangeAt(next, cursor, layout, depth + 1);
    if (found) return found;
  }
  return undefined;
}

function* scalarsIn(field: Field): Generator<Field> {
  if (field.isMap) for (const child of field.fields) yield* scalarsIn(child);
  else if (field.isList) for (const item of field.items) yield* scalarsIn(item);
  else if (field.node) yield field;
}

export interface Chain extends Pick<FileRange, 'start' | 'end'> {
  /** Messages, which hold text from the user's files. */
  lines: string[];
}

/** `analysis` is of one environment. Undefined for a value that goes out as it is written, or not at all. */
export function chainAt({ output }: Analysis, files: Files, layout: Layout, cursor: Cursor): Chain | undefined {
  const uses = resourceFieldsIn(output?.files ?? []).flatMap((root) =>
    [...scalarsIn(root)].flatMap((field) => {
      const origin = output?.originOf(field.span);
      const isPlain = !origin || (origin.how === 'literal' && !origin.overrode);
      const range = isPlain ? undefined : rangeAt(origin, cursor, layout);
      return origin && range ? [{ root, field, origin, range }] : [];
    }),
  );
  const [first] = uses;
  if (!first) return undefined;
  const lines = uses.slice(0, MAX_USES).map(({ root, field }) => {
    const resource = `${root.get('kind').text} ${code(root.get('metadata', 'name').text ?? '')}`;
    return `${resource} gets ${code(field.path.slice(root.path.length).join('.'))}: ${code(field.text ?? '')}`;
  });
  if (uses.length > MAX_USES) lines.push(`and ${plural(uses.length - MAX_USES, 'more field')}`);
  const steps = traceOf(files, first.origin);
  return {
    start: first.range.start,
    end: first.range.end,
    lines: [...lines, ...(steps.length > 1 ? steps.map(describeStep) : [])],
  };
}
