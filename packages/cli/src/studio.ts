/** Links that open in a studio which is hosted somewhere. */
import { code } from '@slipway/core/view';
import { type Call, type Flag, flagValue } from './command.ts';
import { Failure, orNothing } from './failure.ts';

export const STUDIO_FLAG: Flag = {
  name: 'studio',
  value: 'URL',
  help: 'Where your studio is hosted, for a link that opens the same there',
};

const EXAMPLE = '`https://tools.example.com/slipway/`';

export function studioOf(call: Call): URL | undefined {
  const [given, format] = [flagValue(call, 'studio'), flagValue(call, 'format')];
  if (given === undefined) {
    if (format === 'link') throw new Failure(`--format link needs --studio, with an address such as ${EXAMPLE}.`);
    return undefined;
  }
  if (format === 'json' || format === 'csv')
    throw new Failure(`--format ${format} has no place for a link. Leave out --studio, or use --format link.`);
  const url = orNothing(() => new URL(given));
  if (url?.username || url?.password) throw new Failure('--studio holds a login, which the link would give away.');
  if (url && /^https?:$/.test(url.protocol)) return url;
  throw new Failure(`--studio is ${code(given)}. Give the studio's address, such as ${EXAMPLE}.`);
}

export function linkInto(studio: URL | undefined, fragment: string | null): string {
  if (fragment === null) throw new Failure('these files are too large for a link. Name fewer paths, or use --exclude.');
  return new URL(`#${fragment}`, studio).href;
}
