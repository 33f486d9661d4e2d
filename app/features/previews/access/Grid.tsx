import { type AccessGrid, formatCount, isLockedOut, type Party, type TopicRow } from '@slipway/core/view';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { useComparison } from '../../../session/comparison/store.ts';
import { IconButton } from '../../../ui/Button.tsx';
import { Card } from '../../../ui/Card.tsx';
import { Message } from '../../../ui/Message.tsx';
import { NoMatches } from '../../../ui/Rows.tsx';
import { useSearch } from '../../../ui/Search.tsx';
import { type Column, DataTable } from '../../../widgets/DataTable.tsx';
import { RowBadge } from '../../../widgets/review/RowBadge.tsx';
import { RowMarks } from '../../../widgets/review/RowMarks.tsx';
import {
  describeUndeclared,
  Figures,
  isPlainNo,
  PartyChip,
  PartyLink,
  searchParty,
  searchTopic,
  Through,
  TopicChip,
  TopicLink,
  VerdictValue,
} from './parts.tsx';

/** Only this many users are drawn at a time, and only the topics in view. */
const PAGE = 12;

function GridCell({ grid, party, row }: { grid: AccessGrid; party: Party; row: TopicRow }): ReactNode {
  const { read, write, subject } = grid.cell(party, row);
  const marked = useComparison(({ marks, notes }) => subject !== null && (marks.has(subject) || notes.has(subject)));
  const idle = isLockedOut(party);
  // One answer stands for both where neither is allowed, for the same cause.
  const alike = read.state === write.state && read.cause === write.cause && read.span === write.span;
  const single = alike && (read.state === 'unknown' || isPlainNo(read) || read.cause === 'obstacle');
  const neither = { ...read, reason: read.reason.replace(' to Read ', ' to Read or Write ') };
  return (
    <span className="access-cell">
      {single && <VerdictValue verdict={neither} />}
      {!single && !isPlainNo(read) && <VerdictValue verdict={read} operation="Read" idle={idle} />}
      {!single && !isPlainNo(write) && <VerdictValue verdict={write} operation="Write" idle={idle} />}
      {marked && subject && <RowMarks subject={subject} />}
    </span>
  );
}

function topicCell(row: TopicRow): ReactNode {
  const { topic } = row;
  return (
    <>
      <span className="access-list">
        <TopicLink row={row} />
        <TopicChip topic={topic} />
        {topic && <RowBadge subject={topic.detail.subject} />}
      </span>
      <div className="caption">{topic ? <Figures topic={topic} /> : <Message text={describeUndeclared(row)} />}</div>
    </>
  );
}

function Pager({ start, count, onTurn }: { start: number; count: number; onTurn: (start: number) => void }): ReactNode {
  const end = Math.min(count, start + PAGE);
  return (
    <div className="access-foot row">
      <span className="caption grow">
        Users {formatCount(start + 1)}–{formatCount(end)} of {formatCount(count)}
      </span>
      <IconButton
        icon={ChevronLeft}
        label="Previous users"
        disabled={start === 0}
        onClick={() => onTurn(start - PAGE)}
      />
      <IconButton icon={ChevronRight} label="Next users" disabled={end === count} onClick={() => onTurn(end)} />
    </div>
  );
}

/** Topics against users. A search for topics also narrows the users to those whom they concern. */
export function Grid({ grid }: { grid: AccessGrid }): ReactNode {
  const topics = useSearch('topics', grid.rows, searchTopic, 'Search topics');
  const users = useSearch('users', grid.parties, searchParty, 'Search users');
  const parties = useMemo(() => {
    if (users.query !== '' || topics.query === '' || grid.parties.length <= PAGE) return users.found;
    return grid.partiesOn(topics.found);
  }, [grid, topics.query, topics.found, users.query, users.found]);
  const search = `${topics.query}\n${users.query}`;
  const [page, setPage] = useState({ search, start: 0 });
  const start = page.search === search && page.start < parties.length ? page.start : 0;
  const columns = useMemo(
    (): Column<TopicRow>[] => [
      { header: 'Topic', cell: topicCell },
      ...parties.slice(start, start + PAGE).map((party) => ({
        header: party.key,
        title: (
          <span className="access-heading">
            <PartyLink party={party} />
            <Through party={party} />
            <PartyChip grid={grid} party={party} />
          </span>
        ),
        cell: (row: TopicRow) => <GridCell grid={grid} party={party} row={row} />,
      })),
    ],
    [grid, parties, start],
  );
  const missed = [topics, users].find(({ query, found }) => query !== '' && found.length === 0);
  return (
    <Card flush className="access-grid">
      {(topics.box || users.box) && (
        <div className="access-searches">
          {topics.box}
          {users.box}
        </div>
      )}
      <DataTable
        label="Topics against users"
        rows={topics.found}
        columns={columns}
        rowKey={({ key }) => key}
        rowHeight={62}
      />
      {missed && <NoMatches query={missed.query} />}
      {parties.length > PAGE && (
        <Pager start={start} count={parties.length} onTurn={(to) => setPage({ search, start: to })} />
      )}
    </Card>
  );
}
