import { COMPARED, caveatsOf, verdictOf } from '@slipway/core/review';
import type { Change } from '@slipway/core/view';
import { ArrowRight, Columns2, Minus, Plus } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { useAnalysis } from '../../session/analysis.ts';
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

function ChangeRow({ change: { kind, disruptive, summary, unread, detail } }: { change: Change }): ReactNode {
  const Icon = ICONS[kind];
  const show = (): void =>
    unread ? usePane.setState({ dialog: 'diff', diffFile: unread.file }) : goTo(detail.subject);
  return (
    <button type="button" className="change" onClick={show}>
      <Icon size={14} aria-hidden />
      <span>
        <Message text={summary} /> {disruptive && <Chip tone="warning">Disruptive</Chip>}
        {unread && <Chip tone="warning">Not understood</Chip>}
      </span>
    </button>
  );
}

function Changes({ changes }: { changes: readonly Change[] }): ReactNode {
  const before = useComparison((state) => state.before);
  const after = useAnalysis((state) => state.report);
  const rows = useMemo(() => changes.map((change, at) => ({ change, at })), [changes]);
  if (!before || !after) return null;
  const { status, sentence } = verdictOf(changes, before, after);
  return (
    <>
      <div className="review-lead stack">
        <div aria-live="polite">
          <Answer tone={status === 'fine' ? 'ok' : 'warning'} detail={changes.length === 0 && COMPARED}>
            {sentence}
          </Answer>
        </div>
        {caveatsOf(before, after).map((caveat) => (
          <Callout key={caveat}>{caveat}</Callout>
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
