/** Paths and URLs. */

import { joinPath } from '../../../base/paths.ts';
import { code } from '../../../base/words.ts';
import { percentEncoded } from '../template/builtins.ts';
import { decline, needKnown, refuse } from '../template/failure.ts';
import { type Funcs, fn, onText } from '../template/func.ts';
import { fromBytes, toBytes } from '../template/utf8.ts';
import { dictOf, str } from '../template/value.ts';

function clean(path: string): string {
  const steps = joinPath('', path);
  return path.startsWith('/') ? `/${steps.replace(/^(?:\.\.(?:\/|$))+/, '')}` : steps || '.';
}

const base = onText((path) => (path ? (path.split('/').findLast(Boolean) ?? '/') : '.'));
const dir = onText((path) => clean(path.slice(0, path.lastIndexOf('/') + 1)));
const ext = onText((path) => /\.[^./]*$/.exec(path)?.[0] ?? '');
const isAbs = onText((path) => path.startsWith('/'));

function unescaped(text: string): string {
  if (/%(?![\da-f]{2})/i.test(text)) refuse(`${code(text)} has a \`%\` without two hexadecimal digits`);
  const decoded = text.replace(/%(..)/g, (_, digits: string) => fromBytes(Uint8Array.of(Number.parseInt(digits, 16))));
  return fromBytes(toBytes(decoded));
}

function userInfo(text: string): string {
  if (/[^\w.:~!$&'()*+,;=%@-]/.test(text)) refuse(`${code(text)} cannot stand before the \`@\` of a URL`);
  const parts = /^([^:]*)(?::(.*))?$/.exec(text)?.slice(1) ?? [];
  return parts
    .flatMap((part) => (part === undefined ? [] : percentEncoded(unescaped(part), /[^\w.~$&+,;=-]/gu)))
    .join(':');
}

const URL_PARTS = /^(?:([a-z][a-z\d+.-]*):)?([^?#]*)(?:\?([^#]*))?(?:#(.*))?$/is;

function parseUrl(url: string): Record<string, string> {
  const [, scheme = '', rest = '', query = '', fragment = ''] = URL_PARTS.exec(url) ?? [];
  const invalid = (): never => refuse(`${code(url)} is not a URL`);
  if (/[^ -~\u0080-\uffff]/.test(url.split('#')[0] ?? '') || (!scheme && /^[^/]*:/.test(rest))) invalid();
  const opaque = scheme && !rest.startsWith('/') ? rest : '';
  const hasHost = rest.startsWith('//') && (scheme !== '' || !rest.startsWith('///'));
  const authority = hasHost ? (rest.slice(2).split('/')[0] ?? '') : '';
  const at = authority.lastIndexOf('@');
  const host = authority.slice(at + 1);
  if (host.includes('%') || /^[^[].*:.*:/.test(host)) decline('`urlParse` on a host with `%` or several ports');
  const [, hostname] =
    /^\[([\da-f:.]+)\](?::\d*)?$/i.exec(host) ?? /^([^ :[\\^`{|}]*)(?::\d*)?$/.exec(host) ?? invalid();
  return {
    scheme: scheme.toLowerCase(),
    host,
    hostname: hostname ?? '',
    path: opaque ? '' : unescaped(rest.slice(hasHost ? authority.length + 2 : 0)),
    query,
    opaque,
    fragment: unescaped(fragment),
    userinfo: at < 0 ? '' : userInfo(authority.slice(0, at)),
  };
}

function joinUrl(part: (name: string) => string): string {
  const [scheme, host, user] = [part('scheme'), part('host'), part('userinfo')];
  const path = part('path') === '*' ? '*' : percentEncoded(part('path'), /[^\w.~$&+,/:;=@-]/gu);
  const authority = (user && `${userInfo(user)}@`) + percentEncoded(host, /[^\w.~!$&'()*+,;=:[\]<>"-]/gu);
  const start = authority || (scheme && path) ? `//${authority}` : !scheme && /^[^/]*:/.test(path) ? './' : '';
  const body = part('opaque') || start + (host && path && !path.startsWith('/') ? '/' : '') + path;
  const fragment = percentEncoded(part('fragment'), /[^\w.~$&+,/:;=?@!()*-]/gu);
  return (scheme && `${scheme}:`) + body + (part('query') && `?${part('query')}`) + (fragment && `#${fragment}`);
}

export const PATHS: Funcs = {
  base,
  dir,
  ext,
  isAbs,
  clean: onText(clean),
  osBase: base,
  osDir: dir,
  osExt: ext,
  osIsAbs: isAbs,
  osClean: onText(clean),
  urlParse: fn(['string'], ([url], call) => {
    const origin = call.origin();
    return dictOf(
      Object.fromEntries(Object.entries(parseUrl(url.value)).map(([key, text]) => [key, str(text, origin)])),
    );
  }),
  urlJoin: fn(['map'], ([{ entries }]) =>
    joinUrl((name) => {
      const value = entries.get(name)?.value ?? str('');
      needKnown(value);
      return value.kind === 'string' ? value.value : refuse(`\`urlJoin\` needs a string for ${code(name)}`);
    }),
  ),
};
