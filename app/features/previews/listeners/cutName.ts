/** The last two labels of a host, or the last word of a Service's name, where they are short. */
const ENDING = /(\.[^.]{1,12})?\.[^.]{1,8}$|-[^.-]{1,12}$/;

/** Both ends together would be clipped past this, and show a second ellipsis. */
const MAX_KEPT = 36;

/** Cuts a name into start, middle and end, so that the middle can be shortened without hiding the ends or the ID. */
export function cutName(name: string, id: number | undefined): [start: string, middle: string, end: string] {
  const found = id === undefined ? null : new RegExp(`(?<!\\d)${id}(?=\\.|$)`).exec(name);
  const tail = ENDING.exec(name)?.index ?? name.length;
  const cut = (from: number, to: number): [string, string, string] => [
    name.slice(0, from),
    name.slice(from, to),
    name.slice(to),
  ];
  if (!found) return cut(0, tail);
  const [idStart, idEnd] = [found.index, found.index + found[0].length];
  if (2 * (tail - idEnd) <= idStart) return cut(0, Math.max(0, idStart - 1));
  return cut(idEnd, idEnd + name.length - tail > MAX_KEPT ? name.length : Math.max(idEnd, tail));
}
