/** Works out the other side of a patch from the open files, whichever side they are. */
import { applyPatch, reversePatch, type StructuredPatch, type StructuredPatchHunk } from 'diff';
import { code } from '../../base/words.ts';
import type { Workspace } from '../../model/workspace.ts';
import { hasYamlName, isMeantAsYaml, isPackedChart, isSupportFile } from '../../source/file-types.ts';
import { type Placing, placingsOf } from './places.ts';
import { type FilePatch, readPatch } from './read.ts';

export interface PatchFit {
  /** Which side of the patch the open files are. */
  readonly open: 'before' | 'after';
  /** All files of the other side. */
  readonly files: Workspace['files'];
  readonly changed: readonly string[];
  /** Manifests that the patch changes and that are not open, or are binary. A review cannot cover them. */
  readonly leftOut: readonly string[];
}

interface Attempt extends PatchFit {
  readonly faults: readonly string[];
  /** Hunks that fit, those of them that did not stand at their line, and the lines that they matched. */
  readonly counts: { fitting: number; shifted: number; lines: number };
}

const isManifest = (path: string): boolean =>
  hasYamlName(path) || isSupportFile(path) || isPackedChart(path) || /(?:^|\/)templates\//.test(path);

const expectedBy = ({ lines }: StructuredPatchHunk): string[] =>
  lines.flatMap((line) => (/^[+\\]/.test(line) ? [] : line.slice(1).replace(/\r$/, '')));

function reversed({ from, to, isCopy, isBinary, patch }: FilePatch): FilePatch {
  const hunks = reversePatch({ ...patch, isGit: false }).hunks;
  return { from: to, to: isCopy ? null : from, isCopy, isBinary, patch: { ...patch, hunks } };
}

function describeMisfit(path: string, text: string, patch: StructuredPatch, at: number): string {
  const hunk = patch.hunks[at] as StructuredPatchHunk;
  const lines = text.split(/\r?\n/).slice(Math.max(0, hunk.oldStart - 1));
  const expected = expectedBy(hunk);
  const differing = expected.findIndex((line, index) => line !== lines[index]);
  const [wanted, found] = [expected[differing], lines[differing]];
  const detail =
    wanted === undefined
      ? ''
      : `: it expects ${code(wanted)} on line ${hunk.oldStart + differing}, where the file ${found === undefined ? 'has ended' : `has ${code(found)}`}`;
  return `Hunk ${at + 1} of ${patch.hunks.length} does not fit ${code(path)}${detail}.`;
}

function attempt(
  given: Workspace['files'],
  parts: readonly FilePatch[],
  place: Placing,
  open: Attempt['open'],
): Attempt {
  const files = new Map(Object.entries(given));
  const [changed, leftOut, faults] = [new Set<string>(), new Set<string>(), [] as string[]];
  const counts = { fitting: 0, shifted: 0, lines: 0 };

  function patched(path: string, text: string, patch: StructuredPatch): string | undefined {
    const result = applyPatch(text, patch);
    if (result === false) {
      const at = patch.hunks.findIndex(
        (_, last) => applyPatch(text, { ...patch, hunks: patch.hunks.slice(0, last + 1) }) === false,
      );
      counts.fitting += at;
      faults.push(describeMisfit(path, text, patch, at));
      return undefined;
    }
    const lines = text.split(/\r?\n/);
    for (const hunk of patch.hunks) {
      const expected = expectedBy(hunk);
      counts.fitting++;
      counts.lines += expected.length;
      if (expected.some((line, at) => line !== lines[hunk.oldStart - 1 + at])) counts.shifted++;
    }
    return result;
  }

  for (const part of open === 'before' ? parts : parts.toReversed().map(reversed)) {
    const name = part.to ?? part.from ?? '';
    const [from, to] = [part.from, part.to].map((path) => (path === null ? null : place(path)));
    const text = from === null ? '' : from === undefined ? undefined : files.get(from);
    if (text === undefined || part.isBinary || (from === null && !to)) {
      if (isManifest(name) || (from && files.has(from))) leftOut.add(name);
      continue;
    }
    if (to && to !== from && files.has(to)) {
      faults.push(`The patch would make ${code(to)}, which is there already.`);
      continue;
    }
    const result = patched(from ?? name, text, part.patch);
    if (result === undefined || (from === null && !isManifest(name) && !isMeantAsYaml(name, result))) continue;
    if (to === null && result !== '' && !part.isCopy)
      faults.push(`${code(from ?? name)} holds more than the patch removes with it.`);
    if (from === to && result === text) continue;
    if (from && (to === null || !part.isCopy)) files.delete(from);
    if (to) files.set(to, result);
    changed.add(to ?? from ?? name);
  }
  return { open, files: Object.fromEntries(files), changed: [...changed], leftOut: [...leftOut], faults, counts };
}

/** A hunk that only adds lines may also fit the text that has them, but it then matches fewer. */
const byLikelihood = (a: Attempt, b: Attempt): number =>
  a.leftOut.length - b.leftOut.length || a.counts.shifted - b.counts.shifted || b.counts.lines - a.counts.lines;

/** Each side that the open files can be, the likelier first. Where there is none, it says why. */
export function fitPatch(files: Workspace['files'], text: string): { fits: PatchFit[]; faults: readonly string[] } {
  const parts = readPatch(text);
  if (typeof parts === 'string') return { fits: [], faults: [parts] };
  const paths = parts.flatMap(({ from, to }) => [from ?? [], to ?? []].flat());
  const attempts = placingsOf(paths, Object.keys(files))
    .flatMap((place) => (['before', 'after'] as const).map((open) => attempt(files, parts, place, open)))
    .sort(byLikelihood);
  const nearest = attempts
    .filter(({ faults }) => faults.length > 0)
    .sort((a, b) => b.counts.fitting - a.counts.fitting || a.faults.length - b.faults.length)[0];
  // A way that fits only by leaving out the file that does not fit is no answer.
  const fitting = attempts.filter(
    ({ faults, changed, leftOut }) =>
      faults.length === 0 && changed.length > 0 && leftOut.length <= (attempts[0]?.leftOut.length ?? 0),
  );
  const fits = fitting.filter(({ open }, at) => fitting.findIndex((one) => one.open === open) === at);
  if (fits.length > 0) return { fits, faults: [] };
  const none = `The patch changes none of the open files. Open those that it names, such as ${code(paths[0] ?? '')}.`;
  return { fits, faults: nearest?.faults ?? [none] };
}
