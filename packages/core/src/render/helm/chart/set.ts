/** Reads `key=value` as helm's `--set` does. */

import { LIMITS } from '../../../base/limits.ts';
import { code } from '../../../base/words.ts';
import type { Origin } from '../../types.ts';
import { overriding } from '../functions/dicts.ts';
import { scalarOf } from '../functions/documents.ts';
import { refuse } from '../template/failure.ts';
import { fitsInt64 } from '../template/literals.ts';
import { ANY_LIST, ANY_MAP, bool, type Dict, dict, int, list, NIL, str, type Value } from '../template/value.ts';

const MAX_ITEMS = 65_536;
const MAX_STEPS = 31;

/** There are no floats here: `0.5` is a string, and so is `010`. */
function typed(text: string, origin: Origin): Value {
  if (/^(?:true|false)$/i.test(text)) return bool(text.length === 4, origin);
  if (/^null$/i.test(text)) return scalarOf(null, origin);
  const isInteger = /^(?:0|[1-9]\d{0,18}|[-+]\d{1,30})$/.test(text) && fitsInt64(BigInt(text));
  return isInteger ? int(BigInt(text), 'int64', origin) : str(text, origin);
}

/** A copy of `into` with a value at a path. */
function placed(into: Value | undefined, [step, ...rest]: readonly (string | number)[], value: Value): Value {
  if (step === undefined) return value;
  const { origin } = value;
  if (typeof step === 'number') {
    if (into && into.kind !== 'list' && into.kind !== 'nil') refuse('it indexes a value that is not a list');
    const old = into?.kind === 'list' ? into.items : [];
    const items = Array.from({ length: Math.max(old.length, step + 1) }, (_, at) => old[at] ?? NIL);
    const item = items[step]?.kind === 'map' || typeof rest[0] === 'number' ? items[step] : undefined;
    return list(items.with(step, placed(item, rest, value)), ANY_LIST, into?.origin ?? origin);
  }
  if (into && into.kind !== 'map') refuse(`it puts ${code(step)} under a value that is not a map`);
  const old = into?.entries.get(step);
  const entry = { value: placed(old?.value, rest, value), keyOrigin: old?.keyOrigin ?? origin };
  return dict(
    new Map(into?.entries).set(step, rest.length > 0 ? entry : overriding(entry, old)),
    ANY_MAP,
    into?.origin ?? origin,
  );
}

/** Throws a `Failure`. Commas part several assignments, `{a,b}` is a list, and `\` escapes. */
export function withSet(values: Dict, assignments: string): Dict {
  if (assignments.length > LIMITS.patternCharacters) refuse('it is too long');
  let [result, at] = [values, 0];
  const readUntil = (stops: string): [text: string, stop: string] => {
    let text = '';
    for (; at < assignments.length && !stops.includes(assignments.charAt(at)); at++) {
      text += assignments.charAt(assignments[at] === '\\' ? ++at : at);
    }
    return [text, assignments.charAt(at++)];
  };
  while (at < assignments.length) {
    const path: (string | number)[] = [];
    const start = at;
    let [name, stop] = readUntil('=[,.');
    for (path.push(name); stop !== '='; [name, stop] = readUntil('=[,.'), name && path.push(name)) {
      if (stop === ',' || stop === '') refuse(`${code(name)} has no value. Write a comma inside a value as \`\\,\``);
      if (path.length > MAX_STEPS) refuse('its path is too long');
      if (stop !== '[') continue;
      const [index] = readUntil(']');
      path.push(
        /^\d+$/.test(index) && Number(index) <= MAX_ITEMS ? Number(index) : refuse(`${code(index)} is not an index`),
      );
    }
    const origin: Origin = { how: 'values', span: null, label: `\`--set ${assignments.slice(start, at - 1)}\`` };
    let value: Value;
    if (assignments[at] === '{') {
      const items: Value[] = [];
      for (at++, stop = ','; stop === ','; items.push(typed(name, origin))) [name, stop] = readUntil(',}');
      if (stop === '') refuse('its list has no `}`');
      if (assignments[at] === ',') at++;
      value = list(items, ANY_LIST, origin);
    } else value = typed(readUntil(',')[0], origin);
    const next = placed(result, path, value);
    if (next.kind === 'map' && path[0] !== '') result = next;
  }
  return result;
}
