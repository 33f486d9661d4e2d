import { diffArrays } from 'diff';

export interface DiffRow {
  kind: 'same' | 'added' | 'removed' | 'gap';
  text: string;
  /** Its line, from 1: in the old text if it was removed, else in the new. */
  line: number | null;
}

/** Past this many changed lines, the differing middle is shown as removed and added whole. */
const MAX_EDITS = 2000;

const linesOf = (text: string): string[] => (text === '' ? [] : text.replace(/\r?\n$/, '').split(/\r?\n/));

function changesOf(before: string[], after: string[]): { value: string[]; added?: boolean; removed?: boolean }[] {
  const most = Math.min(before.length, after.length);
  let head = 0;
  while (head < most && before[head] === after[head]) head++;
  let tail = 0;
  while (tail < most - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const removed = before.slice(head, before.length - tail);
  const added = after.slice(head, after.length - tail);
  const middle = diffArrays(removed, added, { maxEditLength: MAX_EDITS }) ?? [
    { value: removed, removed: true },
    { value: added, added: true },
  ];
  return [{ value: after.slice(0, head) }, ...middle, { value: after.slice(after.length - tail) }];
}

function fold(rows: DiffRow[], context: number): DiffRow[] {
  const folded: DiffRow[] = [];
  for (let start = 0; start < rows.length; ) {
    let end = start + 1;
    if (rows[start]?.kind === 'same') while (rows[end]?.kind === 'same') end++;
    const from = start === 0 ? 0 : start + context;
    const to = end === rows.length ? end : end - context;
    const hides = to - from > 1;
    for (let index = start; index < end; index++) {
      if (!hides || index < from || index >= to) folded.push(rows[index] as DiffRow);
      else if (index === from) folded.push({ kind: 'gap', text: `${to - from} unchanged lines`, line: null });
    }
    start = end;
  }
  return folded;
}

/** A line diff, with `context` unchanged lines around each change. */
export function diffRows(before: string, after: string, context: number): DiffRow[] {
  const rows: DiffRow[] = [];
  let oldLine = 0;
  let newLine = 0;
  for (const { value, added, removed } of changesOf(linesOf(before), linesOf(after))) {
    for (const text of value) {
      if (!added) oldLine++;
      if (!removed) newLine++;
      if (removed) rows.push({ kind: 'removed', text, line: oldLine });
      else rows.push({ kind: added ? 'added' : 'same', text, line: newLine });
    }
  }
  return Number.isFinite(context) ? fold(rows, context) : rows;
}
