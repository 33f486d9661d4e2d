import { type Cluster, listOf, type PortLane, type PortRun, portLanes } from '@slipway/core/view';
import { type ReactNode, useMemo } from 'react';
import { Chip } from '../../../ui/Chip.tsx';

const LANES_SHOWN = 24;

const nameOf = ({ from, to }: PortRun): string => (from === to ? String(from) : `${from}–${to}`);

const inWords = (runs: readonly PortRun[]): string => listOf(runs.map(nameOf), 'and', 4);

/** Bars for the runs that lie in one stretch, on a scale where the stretch is 100 wide. */
function barsOf(runs: readonly PortRun[], stretch: PortRun): string {
  const unit = 100 / (stretch.to - stretch.from + 1);
  const bars = runs
    .filter(({ from }) => from >= stretch.from && from <= stretch.to)
    .map(({ from, to }) => {
      const width = Math.max(0.8, (to - from + 1) * unit);
      return `M${Math.min(100 - width, (from - stretch.from) * unit).toFixed(2)} 0h${width.toFixed(2)}v1h-${width.toFixed(2)}z`;
    });
  return bars.join('');
}

function Lane({ lane, stretches }: { lane: PortLane; stretches: readonly PortRun[] }): ReactNode {
  const { listener, runs, shared, clashing } = lane;
  return (
    <li className="port-lane">
      <span className="mono truncate">{listener}</span>
      <span className="sr-only">advertises {inWords(runs)}</span>
      {stretches.map((stretch) => (
        <svg
          key={stretch.from}
          viewBox="0 0 100 1"
          preserveAspectRatio="none"
          aria-hidden="true"
          data-tip={inWords(runs)}
        >
          <path className="ports-used" d={barsOf(runs, stretch)} />
          <path className="ports-shared" d={barsOf(shared, stretch)} />
          <path className="ports-clashing" d={barsOf(clashing, stretch)} />
        </svg>
      ))}
      {shared.length > 0 && (
        <span className="port-note">
          {clashing.length > 0 ? (
            <Chip tone="warning">overlaps at {inWords(clashing)}</Chip>
          ) : (
            <span className="caption">shares {inWords(shared)}, on other hosts</span>
          )}
        </span>
      )}
    </li>
  );
}

export interface PortLineProps {
  cluster: Cluster;
  /** Puts a heading around the line. Nothing is drawn where there are no gaps or overlaps to see. */
  frame: (line: ReactNode) => ReactNode;
}

/** The brokers' advertised ports on a number line, with its empty parts left out. */
export function PortLine({ cluster, frame }: PortLineProps): ReactNode {
  const { lanes, stretches } = useMemo(() => portLanes(cluster), [cluster]);
  const isPlain = ({ runs, shared }: PortLane): boolean => shared.length === 0 && runs[0]?.from === runs.at(-1)?.to;
  if (lanes.every(isPlain) || (lanes.length === 1 && lanes[0]?.runs.length === 1)) return null;
  const columns = stretches.map(({ from, to }) =>
    from === to ? 'minmax(0, 44px)' : `minmax(0, ${1 + Math.log10(to - from)}fr)`,
  );
  return frame(
    <ul className="port-line" style={{ gridTemplateColumns: `fit-content(96px) ${columns.join(' ')}` }}>
      {lanes.slice(0, LANES_SHOWN).map((lane, at) => (
        <Lane key={at} lane={lane} stretches={stretches} />
      ))}
      <li className="port-lane" aria-hidden="true">
        <span className="caption">{lanes.length > LANES_SHOWN && `${lanes.length - LANES_SHOWN} more`}</span>
        {stretches.map(({ from, to }) => (
          <span key={from} className="port-scale caption">
            <span>{from}</span>
            {to > from && <span>{to}</span>}
          </span>
        ))}
      </li>
    </ul>,
  );
}
