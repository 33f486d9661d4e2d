import { COMPARED, caveatsOf, verdictOf } from '@slipway/core/review';
import type { Change } from '@slipway/core/view';
import { ArrowRight, Columns2, Minus, Plus } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { useReport } from '../../session/analysis.ts';
import { analyseBaseline } from '../../session/comparison/live.ts';
import { useComparison } from '../../session/comparison/store.ts';
import { usePane } from '../../session/reviewPane.ts';
import { Answer } from '../../ui/Answer.tsx';
import { Button } from '../../ui/Button.tsx';
import { Callout } from '../../ui/Callout.tsx';
import { Chip } from '../../ui/Chip.tsx';
import { Failure } from '../../ui/ErrorBoundary.tsx';
import { Message } from '../../ui/Message.tsx';
import { VirtualList } from '../../widgets/VirtualList.tsx';
import { BaselineChoice } from './BaselineChoice.tsx';
import { goTo } from './goTo.ts';

const ICONS = { added: Plus, removed: Minus, changed: ArrowRight };

function ChangeRow({ change: { kind, disruptive, summary, detail } }: { change: Change }): ReactNode {
  const Icon = ICONS[kind];
  return (
    <button type="button" className="change" onClick={() => goTo(detail.subject)}>
      <Icon size={14} aria-hidden />
      <span>
        <Message text={summary} /> {disruptive && <Chip tone="warning">Disruptive</Chip>}
      </span>
    </button>
  );
}

function Changes({ changes }: { changes: readonly Change[] }): ReactNode {
  const before = useComparison((state) => state.before);
  const after = useReport();
  const rows = useMemo(() => changes.map((change, at) => ({ change, at })), [changes]);
  return (
    <>
      <div className="review-lead stack">
        <div aria-live="polite">
          <Answer tone={changes[0]?.disruptive ? 'warning' : 'ok'} detail={changes.length === 0 && COMPARED}>
            {verdictOf(changes)}
          </Answer>
        </div>
        {before && after && caveatsOf(before, after).map((caveat) => <Callout key={caveat}>{caveat}</Callout>)}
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
          rowHeight={76}
        >
          {({ change }) => <ChangeRow change={change} />}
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
      {failure !== null && <Failure name="The comparison" reason={failure} onRetry={() => void analyseBaseline()} />}
      {changes && <Changes changes={changes} />}
    </>
  );
}
