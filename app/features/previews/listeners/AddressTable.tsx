import {
  BOOTSTRAP_ROW,
  type BrokerAddress,
  type Cluster,
  type ClusterNode,
  code,
  ID_SOURCES,
  type Listener,
  listOf,
  rangesOf,
  rowSubject,
} from '@slipway/core/view';
import { type ReactNode, useMemo } from 'react';
import { Chip } from '../../../ui/Chip.tsx';
import { type Column, DataTable } from '../../../widgets/DataTable.tsx';
import { Derived } from '../../../widgets/Derived.tsx';
import { RemovedRows } from '../../../widgets/review/RemovedRows.tsx';
import { RowMarks } from '../../../widgets/review/RowMarks.tsx';
import { AddressValue, LongName } from './AddressValue.tsx';

/** The bootstrap row has no broker. */
type Row = BrokerAddress | null;

function columnsFor(
  { bootstrap, detail }: Listener,
  nodes: ReadonlyMap<number, ClusterNode>,
  { marked, mixed }: { marked: boolean; mixed: boolean },
): Column<Row>[] {
  const service = (row: Row): string => row?.detail.service ?? detail.bootstrapService;
  const naming = {
    reason: 'Strimzi names the Service after the cluster, the pool and the listener.',
    span: detail.span,
  };
  const broker = (row: BrokerAddress): ReactNode => {
    const node = nodes.get(row.id);
    return (
      <div className="address-cell">
        {node ? (
          <Derived why={node.detail} className="mono address-id">
            {row.id}
          </Derived>
        ) : (
          row.id
        )}
        <span className="address-note caption truncate" data-tip={`In the pool ${code(row.detail.pool)}.`}>
          in {row.detail.pool}
        </span>
        {mixed && node && <span className="address-note caption">{ID_SOURCES[node.idSource]}</span>}
      </div>
    );
  };
  const clash = ({ detail: { clashesWith } }: BrokerAddress): ReactNode =>
    clashesWith.length > 0 && <Chip tone="warning">same as {rangesOf(clashesWith)}</Chip>;
  const alsoKnownAs = detail.alternativeNames.length > 0 && (
    <span className="address-note caption">
      In the certificate as <span className="mono">{listOf(detail.alternativeNames, 'and', 3)}</span>
    </span>
  );
  const columns: Column<Row>[] = [
    {
      header: 'Broker, pool',
      className: 'address-broker',
      cell: (row) => (row ? broker(row) : <strong>Bootstrap</strong>),
    },
    {
      header: 'Advertised host',
      className: 'address-host',
      cell: (row) =>
        row ? (
          <AddressValue value={row.host} source={row.hostSource} detail={row.detail.host} id={row.id}>
            {row.detail.hostInvalid ? <Chip tone="error">not a host name</Chip> : clash(row)}
          </AddressValue>
        ) : (
          <AddressValue value={bootstrap.host} source="default" detail={detail.bootstrapHost}>
            {alsoKnownAs}
          </AddressValue>
        ),
    },
    {
      header: 'Advertised port',
      className: 'address-port',
      cell: (row) =>
        row ? (
          <AddressValue value={row.port} source={row.portSource} detail={row.detail.port}>
            {row.detail.portOutOfRange && <Chip tone="error">out of range</Chip>}
          </AddressValue>
        ) : (
          <AddressValue value={bootstrap.port} source="default" detail={detail.bootstrapPort} />
        ),
    },
    {
      header: 'Service',
      className: 'address-service',
      cell: (row) =>
        detail.bootstrapHost.awaits ? (
          <span className="runtime">depends on the type</span>
        ) : (
          <LongName className="muted" name={service(row)} id={row?.id} why={naming} />
        ),
    },
  ];
  const marks: Column<Row> = {
    header: 'Review',
    hideHeader: true,
    className: 'address-marks',
    cell: (row) => <RowMarks subject={rowSubject(detail.subject, row?.id ?? BOOTSTRAP_ROW)} />,
  };
  return marked ? [...columns, marks] : columns;
}

const BOOTSTRAP: readonly Row[] = [null];

const searchText = (row: Row): string =>
  row ? `${row.id} ${row.detail.pool} ${row.host ?? ''}:${row.port ?? ''} ${row.detail.service}` : '';

function rowClass(row: Row): string | false {
  const detail = row?.detail;
  return detail?.portOutOfRange || detail?.hostInvalid
    ? 'row-error'
    : Boolean(detail?.clashesWith.length) && 'row-warning';
}

export interface AddressTableProps {
  nodes: Cluster['nodes'];
  listener: Listener;
  /** A "what if" shows some brokers only, with no bootstrap row and no review marks. */
  trial?: boolean;
  brokers?: readonly BrokerAddress[];
}

export function AddressTable({ nodes, listener, trial = false, brokers }: AddressTableProps): ReactNode {
  const byId = useMemo(() => new Map(nodes.map((node) => [node.id, node])), [nodes]);
  // The line above the tables says how sure the IDs are, so rows repeat it only where brokers differ.
  const mixed = useMemo(
    () => new Set(nodes.filter(({ roles }) => roles.includes('broker')).map(({ idSource }) => idSource)).size > 1,
    [nodes],
  );
  return (
    <div className="addresses">
      <DataTable<Row>
        label={`Addresses of ${listener.name}`}
        rows={brokers ?? listener.brokers}
        pinned={brokers ? undefined : BOOTSTRAP}
        columns={columnsFor(listener, byId, { marked: !trial, mixed })}
        rowKey={(row) => row?.id ?? 'bootstrap'}
        rowClass={rowClass}
        searchText={searchText}
        subjectOf={trial ? undefined : (row) => rowSubject(listener.detail.subject, row?.id ?? BOOTSTRAP_ROW)}
        rowHeight={46}
      />
      {!trial && <RemovedRows under={listener.detail.subject} />}
    </div>
  );
}
