import { describeEnvironment, type EnvironmentSummary, formatCount, type Report } from '@slipway/core/view';
import { Check, Columns3, Plus } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useMemo, useState } from 'react';
import { openDialog } from '../../session/dialogs.ts';
import { hasPlainItems, pickEnvironment, useShown } from '../../session/environment.ts';
import { Button } from '../../ui/Button.tsx';
import { indexAfterKey } from '../../ui/listKeys.ts';
import { NoMatches } from '../../ui/Rows.tsx';
import { useSearch } from '../../ui/Search.tsx';
import { SeverityCounts } from '../problems/ProblemCounts.tsx';
import { PLAIN_LABEL, splitEnvironments } from './choices.ts';

/** More than this are reached by searching. */
const MAX_ROWS = 200;

const textOf = ({ label, name, environment }: EnvironmentSummary): string =>
  `${label} ${name} ${describeEnvironment(environment)}`;

function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const rows = [...event.currentTarget.querySelectorAll<HTMLElement>('.environment-row')];
  const next = indexAfterKey(event.key, rows.indexOf(event.target as HTMLElement), rows.length);
  if (next === null || (event.target instanceof HTMLInputElement && !event.key.startsWith('Arrow'))) return;
  event.preventDefault();
  rows[next]?.focus();
}

export function EnvironmentList({ report, onLeave }: { report: Report; onLeave: () => void }): ReactNode {
  const shown = useShown((state) => state.name);
  const [main, rest] = useMemo(() => splitEnvironments(report), [report]);
  const [showsRest, setShowsRest] = useState(rest.some(({ name }) => name === shown));
  const all = useMemo(() => [...main, ...rest], [main, rest]);
  const { found, query, box } = useSearch('environments', all, textOf);
  const listed = query !== '' || showsRest ? found : main;
  const row = (name: string | null, label: string, caption: string, end?: ReactNode): ReactNode => (
    <li key={name}>
      <button
        type="button"
        className="environment-row"
        aria-current={name === shown}
        onClick={() => {
          pickEnvironment(name);
          onLeave();
        }}
      >
        <Check size={14} aria-hidden />
        <span className="environment-name truncate">{label}</span>
        {end}
        <span className="caption truncate">{caption}</span>
      </button>
    </li>
  );
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the arrow keys only add to what its buttons do.
    <div className="environment-list" onKeyDown={moveFocus}>
      {box}
      <ul>
        {listed
          .slice(0, MAX_ROWS)
          .map(({ name, label, environment, counts }) =>
            row(
              name,
              label,
              describeEnvironment(environment, true),
              <SeverityCounts counts={{ ...counts, info: 0 }} />,
            ),
          )}
        {query === '' && hasPlainItems(report) && row(null, PLAIN_LABEL, 'files that no environment takes')}
      </ul>
      {query !== '' && found.length === 0 && <NoMatches query={query} />}
      {listed.length > MAX_ROWS && (
        <p className="caption">Search to reach the other {formatCount(listed.length - MAX_ROWS)}.</p>
      )}
      <div className="row">
        <Button
          size="small"
          variant="ghost"
          icon={Plus}
          onClick={() => {
            onLeave();
            openDialog({ name: 'environment' });
          }}
        >
          Add an environment
        </Button>
        {all.length > 1 && (
          <Button
            size="small"
            variant="ghost"
            icon={Columns3}
            onClick={() => {
              onLeave();
              openDialog({ name: 'side-by-side' });
            }}
          >
            Side by side
          </Button>
        )}
        {rest.length > 0 && !showsRest && query === '' && (
          <Button size="small" variant="link" className="push" onClick={() => setShowsRest(true)}>
            {formatCount(rest.length)} with nothing to preview
          </Button>
        )}
      </div>
    </div>
  );
}
