import { type ChangeGroup, COMPARED, groupChanges } from '@slipway/core/review';
import type { Change } from '@slipway/core/view';
import { ArrowRight, Columns2, Minus, Plus } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { analyseBaseline } from '../../session/comparison/live.ts';
import { useComparison } from '../../session/comparison/store.ts';
import { usePane } from '../../session/reviewPane.ts';
import { Answer } from '../../ui/Answer.tsx';
import { Button } from '../../ui/Button.tsx';
import { Callout } from '../../ui/Callout.tsx';
import { Chip } from '../../ui/Chip.tsx';
import { Failure } from '../../ui/ErrorBoundary.tsx';
import { Message } from '../../ui/Message.tsx';
import { SeverityIcon } from '../../ui/SeverityIcon.tsx';
import { VirtualList } from '../../widgets/VirtualList.tsx';
import { BaselineChoice } from './BaselineChoice.tsx';
import { goToChange, goToSource } from './goTo.ts';

const ICONS = { added: Plus, removed: Minus, changed: ArrowRight };

interface Row {
  at: number;
  change: Change;
  /** Set on the first change of each group. */
  heading: ChangeGroup | null;
}

function GroupHeading({ group: { title, consequence, disruptive } }: { group: ChangeGroup }): ReactNode {
  return (
    <h3 className="change-group">
      {(consequence === 'unread' || consequence === 'weakens') && <SeverityIcon tone="warning" />}
      {title}
      {disruptive && <Chip tone="warning">Disruptive</Chip>}
    </h3>
  );
}

function ChangeRow({ change }: { change: Change }): ReactNode {
  const { kind, summary, remedy, source, unread, detail } = change;
  const Icon = ICONS[kind];
  const showDiff = (): void => usePane.setState({ dialog: 'resource', resources: detail.resources });
  return (
    <div className="change-row">
      <button type="button" className="change" onClick={() => goToChange(change)}>
        <Icon size={14} aria-hidden />
        <span>
          <Message text={summary} />
        </span>
      </button>
      {remedy && (
        <p className="change-remedy">
          <strong>Way round:</strong> <Message text={remedy} />
        </p>
      )}
      {source && !unread && (
        <div className="change-links">
          <button type="button" onClick={() => goToSource(change)}>
            {source.file}:{source.line}
            {source.side === 'before' && ' in the baseline'}
          </button>
          {detail.resources.length > 0 && (
            <button type="button" onClick={showDiff}>
              Rendered diff
            </button>
          )}
        </div>
      )}
    </div>
  );
}

function Changes({ changes }: { changes: readonly Change[] }): ReactNode {
  const verdict = useComparison((state) => state.verdict);
  const caveats = useComparison((state) => state.caveats);
  const rows = useMemo(
    () =>
      groupChanges(changes)
        .flatMap((group) => group.changes.map((change, index) => ({ change, heading: index === 0 ? group : null })))
        .map((row, at): Row => ({ ...row, at })),
    [changes],
  );
  if (!verdict) return null;
  const isSafe = changes.every(({ consequence }) => consequence === 'safe');
  return (
    <>
      <div className="review-lead stack">
        <div aria-live="polite">
          <Answer
            tone={verdict.status !== 'fine' ? 'warning' : isSafe ? 'ok' : 'info'}
            detail={changes.length === 0 && COMPARED}
          >
            {verdict.sentence}
          </Answer>
        </div>
        {caveats.map((caveat) => (
          <Callout key={caveat}>
            <Message text={caveat} />
          </Callout>
        ))}
        <div className="row">
          <Button size="small" icon={Columns2} onClick={() => usePane.setState({ dialog: 'diff' })}>
            Text diff
          </Button>
        </div>
      </div>
      {rows.length > 0 && (
        <VirtualList
          fill
          label="Changes"
          items={rows}
          itemKey={({ at }) => at}
          searchText={({ change }) =>
            `${change.summary} ${change.detail.marks.map(({ subject }) => subject).join(' ')}`
          }
          rowHeight={100}
        >
          {({ change, heading }) => (
            <>
              {heading && <GroupHeading group={heading} />}
              <ChangeRow change={change} />
            </>
          )}
        </VirtualList>
      )}
    </>
  );
}

export function ChangeList(): ReactNode {
  const changes = useComparison((state) => state.changes);
  const failure = useComparison((state) => state.failure);
  return (
    <>
      <BaselineChoice />
      {failure !== null && <Failure name="The comparison" reason={failure} onRetry={analyseBaseline} />}
      {changes && <Changes changes={changes} />}
    </>
  );
}
