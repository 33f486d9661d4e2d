/** Dates and durations. The local zone is UTC, as in a container, and what needs the clock is unknown. */

import { code } from '../../../base/words.ts';
import { describe } from '../template/arguments.ts';
import { decline, needKnown, refuse } from '../template/failure.ts';
import { type Func, type Funcs, fn, withUnknown } from '../template/func.ts';
import { fitsInt64 } from '../template/literals.ts';
import { int, placeholderFor, type Str, type Struct, str, type Value } from '../template/value.ts';
import { formatMoment, type Moment, parseMoment } from './time-layout.ts';

const SECOND = 1_000_000_000n;
const [MINUTE, HOUR] = [60n * SECOND, 3600n * SECOND];
const UNITS: Readonly<Record<string, bigint>> = {
  ns: 1n,
  us: 1000n,
  µs: 1000n,
  ms: 1_000_000n,
  s: SECOND,
  m: MINUTE,
  h: HOUR,
};

/** In nanoseconds. */
function parseDuration(text: string): bigint | undefined {
  if (/^[-+]?0$/.test(text)) return 0n;
  if (text.length > 200 || !/^[-+]?(?:(?:\d+(?:\.\d*)?|\.\d+)(?:[nuµm]?s|m|h))+$/.test(text)) return undefined;
  let total = 0n;
  for (const [, whole = '', part = '', unit = ''] of text.matchAll(/(\d*)(?:\.(\d*))?([nuµm]?s|m|h)/g)) {
    total += (BigInt(whole + part) * (UNITS[unit] ?? 0n)) / 10n ** BigInt(part.length);
  }
  return fitsInt64(total) ? total * (text.startsWith('-') ? -1n : 1n) : undefined;
}

function durationText(seconds: bigint): string {
  if (!fitsInt64(seconds * SECOND)) decline('a duration of more than 292 years');
  const size = seconds < 0 ? -seconds : seconds;
  const larger = (size >= 3600 ? `${size / 3600n}h` : '') + (size >= 60 ? `${(size / 60n) % 60n}m` : '');
  return `${seconds < 0 ? '-' : ''}${larger}${size % 60n}s`;
}

const ROUNDINGS = Object.entries({ y: 8760n * HOUR, mo: 720n * HOUR, d: 24n * HOUR, h: HOUR, m: MINUTE, s: SECOND });

const ZERO: Moment = { seconds: -62_135_596_800, offset: 0 };
const CLOCK = placeholderFor('now');

const moments = new WeakMap<Struct['fields'], Moment>();

function timeOf(moment: Moment): Struct {
  const fields = new Map<string, Value>();
  moments.set(fields, moment);
  const part = (layout: string): Func => fn([], () => int(Number(formatMoment(moment, layout))));
  const methods = {
    Format: fn(['string'], ([layout]) => formatMoment(moment, layout.value)),
    Unix: fn([], () => BigInt(moment.seconds)),
    UTC: fn([], () => timeOf({ ...moment, offset: 0 })),
    IsZero: fn([], () => moment.seconds === ZERO.seconds),
    Year: part('2006'),
    Day: part('2'),
    Hour: part('15'),
    Minute: part('4'),
    Second: part('5'),
    Before: fn(['any'], ([other]) => moment.seconds < needMoment(other).seconds),
    After: fn(['any'], ([other]) => moment.seconds > needMoment(other).seconds),
    Equal: fn(['any'], ([other]) => moment.seconds === needMoment(other).seconds),
  };
  return {
    kind: 'struct',
    type: 'time.Time',
    fields,
    text: formatMoment(moment, '2006-01-02 15:04:05 -0700 MST'),
    json: str(formatMoment(moment, '2006-01-02T15:04:05Z07:00')),
    methods: new Map(Object.entries(methods)),
  };
}

const momentIn = (value: Value): Moment | undefined =>
  value.kind === 'struct' ? moments.get(value.fields) : undefined;

const needMoment = (value: Value): Moment =>
  momentIn(value) ?? refuse(`a time belongs here, and this is ${describe(value)}`, value);

/** Sprig takes the clock in place of anything but a time or an integer. That includes numbers from values files. */
function dateText(layout: Str, value: Value, zone = str('UTC')): string {
  needKnown(layout);
  const seconds = value.kind === 'int' && value.type.startsWith('int') ? Number(value.value) : momentIn(value)?.seconds;
  if (seconds === undefined) return layout.value && CLOCK;
  if (!['', 'UTC', 'Local'].includes(zone.value)) decline(`the time zone ${code(zone.value)}`);
  return formatMoment({ seconds, offset: 0 }, layout.value);
}

const modifier = (must: boolean): Func =>
  fn(['string', 'any'], ([change, time]) => {
    const { seconds, offset } = needMoment(time);
    const by = parseDuration(change.value);
    if (by === undefined) return must ? refuse(`${code(change.value)} is not a duration`) : time;
    if (by % SECOND) decline('a time with a fraction of a second');
    return timeOf({ seconds: seconds + Number(by / SECOND), offset });
  });

const DAY_LAYOUT = str('2006-01-02');
const dateInZone = fn(['string', 'any', 'string'], ([layout, time, zone]) => dateText(layout, time, zone));

export const TIME: Funcs = {
  ...withUnknown('passes', {
    date: fn(['string', 'any'], ([layout, time]) => dateText(layout, time)),
    dateInZone,
    date_in_zone: dateInZone,
    htmlDate: fn(['any'], ([time]) => dateText(DAY_LAYOUT, time)),
    htmlDateInZone: fn(['any', 'string'], ([time, zone]) => dateText(DAY_LAYOUT, time, zone)),
    unixEpoch: fn(['any'], ([time]) => (time.kind === 'unknown' ? CLOCK : String(needMoment(time).seconds))),
    ago: fn(['any'], () => CLOCK),
  }),
  now: fn([], (_, call) => ({ kind: 'unknown', name: 'now', origin: call.origin() })),
  toDate: fn(['string', 'string'], ([layout, text]) => timeOf(parseMoment(layout.value, text.value) ?? ZERO)),
  mustToDate: fn(['string', 'string'], ([layout, text]) =>
    timeOf(parseMoment(layout.value, text.value) ?? refuse(`${code(text.value)} does not fit ${code(layout.value)}`)),
  ),
  dateModify: modifier(false),
  date_modify: modifier(false),
  mustDateModify: modifier(true),
  must_date_modify: modifier(true),
  duration: fn(['any'], ([value]) => {
    if (value.kind === 'string' && /^[-+]?\d{1,100}$/.test(value.value)) return durationText(BigInt(value.value));
    return durationText(value.kind === 'int' && value.type === 'int64' ? value.value : 0n);
  }),
  durationRound: fn(['any'], ([value]) => {
    if (momentIn(value)) return CLOCK;
    const isCount = value.kind === 'int' && value.type === 'int64';
    const signed = isCount ? value.value : (value.kind === 'string' && parseDuration(value.value)) || 0n;
    const size = signed < 0 ? -signed : signed;
    const [name, unit] = ROUNDINGS.find(([, one]) => size > one) ?? [];
    return unit ? `${size / unit}${name}` : '0s';
  }),
};
