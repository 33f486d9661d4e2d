import {
  type AccessGrid,
  audienceOf,
  describeAudience,
  formatCount,
  type Party,
  plural,
  type Report,
  type TopicRow,
} from '@slipway/core/view';
import { type ReactNode, useMemo, useState } from 'react';
import { Card } from '../../../ui/Card.tsx';
import { Message } from '../../../ui/Message.tsx';
import { Switch } from '../../../ui/Switch.tsx';
import { type Column, DataTable } from '../../../widgets/DataTable.tsx';
import { Derived } from '../../../widgets/Derived.tsx';
import { Picker } from '../../../widgets/Picker.tsx';
import { ProblemNotes } from '../../../widgets/ProblemNotes.tsx';
import { RowBadge } from '../../../widgets/review/RowBadge.tsx';
import { RowMarks } from '../../../widgets/review/RowMarks.tsx';
import { verdictColumns } from './columns.tsx';
import {
  describeUndeclared,
  Figures,
  PartyChip,
  PartyLink,
  searchParty,
  searchTopic,
  Through,
  TopicChip,
} from './parts.tsx';
import { accessProblems } from './problems.ts';
import { useAccessView } from './store.ts';

function TopicDetail({ grid, row }: { grid: AccessGrid; row: TopicRow }): ReactNode {
  const [all, setAll] = useState(false);
  const audience = useMemo(() => audienceOf(grid, row), [grid, row]);
  // Writers come first, since a topic has few and they matter most.
  const concerned = useMemo(
    () => [...new Set([...audience.writers, ...audience.readers, ...grid.partiesOn([row])])],
    [grid, row, audience],
  );
  const { topic, label } = row;
  const parties = useMemo(
    () => (all ? [...new Set([...concerned, ...grid.parties])] : concerned),
    [all, concerned, grid],
  );
  const rest = grid.parties.length - concerned.length;
  const columns: Column<Party>[] = [
    {
      header: 'User, and its listeners',
      width: '36%',
      cell: (party) => (
        <>
          <span className="access-list">
            <PartyLink party={party} />
            <PartyChip grid={grid} party={party} />
          </span>
          <div>
            <Through party={party} />
          </div>
        </>
      ),
    },
    ...verdictColumns<Party>(grid, (party) => [party, row]),
  ];
  const title = topic ? (
    <>
      Topic{' '}
      <Derived why={topic.detail.topicName} className="mono">
        {label}
      </Derived>
    </>
  ) : (
    <span className="mono">{label}</span>
  );
  const meta = topic ? (
    <>
      <TopicChip topic={topic} />
      <RowMarks subject={topic.detail.subject} />
    </>
  ) : (
    <Message text={describeUndeclared(row)} />
  );
  return (
    <Card flush title={title} meta={meta}>
      <div className="access-lead">
        {grid.realm.authorizer.authorization.authorizer === 'none' ? (
          <p>Whoever gets in can read and write it.</p>
        ) : (
          <p>
            <Message text={describeAudience(audience)} />
          </p>
        )}
        {topic && (
          <p className="muted">
            <Figures topic={topic} />
          </p>
        )}
      </div>
      {parties.length > 0 && (
        <div className="access-table">
          <DataTable
            label={`Users of ${label}`}
            rows={parties}
            columns={columns}
            rowKey={({ key }) => key}
            searchText={searchParty}
            rowHeight={46}
          />
        </div>
      )}
      {rest > 0 && (
        <div className="access-foot">
          <Switch
            label={`Show the ${rest === 1 ? 'user' : `${formatCount(rest)} users`} with no ACL for it`}
            checked={all}
            onChange={setAll}
          />
        </div>
      )}
    </Card>
  );
}

function listed(row: TopicRow): ReactNode {
  const { label, topic } = row;
  const partitions = topic?.partitions ?? null;
  return (
    <>
      <span className="mono truncate grow">{label}</span>
      {topic && <RowBadge subject={topic.detail.subject} />}
      <TopicChip topic={topic} />
      <span className="caption">{topic ? partitions !== null && plural(partitions, 'partition') : 'not declared'}</span>
    </>
  );
}

const NOWHERE = { file: '', doc: -1 };

export function ByTopic({ grid, report }: { grid: AccessGrid; report: Report }): ReactNode {
  return (
    <Picker
      label="Topics"
      items={grid.rows}
      itemKey={({ key }) => key}
      selected={useAccessView((state) => state.topic)}
      onSelect={(topic) => useAccessView.setState({ topic })}
      searchText={searchTopic}
      documentOf={({ topic }) => topic?.detail.span ?? NOWHERE}
      row={listed}
    >
      {(row) => (
        <>
          <TopicDetail grid={grid} row={row} />
          <ProblemNotes problems={accessProblems(report, [row.topic])} />
        </>
      )}
    </Picker>
  );
}
