import type { Refusal } from '../../../model/output.ts';
import type { Analysis } from '../../../report/analysis.ts';
import { type Access, accessTo, clientsUseTls } from '../access.ts';
import { summaryOf } from '../guide.ts';
import { fileNameOf } from '../plan.ts';
import type { Drawing, GuideArgs } from '../types.ts';
import { arrow, element, escapeXml, MONO, PALETTES, type Palette, SANS, shorten, text, wrap } from './shapes.ts';
import { type Label, type Row, type Stages, stagesOf } from './stages.ts';

const MARGIN = 16;
const TOP = 82;
const LINE = 14;
const ARROW = 22;
const ROW_GAP = 8;
const ELISION_HEIGHT = 24;
/** The width of a character in the monospaced font, with a little to spare. */
const CHARACTER = 6.7;
const WRAP_AT = 28;

interface Column {
  readonly x: number;
  readonly width: number;
}

type Columns = Readonly<Record<'client' | 'address' | 'front' | 'service' | 'broker', Column>>;

const linesOf = (label: Label): string[] => wrap(label.text, WRAP_AT, 4);
const heightOf = (label: Label): number => (linesOf(label).length + (label.note ? 1 : 0)) * LINE;
const endOf = ({ x, width }: Column): number => x + width;
const centreOf = ({ x, width }: Column): number => x + width / 2;

function layOut(rows: readonly Row[], hasFront: boolean): Columns {
  const widthOf = (labels: readonly Label[]): number =>
    Math.ceil(Math.max(16, ...labels.flatMap(linesOf).map((line) => [...line].length)) * CHARACTER) + 16;
  const client = { x: MARGIN, width: 56 };
  const address = { x: endOf(client), width: widthOf(rows.map((row) => row.address)) + 4 };
  const front = { x: endOf(address), width: hasFront ? 112 : 0 };
  const service = { x: endOf(front) + (hasFront ? ARROW : 0), width: widthOf(rows.map((row) => row.service)) };
  const longest = Math.max(12, ...rows.flatMap(({ broker }) => [broker.text.length, broker.note?.length ?? 0]));
  return {
    client,
    address,
    front,
    service,
    broker: { x: endOf(service) + ARROW, width: Math.min(longest, 22) * 7 + 8 },
  };
}

/** A label whose lines are centred on a point. */
function labelAt(x: number, y: number, label: Label, mono: boolean, palette: Palette): string {
  const first = y - heightOf(label) / 2 + 11;
  const lines = linesOf(label);
  const font = mono ? { 'font-family': MONO } : { 'font-size': 12, 'font-weight': 600 };
  const style = label.unknown ? { fill: palette.muted, 'font-style': 'italic' } : { fill: palette.text, ...font };
  const drawn = lines.map((line, at) => text(x, first + at * LINE, line, style));
  const note = label.note ? text(x, first + lines.length * LINE, shorten(label.note, 22), { fill: palette.muted }) : '';
  return drawn.join('') + note;
}

type Look = 'name' | 'plain' | 'front';

function box(column: Column, y: number, height: number, label: Label, look: Look, palette: Palette): string {
  const colours =
    look === 'front' ? { fill: palette.tint, stroke: palette.accent } : { fill: palette.box, stroke: palette.border };
  const frame = element('rect', { x: column.x, y, width: column.width, height, rx: 6, ...colours });
  return frame + labelAt(centreOf(column), y + height / 2, label, look === 'name', palette);
}

/** The address stands on its arrow, and any note about it hangs below. */
function drawRow(row: Row, y: number, height: number, columns: Columns, palette: Palette): string {
  const { address, front, service, broker } = columns;
  const middle = y + height / 2;
  const { note, ...above } = row.address;
  const link = (from: number, to: number): string => arrow(from, to, middle, palette.line, row.bootstrap);
  const boxHeight = Math.max(40, heightOf(row.service) + 12);
  const inRow = (column: Column, label: Label, look: Look): string =>
    box(column, middle - boxHeight / 2, boxHeight, label, look, palette);
  return [
    labelAt(centreOf(address) - 2, middle - heightOf(above) / 2 - 3, above, true, palette),
    note ? text(centreOf(address) - 2, middle + LINE, note, { fill: palette.muted, 'font-style': 'italic' }) : '',
    link(address.x, endOf(address)),
    row.front ? inRow(front, row.front, 'front') : '',
    front.width > 0 ? link(endOf(front), service.x) : '',
    inRow(service, row.service, 'name'),
    link(endOf(service), broker.x),
    inRow(broker, row.broker, 'plain'),
  ].join('');
}

function drawBody({ rows, sharedFront }: Stages, palette: Palette): { parts: string[]; width: number; height: number } {
  const whole = rows.filter((row) => typeof row !== 'string');
  const columns = layOut(whole, sharedFront !== undefined || whole.some((row) => row.front));
  const needs = ({ address, service }: Row): number =>
    Math.max(linesOf(address).length * 2 * LINE, heightOf(service) + 12);
  const rowHeight = Math.max(40, ...whole.map(needs));
  const parts: string[] = [];
  let y = TOP;
  for (const row of rows) {
    if (typeof row === 'string')
      parts.push(text(centreOf(columns.service), y + 16, `… ${row} …`, { fill: palette.muted }));
    else parts.push(drawRow(row, y, rowHeight, columns, palette));
    y += (typeof row === 'string' ? ELISION_HEIGHT : rowHeight) + ROW_GAP;
  }
  const tall = Math.max(rowHeight, y - ROW_GAP - TOP);
  parts.push(box(columns.client, TOP, tall, { text: 'Client' }, 'plain', palette));
  if (sharedFront) parts.push(box(columns.front, TOP, tall, sharedFront, 'front', palette));
  const headings = [
    ['Connects to', columns.address],
    ['Service', columns.service],
    ['Broker', columns.broker],
  ] as const;
  parts.push(...headings.map(([title, column]) => text(centreOf(column), TOP - 12, title, { fill: palette.muted })));
  return { parts, width: endOf(columns.broker) + MARGIN, height: TOP + tall + MARGIN };
}

function subtitleOf(access: Access): string {
  const { type, detail } = access.listener;
  const tls = !clientsUseTls(access) ? 'no TLS' : detail.tls ? 'TLS to the broker' : 'TLS ends at the Gateway';
  const gateway =
    access.plan && access.plan.recipe !== 'nginx-tcp' && `Gateway ${access.plan.options.gatewayName.value}`;
  return [type, tls, `${detail.authentication ?? 'no'} authentication`, gateway].filter(Boolean).join(' · ');
}

/** A listener's path, from the client through a gateway or balancer and the Services to the brokers. */
export function listenerPath(analysis: Analysis, args: GuideArgs & { theme?: 'light' | 'dark' }): Drawing | Refusal {
  const access = accessTo(analysis, args);
  if ('ok' in access) return access;
  const { cluster, listener } = access;
  const palette = PALETTES[args.theme ?? 'light'];
  const { parts, width, height } = drawBody(stagesOf(access), palette);
  const title = `Listener ${listener.name} of ${cluster.namespace}/${cluster.name}${access.blocked ? ' (does not work yet)' : ''}`;
  const description = summaryOf(access).replaceAll('`', '');
  const room = width - 2 * MARGIN;
  const content = [
    element('title', {}, escapeXml(title)),
    element('desc', {}, escapeXml(description)),
    element('rect', { width, height, fill: palette.paper }),
    text(MARGIN, 26, shorten(title, Math.floor(room / 8)), { fill: palette.text, 'font-size': 14, 'font-weight': 600 }),
    text(MARGIN, 43, shorten(subtitleOf(access), Math.floor(room / 5.6)), { fill: palette.muted }),
    element('g', { 'text-anchor': 'middle' }, `\n${parts.join('\n')}\n`),
  ];
  const frame = { xmlns: 'http://www.w3.org/2000/svg', width, height, viewBox: `0 0 ${width} ${height}`, role: 'img' };
  const svg = `${element('svg', { ...frame, 'font-family': SANS, 'font-size': 11 }, `\n${content.join('\n')}\n`)}\n`;
  return { ok: true, recipe: access.recipe, svg, width, height, fileName: fileNameOf(access, 'path.svg'), description };
}
