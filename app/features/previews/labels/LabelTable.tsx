import type { LabelOrigin, LabelRow, LabelView, Span, UserSecret } from '@slipway/core/view';
import { rowSubject } from '@slipway/core/view';
import type { ReactNode } from 'react';
import { classes } from '../../../ui/classes.ts';
import { Message } from '../../../ui/Message.tsx';
import { type Column, DataTable } from '../../../widgets/DataTable.tsx';
import { Derived } from '../../../widgets/Derived.tsx';
import { RemovedRows } from '../../../widgets/review/RemovedRows.tsx';
import { RowMarks } from '../../../widgets/review/RowMarks.tsx';

const ORIGINS: Record<LabelOrigin, string> = {
  inherited: 'from the KafkaUser',
  operator: 'from the operator',
  template: 'from the Secret template',
};

/** Where there is no value to show or to strike out. */
const BLANKS = { absent: 'no Secret', unknown: 'not known' };

interface FateProps {
  row: LabelRow;
  view: LabelView;
  patternSpan: Span | null;
}

function Fate({ row, view, patternSpan }: FateProps): ReactNode {
  const { state, reason, byPattern } = row[view];
  const kept = state === 'kept';
  const survives = kept && row[view === 'designed' ? 'released' : 'designed'].state === 'removed';
  // The cursor in the pattern lights the rows that it matches, not all that it was tried on.
  const decided = byPattern && (!kept || survives);
  const why = { reason, span: decided ? patternSpan : row.why.span };
  if (state === 'absent' || state === 'unknown') {
    return (
      <Derived why={why} className="runtime">
        {BLANKS[state]}
      </Derived>
    );
  }
  return (
    <>
      <Derived why={why} className={classes('mono', !kept && 'struck', survives && 'stress')}>
        {!kept && <span className="sr-only">{state}: </span>}
        {row.value === '' ? '""' : row.value}
      </Derived>
      {(!kept || (survives && view === 'released')) && (
        <div className="caption">
          <Message text={reason} />
        </div>
      )}
    </>
  );
}

function Label({ row }: { row: LabelRow }): ReactNode {
  const gone = [row.designed, row.released].every(({ state }) => ['removed', 'replaced', 'ignored'].includes(state));
  return (
    <>
      <Derived why={row.why} className={classes('mono', gone && 'struck')}>
        {row.key}
      </Derived>
      <div className="caption">{ORIGINS[row.origin]}</div>
    </>
  );
}

export interface LabelTableProps {
  secret: UserSecret;
  patternSpan: Span | null;
  /** Whether rows carry review marks and notes. */
  marked: boolean;
}

const carriesKey = ({ released }: LabelRow): boolean => released.state !== 'replaced' && released.state !== 'ignored';

export function LabelTable({ secret: { user, detail }, patternSpan, marked }: LabelTableProps): ReactNode {
  if (detail.labels.length === 0) return null;
  const fate = (view: LabelView): Column<LabelRow> => ({
    header: `As ${view}`,
    width: '29%',
    cell: (row) => <Fate row={row} view={view} patternSpan={patternSpan} />,
  });
  const columns: Column<LabelRow>[] = [
    { header: 'Label', width: '36%', cell: (row) => <Label row={row} /> },
    fate('designed'),
    fate('released'),
    {
      header: 'Review',
      hideHeader: true,
      className: 'labels-marks',
      cell: (row) => marked && carriesKey(row) && <RowMarks subject={rowSubject(detail.subject, row.key)} />,
    },
  ];
  return (
    <div className="labels-table">
      <DataTable
        label={`Labels of ${user}`}
        rows={detail.labels}
        columns={columns}
        rowKey={({ origin, key }) => `${origin}:${key}`}
        rowClass={({ released }) => released.state === 'refused' && 'row-error'}
        searchText={({ key, value }) => `${key}=${value}`}
        rowHeight={46}
      />
      {marked && (
        <RemovedRows
          under={detail.subject}
          drawn={(subject) =>
            detail.labels.some((row) => carriesKey(row) && subject === rowSubject(detail.subject, row.key))
          }
        />
      )}
    </div>
  );
}
