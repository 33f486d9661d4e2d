/** Reads values files into template values, each with its origin. */

import { memoize } from '../../../base/memo.ts';
import { code } from '../../../base/words.ts';
import { limitReached } from '../../../model/limit-rules.ts';
import type { Finding } from '../../../model/problem.ts';
import { Field } from '../../../source/field.ts';
import { type Doc, readFile, type SourceFile } from '../../../source/file.ts';
import { renderFailed } from '../../rules.ts';
import type { Origin } from '../../types.ts';
import { overriding } from '../functions/dicts.ts';
import { scalarOf, yamlFault } from '../functions/documents.ts';
import { ANY_LIST, ANY_MAP, type Dict, dict, list, type Value } from '../template/value.ts';
import { type ChartFile, packedOrigin, spanOf } from './folder.ts';

/** `packed` is the one origin of all that stands in an archive. */
export function valueFrom(field: Field, packed?: Origin): Value {
  const { node } = field;
  const origin: Origin = packed ?? { how: 'values', span: field.span, field };
  if (node?.kind === 'list')
    return list(
      field.items.map((item) => valueFrom(item, packed)),
      ANY_LIST,
      origin,
    );
  if (node?.kind !== 'map') return scalarOf(node?.value ?? null, origin);
  const map = dict(new Map(), ANY_MAP, origin);
  for (const child of field.fields) {
    const keyOrigin: Origin = packed ?? { how: 'values', span: child.keySpan, field: child };
    map.entries.set(child.name, { value: valueFrom(child, packed), keyOrigin });
  }
  return map;
}

/** One values file over another: maps merge, and all else replaces, null too. Neither is changed. */
export function layered(below: Dict, above: Dict): Dict {
  const entries = new Map(below.entries);
  for (const [key, entry] of above.entries) {
    const old = entries.get(key);
    const merged =
      old?.value.kind === 'map' && entry.value.kind === 'map' ? layered(old.value, entry.value) : undefined;
    entries.set(key, merged ? { value: merged, keyOrigin: entry.keyOrigin } : overriding(entry, old));
  }
  return dict(entries, ANY_MAP, above.origin ?? below.origin);
}

const reread = memoize(({ path, text }: SourceFile): readonly Doc[] =>
  readFile('values.yaml', text, new Map()).docs.map((doc) => ({ ...doc, file: path })),
);

/** Helm reads these files as YAML whatever their names. */
export const documentsOf = (source: SourceFile): readonly Doc[] =>
  source.unread === 'foreign' ? reread(source) : source.docs;

/** Why Helm, or Slipway, cannot take a file as a map. */
export function faultIn(file: ChartFile): Finding | undefined {
  const { source, archive } = file;
  const about = source.path;
  if (source.unread && source.unread !== 'foreign') {
    const rule = source.unread === 'not-text' || source.unread === 'carriage-returns' ? renderFailed : limitReached;
    return rule.at(spanOf(file), `${code(about)} could not be read, so the chart is not rendered.`, { about });
  }
  for (const doc of documentsOf(source)) {
    const fault = yamlFault(doc);
    const place = fault ?? (Field.rootOf(doc).exists && doc.root?.kind !== 'map' ? doc.root : undefined);
    if (!place) continue;
    const span =
      archive === undefined ? { file: doc.file, doc: doc.doc, start: place.start, end: place.end } : spanOf(file);
    const problem = fault ? 'is not valid YAML here' : 'must hold a map';
    return renderFailed.at(span, `${code(about)} ${problem}, so Helm renders nothing.`, { about });
  }
  return undefined;
}

const read = memoize((source: SourceFile, archive: string | undefined): Dict => {
  const packed = archive === undefined ? undefined : packedOrigin('values', source.path, archive);
  const maps = documentsOf(source).map((doc) => valueFrom(Field.rootOf(doc), packed));
  return maps.filter((value) => value.kind === 'map').reduce(layered, dict());
});

/** The result is shared, so it must be copied before it is changed. */
export const valuesIn = ({ source, archive }: ChartFile): Dict => read(source, archive);
