import { isRecord } from '../../base/json.ts';
import type { DeployedResource, SourceLine } from '../../model/deployed.ts';
import { stepOf } from './normalize.ts';

const partsOf = (value: unknown): [step: string | undefined, part: unknown][] =>
  Array.isArray(value) ? value.map((item) => [stepOf(item), item]) : isRecord(value) ? Object.entries(value) : [];

const sizeOf = (value: unknown): number => partsOf(value).reduce((sum, [, part]) => sum + sizeOf(part), 1);

function placeOf(entry: string, file: string): SourceLine {
  const [, line = 1, other] = /^(\d+)(?: (.*))?$/s.exec(entry) ?? [];
  return { file: other ?? file, line: Number(line) };
}

/** Where a field is written, or else the nearest one above it. */
export function sourceLineOf({ file, body, lines }: DeployedResource, path: readonly string[]): SourceLine {
  let [value, index]: [unknown, number] = [body.content, 0];
  for (const step of path) {
    const parts = partsOf(value);
    const at = parts.findIndex(([own]) => own === step);
    if (at < 0) break;
    index = parts.slice(0, at).reduce((sum, [, part]) => sum + sizeOf(part), index + 1);
    value = parts[at]?.[1];
  }
  return placeOf(lines.split('\n')[index] ?? '', file);
}

export const sourceLinesOf = ({ file, lines }: DeployedResource): SourceLine[] =>
  lines.split('\n').map((entry) => placeOf(entry, file));
