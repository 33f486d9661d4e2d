import {
  type AccessGrid,
  capitalised,
  describePattern,
  isLockedOut,
  type Party,
  type Report,
  type ResourceRow,
  type TopicRow,
} from '@slipway/core/view';
import { type ReactNode, useMemo } from 'react';
import { useComparison } from '../../../session/comparison/store.ts';
import { Card } from '../../../ui/Card.tsx';
import { Chip } from '../../../ui/Chip.tsx';
import { Message } from '../../../ui/Message.tsx';
import { type Column, DataTable } from '../../../widgets/DataTable.tsx';
import { Derived } from '../../../widgets/Derived.tsx';
import { EmptyState } from '../../../widgets/EmptyState.tsx';
import { Picker } from '../../../widgets/Picker.tsx';
import { ProblemNotes } from '../../../widgets/ProblemNotes.tsx';
import { RowBadge } from '../../../widgets/review/RowBadge.tsx';
import { RowMarks } from '../../../widgets/review/RowMarks.tsx';
import { subjectOfCell, verdictColumns } from './columns.tsx';
import { describeUndeclared, Entrances, Grants, PartyChip, searchParty, searchTopic, TopicLink } from './parts.tsx';
import { accessProblems } from './problems.ts';
import { useAccessView } from './store.ts';

interface PartyProps {
  grid: AccessGrid;
  party: Party;
}

/** The topics that concern a user, and those on which it has lost its access or has a note. */
function useRows({ grid, party }: PartyProps): readonly TopicRow[] {
  const marks = useComparison((state) => state.marks);
  const notes = useComparison((state) => state.notes);
  return useMemo(() => {
    const own = new Set(grid.rowsOf(party));
    const isMarked = (subject: string): boolean => marks.has(subject) || notes.has(subject);
    return grid.rows.filter((row) => own.has(row) || isMarked(subjectOfCell(party, row)));
  }, [grid, party, marks, notes]);
}

function Resources({ grid, party }: PartyProps): ReactNode {
  const rows = useMemo(() => grid.resourcesOf(party), [grid, party]);
  if (rows.length === 0 || grid.realm.authorizer.blanket(party.client) || party.client.detail.obstacle) return null;
  const nameOf = ({ resource, pattern }: ResourceRow): string => capitalised(describePattern(resource, pattern));
  const columns: Column<ResourceRow>[] = [
    { header: 'Beside topics', width: '36%', cell: (row) => <Message text={nameOf(row)} /> },
    {
      header: 'Operations',
      cell: ({ grants }) =>
        grants.length > 0 ? <Grants grants={grants} party={party} /> : <span className="caption">none</span>,
    },
  ];
  return (
    <div className="access-resources">
      <DataTable
        label={`Groups and other resources of ${party.name}`}
        rows={rows}
        columns={columns}
        rowKey={({ resource, pattern }) => `${resource} ${pattern.prefix} ${pattern.name}`}
        searchText={nameOf}
      />
    </div>
  );
}

function UserDetail({ grid, party }: PartyProps): ReactNode {
  const rows = useRows({ grid, party });
  const { user, client, name, origin, entrances } = party;
  const { obstacle } = client.detail;
  const columns: Column<TopicRow>[] = [
    {
      header: 'Topic',
      width: '36%',
      cell: (row) => (
        <>
          <TopicLink row={row} />
          {!row.topic && (
            <div className="caption">
              <Message text={describeUndeclared(row)} />
            </div>
          )}
        </>
      ),
    },
    ...verdictColumns<TopicRow>(grid, (row) => [party, row]),
  ];
  const title = (
    <>
      User <span className="mono">{name}</span>
    </>
  );
  const meta = (
    <>
      <PartyChip grid={grid} party={party} />
      {user && <RowMarks subject={user.detail.subject} />}
    </>
  );
  return (
    <Card flush title={title} meta={meta}>
      <div className="access-lead">
        <p>
          Kafka knows it as{' '}
          <Derived why={origin} className="mono">
            {client.principal ?? 'a name that is not known'}
          </Derived>
          . {entrances === null && 'The files do not show which listeners let it in.'}
          {isLockedOut(party) && 'No listener lets it in.'}
          {entrances?.[0] && (
            <>
              It gets in through <Entrances party={party} />.
            </>
          )}
        </p>
        {obstacle && (
          <p className="muted">
            <Derived why={obstacle} className="derived-sentence">
              <Message text={obstacle.reason} />
            </Derived>
          </p>
        )}
        {rows.length === 0 && <p className="muted">It has no ACL for any topic.</p>}
      </div>
      {rows.length > 0 && (
        <div className="access-table">
          <DataTable
            label={`Topics of ${name}`}
            rows={rows}
            columns={columns}
            rowKey={({ key }) => key}
            searchText={searchTopic}
            subjectOf={(row) => subjectOfCell(party, row)}
          />
        </div>
      )}
      <Resources grid={grid} party={party} />
    </Card>
  );
}

const NOWHERE = { file: '', doc: -1 };

export function ByUser({ grid, report }: { grid: AccessGrid; report: Report }): ReactNode {
  const selected = useAccessView((state) => state.user);
  if (grid.parties.length === 0)
    return <EmptyState title="No user yet">Paste a `KafkaUser` to see what it can do with these topics.</EmptyState>;
  return (
    <Picker
      label="Users"
      items={grid.parties}
      itemKey={({ key }) => key}
      selected={selected}
      onSelect={(user) => useAccessView.setState({ user })}
      searchText={searchParty}
      documentOf={({ user }) => user?.detail.span ?? NOWHERE}
      row={(party) => (
        <>
          <span className="mono truncate grow">{party.name}</span>
          {party.user && <RowBadge subject={party.user.detail.subject} />}
          <PartyChip grid={grid} party={party} />
          {isLockedOut(party) && <Chip tone="warning">no listener</Chip>}
        </>
      )}
    >
      {(party) => (
        <>
          <UserDetail grid={grid} party={party} />
          <ProblemNotes problems={accessProblems(report, [party.user])} />
        </>
      )}
    </Picker>
  );
}
