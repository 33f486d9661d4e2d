import { formatCount, SEVERITIES } from '@slipway/core/view';
import type { ReactNode } from 'react';
import { useProblems } from '../../session/analysis.ts';
import { SeverityIcon } from '../../ui/SeverityIcon.tsx';
import { countsOf, describeCounts } from './counts.ts';

export function ProblemCounts(): ReactNode {
  const counts = countsOf(useProblems());
  const found = SEVERITIES.filter((severity) => counts[severity] > 0);
  if (found.length === 0) return null;
  return (
    <span className="problem-counts" role="img" aria-label={describeCounts(counts)}>
      {found.map((severity) => (
        <span key={severity}>
          <SeverityIcon tone={severity} size={13} />
          {formatCount(counts[severity])}
        </span>
      ))}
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
