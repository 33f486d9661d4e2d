import { listOf, plural } from '../base/words.ts';
import type { Report } from '../report/types.ts';
import { namespacesOf, newlyPlaced } from './compare/namespaces.ts';
import type { Change } from './types.ts';

export interface Verdict {
  /** `unknown`: nothing is known to be disruptive, but something that may have changed was not understood. */
  status: 'fine' | 'unknown' | 'disruptive';
  /** What a review opens with. */
  sentence: string;
}

function countChanges(changes: readonly Change[]): string {
  const disruptive = changes.filter((change) => change.disruptive).length;
  if (disruptive === changes.length) return `${plural(disruptive, 'disruptive change')}.`;
  const isUnsure = disruptive === 0 && changes.some(({ consequence }) => consequence === 'unjudged');
  return `${plural(changes.length, 'change')} in effect, ${disruptive || 'none'} of them ${isUnsure ? 'known to be ' : ''}disruptive.`;
}

export function verdictOf(changes: readonly Change[], before: Report, after: Report): Verdict {
  const known = changes.filter(({ unread }) => !unread);
  const unread = new Set(changes.flatMap((change) => change.unread?.file ?? [])).size;
  const doubts = [
    ...(unread > 0 ? [`${plural(unread, 'changed file was', 'changed files were')} not understood.`] : []),
    ...(before.complete && after.complete ? [] : ['Not everything could be compared.']),
  ];
  const sentences = known.length > 0 ? [...doubts, countChanges(known)] : doubts;
  return {
    status: known.some(({ disruptive }) => disruptive) ? 'disruptive' : doubts.length > 0 ? 'unknown' : 'fine',
    sentence: sentences.join(' ') || 'No changes in effect.',
  };
}

export const COMPARED =
  'Strimzi’s resources and sidecars are compared in every field, and other resources as a whole. What leaves the files is taken to be deleted.';

function releasesOf(report: Report): string {
  const releases = [...new Set(report.clusters.map(({ strimzi }) => strimzi))].sort();
  return listOf(releases);
}

function namespaceCaveat(before: Report, after: Report): string[] {
  const stated = newlyPlaced(before, after);
  if (stated.length === 0) return [];
  const names = namespacesOf(stated);
  return [
    `Some resources go from the namespace \`default\`, which is assumed where none is written, to ${names}. If they were deployed there already, give that namespace in the settings.`,
  ];
}

/** What a reader must know before trusting the list of changes. */
export function caveatsOf(before: Report, after: Report): string[] {
  const [was, now] = [releasesOf(before), releasesOf(after)];
  const caveats =
    was && now && was !== now ? [`The baseline is judged by Strimzi ${was}, and the present files by ${now}.`] : [];
  for (const [name, { complete, detail }] of [
    ['baseline', before],
    ['present files', after],
  ] as const) {
    if (!complete) caveats.push(`The analysis of the ${name} was cut short, so changes may be missing or wrong.`);
    if (detail.broken.length > 0) {
      caveats.push(
        `${plural(detail.broken.length, 'document')} of the ${name} cannot be read, so changes may be missing or wrong.`,
      );
    }
  }
  return [...caveats, ...namespaceCaveat(before, after)];
}
