import './side-by-side.css';
import {
  cellText,
  type DifferingRow,
  NO_ROWS,
  type SideBySide,
  sideBySideCsv,
  sideBySideMarkdown,
} from '@slipway/core/review';
import { type EnvironmentSummary, plural, type Report } from '@slipway/core/view';
import { Link } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { useQueryState } from '../../session/analysis/useQuery.ts';
import { useAnalysis } from '../../session/analysis.ts';
import { closeDialog } from '../../session/dialogs.ts';
import { useShown } from '../../session/environment.ts';
import { Callout } from '../../ui/Callout.tsx';
import { CopyButton } from '../../ui/CopyButton.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { Checkbox } from '../../ui/Switch.tsx';
import { toast } from '../../ui/toastStore.ts';
import { type Column, DataTable } from '../../widgets/DataTable.tsx';
import { prepareOutgoing } from '../share/outgoing.ts';
import { splitEnvironments } from './choices.ts';

/** So many are chosen at first, the shown one among them. */
const AT_FIRST = 3;

function offeredIn(report: Report | null, given: readonly string[] | undefined): EnvironmentSummary[] {
  const [main, rest] = report ? splitEnvironments(report) : [[], []];
  return [...main, ...rest.filter(({ name }) => main.length < 2 || given?.includes(name))];
}

function firstChoice(offered: readonly EnvironmentSummary[], shown: string | null): string[] {
  const deployed = offered.filter(({ name, defaultsOnly }) => name === shown || !defaultsOnly);
  const names = (deployed.length > 1 ? deployed : offered).map(({ name }) => name);
  const chosen = names.toSorted((a, b) => Number(b === shown) - Number(a === shown)).slice(0, AT_FIRST);
  return names.filter((name) => chosen.includes(name));
}

/** A line may break after each dot of a path. */
const Path = ({ text }: { text: string }): ReactNode =>
  text.split(/(?<=\.)/).map((step, at) => (
    <span key={at}>
      {step}
      <wbr />
    </span>
  ));

function columnsOf({ environments }: SideBySide): Column<DifferingRow>[] {
  return [
    { header: 'Area', cell: ({ heading }) => heading, className: 'muted' },
    {
      header: 'What differs',
      cell: ({ subject, field }) => (
        <>
          {subject}
          {field && (
            <div className="mono muted">
              <Path text={field} />
            </div>
          )}
        </>
      ),
    },
    ...environments.map(
      ({ name, label }, at): Column<DifferingRow> => ({
        header: `Environment ${name}`,
        title: <span title={name}>{label}</span>,
        cell: ({ cells }) => {
          const cell = cells[at];
          return cell && <span className={cell.state === 'set' ? 'mono' : 'muted'}>{cellText(cell)}</span>;
        },
      }),
    ),
  ];
}

const searchText = ({ heading, subject, field, cells }: DifferingRow): string =>
  [heading, subject, field, ...cells.map(cellText)].join(' ');

function Table({ names, table }: { names: readonly string[]; table: SideBySide | undefined }): ReactNode {
  const columns = useMemo(() => (table ? columnsOf(table) : []), [table]);
  if (names.length < 2) return <p className="muted">Choose two environments or more.</p>;
  if (!table) return <p className="muted">Comparing…</p>;
  return (
    <>
      {table.caveats.length > 0 && <Callout>{table.caveats.join(' ')}</Callout>}
      {table.rows.length === 0 ? (
        <p className="muted">{NO_ROWS}</p>
      ) : (
        <div className="side-by-side" style={{ '--columns': table.environments.length } as object}>
          <DataTable
            label="Differences"
            rows={table.rows}
            columns={columns}
            rowKey={({ subject, field }) => `${subject}\n${field}`}
            searchText={searchText}
            rowHeight={46}
          />
        </div>
      )}
    </>
  );
}

async function linkTo(names: readonly string[]): Promise<string> {
  const { link } = await prepareOutgoing({}, [...names]);
  toast(
    link
      ? 'The link holds the workspace’s files, less the credentials that were found.'
      : 'These files are too large for a link. Copy the table, or use Share to send them as a file.',
    link ? {} : { tone: 'warning' },
  );
  if (!link) throw new Error('There is no link.');
  return link;
}

export default function SideBySideDialog({ of }: { of?: readonly string[] | undefined }): ReactNode {
  const report = useAnalysis((state) => state.report);
  const shown = useShown((state) => state.name);
  const offered = useMemo(() => offeredIn(report, of), [report, of]);
  const [picked, setPicked] = useState(of);
  const names = picked ?? firstChoice(offered, shown);
  const { result: table, pending } = useQueryState('sideBySide', report && names.length > 1 ? { names } : null);
  const ready = pending ? undefined : table;
  const toggle = (name: string, on: boolean): void =>
    setPicked(offered.map((one) => one.name).filter((one) => (one === name ? on : names.includes(one))));
  const footer = (
    <>
      <span className="caption grow" role="status">
        {ready ? plural(ready.rows.length, 'row differs', 'rows differ') : table && 'Comparing…'}
      </span>
      <CopyButton
        label="Markdown"
        aria-label="Copy as Markdown"
        disabled={!ready}
        text={() => (ready ? sideBySideMarkdown(ready) : '')}
      />
      <CopyButton
        label="CSV"
        aria-label="Copy as CSV"
        disabled={!ready}
        text={() => (ready ? sideBySideCsv(ready) : '')}
      />
      <CopyButton label="Copy link" icon={Link} disabled={!ready} text={() => linkTo(names)} />
    </>
  );
  return (
    <Dialog
      size="full"
      className="side-by-side-dialog"
      title="Environments side by side"
      description="What each asks of Strimzi, where they differ. A dash means that it has no such thing."
      footer={footer}
      onClose={closeDialog}
    >
      <fieldset className="side-by-side-choice" aria-label="Environments to compare">
        {offered.map(({ name, label }) => (
          <Checkbox key={name} label={label} checked={names.includes(name)} onChange={(on) => toggle(name, on)} />
        ))}
      </fieldset>
      <Table names={names} table={table} />
    </Dialog>
  );
}
