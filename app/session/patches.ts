/** A patch that is pasted or dropped on open files starts a review, and is not added to them. */
import { byCodeUnit, plural } from '@slipway/core/view';
import { ownContents } from './files.ts';
import { openReview, type PaneState } from './reviewPane.ts';
import type { Files } from './workspace.ts';

type Patch = NonNullable<PaneState['patch']>;

const STARTS_AS_PATCH = /^\s*(?:diff --git |(?:From|commit) [0-9a-f]{40})/;

/** A series is in the order of its names. */
export function patchAmong(files: Files): Patch {
  const entries = Object.entries(files).sort(([a], [b]) => byCodeUnit(a, b));
  const name = entries.length === 1 ? Object.keys(files).join() : plural(entries.length, 'patch', 'patches');
  return { name, text: entries.map(([, text]) => text).join('\n') };
}

/** False if these are not all patches, or there is nothing to fit them to. */
export function reviewIfPatch(files: Files): boolean {
  const isPatch = ([path, text]: [string, string]): boolean =>
    /\.(?:patch|diff)$/i.test(path) ? /^(?:@@ -|diff )/m.test(text) : STARTS_AS_PATCH.test(text);
  const entries = Object.entries(files);
  if (entries.length === 0 || !entries.every(isPatch) || Object.keys(ownContents().files).length === 0) return false;
  openReview({ tab: 'changes', dialog: 'patch', patch: patchAmong(files) });
  return true;
}
