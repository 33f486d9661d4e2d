import type { NameNeeded, Names } from '@slipway/core/view';
import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../../../../ui/Button.tsx';
import { Section } from '../../../../ui/Card.tsx';
import { Chip } from '../../../../ui/Chip.tsx';
import { CopyButton } from '../../../../ui/CopyButton.tsx';
import { download } from '../../../../ui/download.ts';
import { Message } from '../../../../ui/Message.tsx';
import { useStale } from '../../../../ui/stale.ts';
import { type Column, DataTable } from '../../../../widgets/DataTable.tsx';
import { Notes } from '../../../../widgets/Fixes.tsx';

const NOT_NEEDED = <span className="muted">Not needed</span>;

const CERTIFICATES: Record<NonNullable<NameNeeded['certificate']>, ReactNode> = {
  issued: 'Strimzi adds it',
  own: 'Yours must hold it',
  missing: <Chip tone="warning">Missing</Chip>,
};

const COLUMNS: readonly Column<NameNeeded>[] = [
  {
    header: 'Name',
    width: '42%',
    cell: ({ host, placeholder }) => (
      <>
        <span className="mono nowrap">{host}</span> {placeholder && <Chip tone="assumed">placeholder</Chip>}
      </>
    ),
  },
  { header: 'Used by', className: 'nowrap', cell: ({ usedBy }) => usedBy },
  { header: 'DNS record to', cell: ({ pointsTo }) => (pointsTo ? <Message text={pointsTo} /> : NOT_NEEDED) },
  {
    header: 'Certificate',
    className: 'nowrap',
    cell: ({ certificate }) => (certificate ? CERTIFICATES[certificate] : NOT_NEEDED),
  },
];

export function NamesTable({ names: { rows, notes }, listener }: { names: Names; listener: string }): ReactNode {
  const text = (): string => rows.map(({ host }) => `${host}\n`).join('');
  const actions = (
    <>
      <CopyButton label="Copy names" variant="ghost" text={text} />
      <IconButton
        icon={Download}
        size="small"
        label="Save the names"
        disabled={useStale()}
        onClick={() => download(`${listener}-names.txt`, text())}
      />
    </>
  );
  return (
    <Section title="DNS and certificate names" level={3} actions={rows.length > 0 && actions}>
      {rows.length > 0 && (
        <DataTable
          label={`Names of ${listener}`}
          rows={rows}
          columns={COLUMNS}
          rowKey={({ host }) => host}
          searchText={({ host, usedBy }) => `${host} ${usedBy}`}
        />
      )}
      <Notes notes={notes} />
    </Section>
  );
}
