/** SVG elements as text. Styles are attributes, which every editor and office program reads. */
import { htmlText } from '../../../base/escape.ts';

export const PALETTES = {
  light: {
    paper: '#ffffff',
    box: '#f8f8fa',
    border: '#cdced7',
    line: '#8b8e9c',
    text: '#1b1c22',
    muted: '#5c5f6d',
    accent: '#4550cf',
    tint: '#eef0fe',
  },
  dark: {
    paper: '#131418',
    box: '#1b1c22',
    border: '#3c3f4a',
    line: '#767a89',
    text: '#e7e8ec',
    muted: '#9da1af',
    accent: '#a0a9ff',
    tint: '#1f2240',
  },
} as const;

export type Palette = (typeof PALETTES)[keyof typeof PALETTES];

export const SANS = 'Inter, system-ui, Helvetica, Arial, sans-serif';
export const MONO = "'JetBrains Mono', Menlo, Consolas, 'DejaVu Sans Mono', monospace";

/** XML 1.0 cannot hold these at all, even escaped. */
const NOT_XML = /[\p{Cc}\p{Cs}\ufffe\uffff]/gu;

export const escapeXml = (text: string): string => htmlText(text.replace(NOT_XML, '\ufffd'));

type Attributes = Readonly<Record<string, string | number | false | undefined>>;

/** `content` is markup. */
export function element(name: string, attributes: Attributes, content?: string): string {
  const written = Object.entries(attributes)
    .filter(([, value]) => value !== undefined && value !== false)
    .map(([key, value]) => ` ${key}="${escapeXml(String(value))}"`)
    .join('');
  return content === undefined ? `<${name}${written}/>` : `<${name}${written}>${content}</${name}>`;
}

export const text = (x: number, y: number, content: string, attributes: Attributes): string =>
  element('text', { x, y, ...attributes }, escapeXml(content));

export function arrow(from: number, to: number, y: number, colour: string, dashed: boolean): string {
  const shaft = element('path', { d: `M${from} ${y}H${to - 6}`, stroke: colour, 'stroke-dasharray': dashed && '4 3' });
  return shaft + element('path', { d: `M${to} ${y}l-7 -3.5v7z`, fill: colour });
}

export function shorten(content: string, most: number): string {
  const characters = [...content];
  if (characters.length <= most) return content;
  const head = Math.ceil((most - 1) / 2);
  return `${characters.slice(0, head).join('')}…${characters.slice(head + 1 - most).join('')}`;
}

/** Lines of at most `width` characters, cut after a dot, dash or space where there is one. */
export function wrap(content: string, width: number, mostLines: number): string[] {
  const lines: string[] = [];
  let rest = [...shorten(content, width * mostLines)];
  while (rest.length > width) {
    const earliest = Math.max(1, rest.length - width * (mostLines - lines.length - 1));
    const even = Math.min(width, Math.ceil(rest.length / Math.ceil(rest.length / width)) + 5);
    const cut = rest.slice(0, even).findLastIndex((character) => '.- '.includes(character)) + 1;
    const end = cut >= Math.max(earliest, even / 2) ? cut : width;
    lines.push(rest.slice(0, end).join(''));
    rest = rest.slice(end);
  }
  return [...lines, rest.join('')];
}
