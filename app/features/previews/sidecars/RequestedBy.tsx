import type { PodInjection, Report, Sidecar } from '@slipway/core/view';
import { itemKey } from '@slipway/core/view';
import { type ReactNode, useMemo } from 'react';
import { Button } from '../../../ui/Button.tsx';
import { Card } from '../../../ui/Card.tsx';
import { Message } from '../../../ui/Message.tsx';
import { useStale } from '../../../ui/stale.ts';
import { type Column, DataTable } from '../../../widgets/DataTable.tsx';
import { Derived } from '../../../widgets/Derived.tsx';
import { RowMarks } from '../../../widgets/review/RowMarks.tsx';
import { OutcomeChip } from './chips.tsx';
import { podSearchText, podTitle } from './pods.ts';
import { showPod, startTask } from './store.ts';

const COLUMNS: readonly Column<PodInjection>[] = [
  {
    header: 'Workload',
    width: '45%',
    cell: (pod) => (
      <>
        <Button variant="link" data-tip="Show its pod before and after injection" onClick={() => showPod(itemKey(pod))}>
          {podTitle(pod)}
        </Button>{' '}
        <span className="caption">{pod.kind}</span>
      </>
    ),
  },
  {
    header: 'Asks for',
    width: '30%',
    cell: ({ detail: { why, request } }) => (
      <Derived why={{ reason: why.reason, span: request?.span ?? null }} className="mono">
        {request?.text}
      </Derived>
    ),
  },
  {
    header: 'Outcome',
    cell: (pod) => (
      <span className="row">
        <OutcomeChip pod={pod} />
        <RowMarks subject={pod.detail.subject} />
      </span>
    ),
  },
];

interface Props {
  sidecar: Sidecar;
  report: Report;
  askers: ReadonlyMap<string | null, readonly PodInjection[]>;
}

/** The workloads that ask for a config, or for one that inherits it. */
export function RequestedBy({ sidecar, report, askers }: Props): ReactNode {
  const stale = useStale();
  const { id, label, identity, chain } = sidecar.detail;
  const direct = askers.get(id) ?? [];
  const indirect = useMemo(
    () =>
      report.sidecars
        .filter(({ detail }) => detail.id !== id && detail.chain[chain.length - 1]?.id === id)
        .flatMap(({ detail }) => askers.get(detail.id) ?? []),
    [report.sidecars, askers, id, chain.length],
  );
  const rows = [...direct, ...indirect];
  if (identity === null) return null;
  const choose = sidecar.resolved && report.pods.length > direct.length && (
    <Button size="small" variant="ghost" disabled={stale} onClick={() => startTask({ kind: 'request', id })}>
      Choose workloads…
    </Button>
  );
  const meta = indirect.length > 0 && `${direct.length} directly, ${indirect.length} through configs that inherit it`;
  return (
    <Card level={3} title="Asked for by" meta={meta} actions={choose} flush={rows.length > 0}>
      {rows.length > 0 ? (
        <DataTable
          label={`Workloads that get ${label}`}
          rows={rows}
          columns={COLUMNS}
          rowKey={itemKey}
          searchText={podSearchText}
        />
      ) : (
        <p className="muted">
          <Message text="No open workload asks for it. A workload does so with the injector's `request` annotation on its pod template." />
        </p>
      )}
    </Card>
  );
}
