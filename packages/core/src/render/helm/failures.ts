/** Puts a template's failure into words. */

import { shortPath } from '../../base/paths.ts';
import { code } from '../../base/words.ts';
import { limitReached } from '../../model/limit-rules.ts';
import type { Finding } from '../../model/problem.ts';
import { renderDeclined, renderFailed } from '../rules.ts';
import { type ChartFile, spanOf } from './chart/folder.ts';
import { valueRequired, valuesRejected } from './rules.ts';
import type { Failure } from './template/failure.ts';
import type { Value } from './template/value.ts';

const MAX_VISITS = 200_000;

/** The path of a value under `root`, as `--set` spells it. A missing value has the path at which it was looked up. */
export function pathOf(wanted: Value, root: Value): string | undefined {
  const step = (path: string, key: string): string => (path && `${path}.`) + key.replace(/[.,=[\\]/g, '\\$&');
  const missing: string[] = [];
  let holder = wanted;
  for (; holder.kind === 'nil' && holder.lookup; holder = holder.lookup.in) missing.unshift(holder.lookup.key);
  const queue: [Value, string][] = [[root, '']];
  for (const [value, path] of queue) {
    if (value === holder || (value.kind === 'map' && holder.kind === 'map' && value.entries === holder.entries)) {
      // Each subchart has a copy of the globals, and one setting reaches them all.
      return missing.reduce(step, path).replace(/^(?:[\w-]+\.)+(?=global\.)/, '') || undefined;
    }
    if (queue.length > MAX_VISITS) continue;
    if (value.kind === 'map') for (const [key, entry] of value.entries) queue.push([entry.value, step(path, key)]);
    if (value.kind === 'list') for (const [at, item] of value.items.entries()) queue.push([item, `${path}[${at}]`]);
  }
  return undefined;
}

export function findingFor(failure: Failure, file: ChartFile, values: Value): Finding {
  const { kind, message, subject } = failure;
  const span = failure.span ?? spanOf(file);
  const name = code(shortPath(file.source.path));
  const path = subject && pathOf(subject, values);
  const about = `${file.source.path}: ${message}`;
  if (kind === 'required') {
    const says = `The chart requires ${path ? code(path) : 'a value here'}, and says "${message.trim().slice(0, 1000)}".`;
    return valueRequired.at(span, `${says} Helm renders nothing until it is set, and the previews lack ${name}.`, {
      about: path ?? '',
    });
  }
  if (kind === 'rejected')
    return valuesRejected.at(span, `Helm stops at ${name}: the chart says "${message.trim().slice(0, 1000)}".`, {
      about,
    });
  if (kind === 'limit') return limitReached.at(span, `${name} ${message}, so its output is left out.`, { about });
  if (kind === 'declined')
    return renderDeclined.at(span, `Slipway does not render ${message}, so the previews lack ${name}.`, { about });
  if (kind === 'unknown') {
    const text = `What ${name} puts out depends on ${code(message)}, whose result Slipway cannot know, so the previews lack it. Give the chart a fixed value, or the files that it needs.`;
    return renderDeclined.at(span, text, { about });
  }
  const unset = path && subject?.kind === 'nil' ? `, since ${code(path)} is not set` : '';
  return renderFailed.at(span, `Helm stops at ${name}: ${message}${unset}.`, { about });
}
