import { formatCount, plural, SEVERITIES } from '@slipway/core/view';
import type { ReactNode } from 'react';
import { useProblems } from '../../session/environment.ts';
import { SeverityIcon } from '../../ui/SeverityIcon.tsx';
import { type Counts, countsOf, describeCounts, NOUNS } from './counts.ts';

export const ProblemCounts = (): ReactNode => <SeverityCounts counts={countsOf(useProblems())} />;

export function SeverityCounts({ counts }: { counts: Counts }): ReactNode {
  const found = SEVERITIES.filter((severity) => severity !== 'info' && counts[severity] > 0);
  if (found.length === 0 && counts.info === 0) return null;
  return (
    <span className="problem-counts" role="img" aria-label={describeCounts(counts)}>
      {found.map((severity) => (
        <span key={severity}>
          <SeverityIcon tone={severity} size={13} />
          {formatCount(counts[severity])}
        </span>
      ))}
      {found.length === 0 && <span className="muted">{plural(counts.info, NOUNS.info)}</span>}
    </span>
  );
}

/** Reads the counts out when they change, whichever pane is showing. */
export function ProblemAnnouncer(): ReactNode {
  return (
    <p className="sr-only" aria-live="polite">
      {describeCounts(countsOf(useProblems()))}
    </p>
  );
}
