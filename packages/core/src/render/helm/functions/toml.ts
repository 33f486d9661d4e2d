import { type Budget, decline } from '../template/failure.ts';
import { hex } from '../template/format.ts';
import { formatFloat } from '../template/numbers.ts';
import { originOf, TextBuilder } from '../template/text.ts';
import { type Dict, type Entry, type Str, sortedEntries, type Value } from '../template/value.ts';
import { asData } from './json.ts';

const quote = (text: string): string => JSON.stringify(text).replaceAll('\x7f', `\\u${hex(0x7f, 4)}`);
const keyText = (key: string): string => (/^[\w-]+$/.test(key) ? key : quote(key));

const isTable = (value: Value): boolean =>
  value.kind === 'map' ||
  (value.kind === 'list' && value.items.length > 0 && value.items.every(({ kind }) => kind === 'map'));

/** Plain values come first, since a table's header takes all that follows it. */
function inOrder(map: Dict): [string, Entry][] {
  const entries = sortedEntries(map).filter(([, { value }]) => value.kind !== 'nil');
  return [false, true].flatMap((wanted) => entries.filter(([, { value }]) => isTable(value) === wanted));
}

export function toTomlText(root: Value, budget: Budget): Str {
  const out = new TextBuilder();
  const inline = (given: Value, depth: number): void => {
    budget.descend(depth);
    const value = asData(given);
    if (value.kind === 'nil') decline('`toToml` on a list that holds null');
    if (value.kind === 'list' || value.kind === 'map') {
      const parts =
        value.kind === 'list'
          ? value.items.map((item) => ['', item] as const)
          : inOrder(value).map(([key, entry]) => [`${keyText(key)} = `, entry.value] as const);
      out.add(value.kind === 'list' ? '[' : '{');
      for (const [at, [label, item]] of parts.entries()) {
        out.add(at > 0 ? `, ${label}` : label);
        inline(item, depth + 1);
      }
      out.add(value.kind === 'list' ? ']' : '}');
    } else if (value.kind === 'float') out.add(formatFloat(value.value).replace(/^-?\d+$/, '$&.0'), value.origin);
    else out.add(value.kind === 'string' ? quote(value.value) : String(value.value), originOf(value));
  };
  const table = (map: Dict, path: readonly string[]): void => {
    budget.descend(path.length);
    const indent = '  '.repeat(path.length);
    for (const [key, { value, keyOrigin }] of inOrder(map)) {
      const inner = [...path, keyText(key)];
      if (!isTable(value)) {
        out.add(indent).add(keyText(key), keyOrigin).add(' = ');
        inline(value, path.length);
        out.add('\n');
        continue;
      }
      for (const item of value.kind === 'list' ? value.items : [value]) {
        if (item.kind !== 'map') decline('`toToml` on a list of lists of maps');
        if (out.text && (value.kind === 'list' || path.length === 0)) out.add('\n');
        out
          .add(indent)
          .add(value.kind === 'list' ? `[[${inner.join('.')}]]` : `[${inner.join('.')}]`, keyOrigin)
          .add('\n');
        table(item, inner);
      }
    }
  };
  if (root.kind !== 'map') decline('`toToml` on anything but a map');
  table(root, []);
  return out.build();
}
