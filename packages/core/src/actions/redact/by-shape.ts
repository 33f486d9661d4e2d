/** Finding credentials inside any text by their shape: assignments, flags, URLs, JAAS options and private keys. */
import { type Cut, redacting } from './cuts.ts';
import { isHarmless, namesCredential } from './names.ts';

/** The first group of each that matched is the credential. */
const SHAPES = [
  /:\/\/[^\s/:@"']{0,200}:(?!\d+[/?,])((?:\{\{[^{}\n]{0,200}\}\}|[^\s"']){1,400})@(?=[\w[{$])/dg,
  /\bhttps?:\/\/([^\s/:@"']{1,400})@/dg,
  // The address of a database as Go's drivers write it.
  /(?<![\w.-])[\w.-]{1,200}:([^\s"']{1,400})@(?:tcp|unix)\(/dg,
  /\bjdbc:oracle:\w+:\w+\/([^\s@]{1,200})@/dg,
  /\bauthorization\W{1,9}(?:Bearer|Basic|token) +([^\s"'\\]+)/dgi,
  /\bBearer +([\w.~+/=-]{16,})/dg,
  /\bcurl\b[^\n]{0,300}? (?:-u|--user)[ =]["']?[^\s:]{1,200}:([^\s"']+)/dg,
  /\b(?:login \S+\s+password|[a-z]+\.password) +([^\s=:]\S*)$/dgm,
  // A key that has lost its colon, or the space after it.
  /^[ \t]{1,80}[\w.-]{0,80}(?:password|token|secret)[: ]([^\s:=]\S*)$/dgim,
  /\b(?:PASSWORD|IDENTIFIED BY) '([^'\n]+)'/dg,
  /\becho (?:-n )?(?:'([^'\n]+)'|"([^"\n]+)"|([^\s|]+)) *\| *base64/dg,
  /(-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,9}-----(?:(?:(?!-----)[\s\S]){0,20000}-----END [A-Z ]{0,50}-----|(?:(?:\s|\\n){1,80}[\w+/=]+(?![^\s\\"']))*))/dg,
  // The same header in base64.
  /(LS0tLS1CRUdJTi(?:BQUklWQVRF|BSU0EgUFJJ|BFQyBQUklW|BPUEVOU1NI|BFTkNSWVBU)[\w+/=]*(?:\s{1,80}[\w+/=]{20,})*)/dg,
  /(?<![\w-])(eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*|gh[pousr]_\w{30,}|github_pat_\w{30,}|glpat-[\w-]{20,}|xox[abprs]-[\w-]{10,})/dg,
  /hooks\.slack\.com\/services\/([\w/]+)/dg,
];

const ASSIGNMENT = /(?<![\w.-])([\w.-]{1,200})(?:\\*["'])?[ \t]{0,40}(?:=>|[:?]?=(?!=))[ \t]{0,40}/g;
const FLAG = /(?<![\w-])--([\w.-]{1,200}) +(?![-|<>\\])/g;
const ELEMENT = /<([\w.-]{1,200})>([^<\n]+)<\//dg;
const LITERAL_FLAG = /--from-literal[= ]["']?[\w.-]{1,200}=/g;
const JAAS_ENTRY = /LoginModule\s+(?:required|requisite|sufficient|optional)\b(?:"[^"\n]{0,999}"|[^;]){0,4000}/g;
const JAAS_OPTION = /[\s\\][\w.-]{1,200} ?= ?/g;

const TRIPLE_QUOTED = /"""\s{0,80}([\s\S]{1,20000}?)\s{0,80}"""|'''\s{0,80}([\s\S]{1,20000}?)\s{0,80}'''/dy;
const QUOTED = /\\+"(.*?)\\+"|"((?:\{\{.{0,200}?\}\}|[^"\\\r\n]|\\.)*)"|''([^'\s]+)''|'([^'\r\n]*)'/dy;
/** It ends at a separator only where another setting follows, since a password may hold one. */
const WORD = /(?:\{\{.{0,200}?\}\}|[^\s"'\\,;&]|\\[^"\sn]|[,;&](?![\w.-]{1,80}=|[\s"']|$))+/y;
const REST_OF_LINE = /(?:\\\r?\n|[^\r\n])*/y;
const STARTS_LINE = /(?:^|[\r\n])[ \t#+-]*(?:export |ENV |ARG )?$/;

function groupOf(match: RegExpMatchArray | null): [number, number] | undefined {
  return match?.indices?.slice(1).find((range) => range !== undefined);
}

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** The value that starts at an offset. `before` is the text in front of its name, which shows how far it reaches. */
export function cutValueAt(text: string, at: number, before = 'inline'): Cut[] {
  let [start, end] = groupOf(matchAt(TRIPLE_QUOTED, text, at) ?? matchAt(QUOTED, text, at)) ?? [at, -1];
  if (end < 0) {
    const quote = /["']$/.exec(before)?.[0];
    const whole = quote !== undefined || STARTS_LINE.test(before);
    let value = matchAt(whole ? REST_OF_LINE : WORD, text, at)?.[0].trimEnd() ?? '';
    if (quote) value = value.split(quote === '"' ? /\\*"/ : quote, 1)[0] ?? '';
    else if (!whole && !/[{[(]/.test(value)) value = value.replace(/[\])}]{1,9}$/, '');
    end = at + value.length;
  }
  return isHarmless(text.slice(start, end)) ? [] : [redacting(start, end)];
}

/** `variables` are further names whose values must go. */
export function cutByShape(text: string, variables: ReadonlySet<string>): Cut[] {
  const cuts = SHAPES.flatMap((shape) =>
    [...text.matchAll(shape)].flatMap((match) => {
      const range = groupOf(match);
      return range ? redacting(...range) : [];
    }),
  );
  let done = 0;
  for (const { 0: whole, 1: name = '', index } of text.matchAll(ASSIGNMENT)) {
    if (index < done || !(namesCredential(name) || variables.has(name))) continue;
    const before = index < 80 ? text.slice(0, index) : `…${text.slice(index - 80, index)}`;
    const found = cutValueAt(text, index + whole.length, before);
    done = found[0]?.end ?? done;
    cuts.push(...found);
  }
  for (const { 0: whole, 1: name = '', index } of text.matchAll(FLAG)) {
    if (namesCredential(name)) cuts.push(...cutValueAt(text, index + whole.length));
  }
  for (const { 0: whole, index } of text.matchAll(LITERAL_FLAG)) {
    const isSecret = !/configmap[^|;]*$/.test(text.slice(Math.max(0, index - 200), index));
    if (isSecret) cuts.push(...cutValueAt(text, index + whole.length, /["']/.exec(whole)?.[0]));
  }
  for (const { 1: name = '', indices } of text.matchAll(ELEMENT)) {
    if (namesCredential(name) && indices?.[2]) cuts.push(redacting(...indices[2]));
  }
  for (const entry of text.matchAll(JAAS_ENTRY)) {
    for (const { 0: whole, index } of entry[0].matchAll(JAAS_OPTION)) {
      cuts.push(...cutValueAt(text, entry.index + index + whole.length));
    }
  }
  return cuts;
}
