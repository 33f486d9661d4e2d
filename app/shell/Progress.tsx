import { formatCount } from '@slipway/core/view';
import type { ReactNode } from 'react';
import { useAnalysis } from '../session/analysis.ts';
import { useIntake } from '../session/reading.ts';

function Bar({ label, done, total }: { label: string; done: number; total: number }): ReactNode {
  return (
    <div
      className="progress progress-known"
      role="progressbar"
      aria-label={label}
      aria-valuenow={done}
      aria-valuemax={total}
      style={{ backgroundSize: `${(100 * done) / total}%` }}
    >
      <span className="caption progress-note">
        {label}: {formatCount(done)} of {formatCount(total)}
      </span>
    </div>
  );
}

/** A line under the tabs while long work goes on. Where that can be counted, it says how far it is. */
export function Progress(): ReactNode {
  const { slow: isReading, done, total } = useIntake();
  const isAnalysing = useAnalysis((state) => state.slow);
  const detail = useAnalysis((state) => (state.failure === null ? state.report?.detail : undefined));
  if (isReading && done < total) return <Bar label="Reading files" done={done} total={total} />;
  if (detail && detail.pending.length > 0) {
    const all = new Set([...detail.environments.map(({ name }) => name), ...detail.pending]).size;
    return <Bar label="Environments analysed" done={all - detail.pending.length} total={all} />;
  }
  return (
    (isReading || isAnalysing) && (
      <div className="progress" role="progressbar" aria-label={isReading ? 'Reading files' : 'Analysing'} />
    )
  );
}
