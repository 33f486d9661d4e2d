import { listOf, plural } from '../base/words.ts';
import type { Report } from '../report/types.ts';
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
  return `${plural(changes.length, 'change')} in effect, ${disruptive || 'none'} of them disruptive.`;
}

export function verdictOf(changes: readonly Change[], before: Report, after: Report): Verdict {
  const known = changes.filter(({ unread }) => !unread);
  const unread = changes.length - known.length;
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
  'Addresses, node IDs, the KRaft outcome, Secret labels, sidecars, pods and problems are compared. Other fields are not.';

function releasesOf(report: Report): string {
  const releases = [...new Set(report.clusters.map(({ strimzi }) => strimzi))].sort();
  return listOf(releases);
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
  return caveats;
}
