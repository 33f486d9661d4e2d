/** Go's time layouts, which spell a format with one fixed moment: `2006-01-02 15:04:05 -0700`. */

import { decline } from '../template/failure.ts';

export interface Moment {
  /** Since 1970, in UTC. */
  readonly seconds: number;
  /** Seconds east of UTC. */
  readonly offset: number;
}

const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const DAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');

const TOKEN =
  /(January|Jan(?![a-z])|Monday|Mon(?![a-z])|MST|2006|__2|_2(?!006)|002|0[1-6]|15|[1-5]|PM|pm|[-Z]07(?::00:00|0000|:?00)?|[.,](?:0+|9+)(?!\d))/;

const two = (number: number): string => String(number).padStart(2, '0');

function zoneText(offset: number, token: string): string {
  if (offset === 0 && token.startsWith('Z')) return 'Z';
  const size = Math.abs(offset);
  const parts = [Math.floor(size / 3600), Math.floor(size / 60) % 60, size % 60].map(two);
  const count = token.replace(/\D/g, '').length / 2;
  return (offset < 0 ? '-' : '+') + parts.slice(0, count).join(token.includes(':') ? ':' : '');
}

export function formatMoment({ seconds, offset }: Moment, layout: string): string {
  const date = new Date((seconds + offset) * 1000);
  const [year, month, day, hour] = [date.getUTCFullYear(), date.getUTCMonth(), date.getUTCDate(), date.getUTCHours()];
  if (!(year >= 0 && year <= 9999)) decline('a date outside the years 0 to 9999');
  const dayOfYear = String(1 + Math.round((date.getTime() - new Date(date).setUTCMonth(0, 1)) / 86_400_000));
  const numbers = [month + 1, day, hour % 12 || 12, date.getUTCMinutes(), date.getUTCSeconds(), year % 100];
  const words: Readonly<Record<string, string | undefined>> = {
    January: MONTHS[month],
    Jan: MONTHS[month]?.slice(0, 3),
    Monday: DAYS[date.getUTCDay()],
    Mon: DAYS[date.getUTCDay()]?.slice(0, 3),
    MST: offset === 0 ? 'UTC' : zoneText(offset, '-0700'),
    2006: String(year).padStart(4, '0'),
    _2: String(day).padStart(2),
    __2: dayOfYear.padStart(3),
    '002': dayOfYear.padStart(3, '0'),
    15: two(hour),
    PM: hour < 12 ? 'AM' : 'PM',
    pm: hour < 12 ? 'am' : 'pm',
  };
  const write = (token: string): string => {
    if (/^[-Z]/.test(token)) return zoneText(offset, token);
    if (/^[.,]/.test(token)) return token.endsWith('9') ? '' : token.slice(0, 10);
    return words[token] ?? String(numbers[Number(token) - 1]).padStart(token.length, '0');
  };
  return layout
    .split(TOKEN)
    .map((part, at) => (at % 2 ? write(part) : part))
    .join('');
}

/** For each token that can be read: its place among year, month, day, hour, minute and second, and its digits. */
const READABLE: Readonly<Record<string, readonly [number, RegExp]>> = {
  2006: [0, /^\d{4}/],
  '01': [1, /^\d\d/],
  1: [1, /^\d\d?/],
  '02': [2, /^\d\d/],
  2: [2, /^\d\d?/],
  15: [3, /^\d\d?/],
  '04': [4, /^\d\d/],
  4: [4, /^\d\d?/],
  '05': [5, /^\d\d/],
  5: [5, /^\d\d?/],
};

/** Undefined where the text does not fit the layout. */
export function parseMoment(layout: string, text: string): Moment | undefined {
  const numbers = [0, 1, 1, 0, 0, 0];
  let [rest, offset] = [text.replace(/ +/g, ' '), 0];
  for (const [at, token] of layout.replace(/ +/g, ' ').split(TOKEN).entries()) {
    const [place, digits] = (at % 2 && READABLE[token]) || [];
    let taken: string | undefined;
    if (at % 2 === 0) taken = rest.startsWith(token) ? token : undefined;
    else if (place !== undefined && digits) {
      taken = digits.exec(rest)?.[0];
      numbers[place] = Number(taken);
      if (place === 5 && /^\d+[.,]\d/.test(rest)) decline('reading a time with a fraction of a second');
    } else if (token === 'Jan' || token === 'January') {
      const names = MONTHS.map((name) => (token === 'Jan' ? name.slice(0, 3) : name).toLowerCase());
      numbers[1] = 1 + names.findIndex((name) => rest.toLowerCase().startsWith(name));
      taken = names[numbers[1] - 1];
    } else if (/^[-Z]07:?00$/.test(token)) {
      const zone = (token.includes(':') ? /^([-+])(\d\d):(\d\d)/ : /^([-+])(\d\d)(\d\d)/).exec(rest);
      if (zone) offset = Number(`${zone[1]}60`) * (60 * Number(zone[2]) + Number(zone[3]));
      taken = zone?.[0] ?? (token.startsWith('Z') && rest.startsWith('Z') ? 'Z' : undefined);
    } else decline(`reading a time whose layout has \`${token}\``);
    if (taken === undefined) return undefined;
    rest = rest.slice(taken.length);
  }
  const [year = 0, month = 1, day = 1, hour = 0, minute = 0, second = 0] = numbers;
  const date = new Date(0);
  date.setUTCFullYear(year, month - 1, day);
  if (rest || date.getUTCMonth() !== month - 1 || hour > 23 || minute > 59 || second > 59) return undefined;
  return { seconds: date.getTime() / 1000 + 3600 * hour + 60 * minute + second - offset, offset };
}
