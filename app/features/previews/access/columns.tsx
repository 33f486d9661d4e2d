import { type AccessGrid, isLockedOut, type Party, rowSubject, type TopicRow } from '@slipway/core/view';
import type { Column } from '../../../widgets/DataTable.tsx';
import { RowMarks } from '../../../widgets/review/RowMarks.tsx';
import { OtherGrants, VerdictValue } from './parts.tsx';

export const subjectOfCell = ({ user }: Party, { label }: TopicRow): string =>
  user ? rowSubject(user.detail.subject, label) : '';

/** The columns that follow the first, whether the rows are the users of a topic or the topics of a user. */
export function verdictColumns<Row>(grid: AccessGrid, pairOf: (row: Row) => [Party, TopicRow]): Column<Row>[] {
  const use = (header: 'Read' | 'Write'): Column<Row> => ({
    header,
    width: '17%',
    className: `access-use access-use-${header.toLowerCase()}`,
    cell(row) {
      const [party, { name }] = pairOf(row);
      const verdict = grid.realm.authorizer.decideUse(party.client, header, name);
      return <VerdictValue verdict={verdict} idle={isLockedOut(party)} />;
    },
  });
  return [
    use('Read'),
    use('Write'),
    {
      header: 'Also',
      className: 'access-also',
      cell: (row) => <OtherGrants grid={grid} party={pairOf(row)[0]} row={pairOf(row)[1]} />,
    },
    {
      header: 'Review',
      hideHeader: true,
      className: 'access-marks',
      cell: (row) => pairOf(row)[0].user && <RowMarks subject={subjectOfCell(...pairOf(row))} />,
    },
  ];
}
