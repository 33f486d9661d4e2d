import type { Placeholder } from '@slipway/core/view';
import type { ReactNode } from 'react';
import { useAnalysis } from '../../session/analysis.ts';
import { setSettings, textOf, useWorkspace, withTexts } from '../../session/workspace.ts';
import { TextField } from '../../ui/Field.tsx';
import { type Column, DataTable } from '../../widgets/DataTable.tsx';
import { Derived } from '../../widgets/Derived.tsx';

function ValueField({ name }: { name: string }): ReactNode {
  const value = useWorkspace(({ settings }) => textOf(settings.variables ?? {}, name) ?? '');
  const onChange = (text: string): void => {
    const variables = withTexts(useWorkspace.getState().settings.variables ?? {}, [[name, text || undefined]]);
    setSettings({ variables: Object.keys(variables).length > 0 ? variables : undefined });
  };
  return (
    <TextField mono hideLabel label={`Value of ${name}`} placeholder="unknown" value={value} onChange={onChange} />
  );
}

const COLUMNS: Column<Placeholder>[] = [
  {
    header: 'Placeholder',
    width: '40%',
    cell: ({ name, span }) => (
      <Derived className="mono" why={{ reason: `First used in \`${span.file}\`.`, span }}>
        {name}
      </Derived>
    ),
  },
  { header: 'Uses', width: 48, className: 'muted', cell: ({ uses }) => uses },
  { header: 'Value for the preview; the files do not change', cell: ({ name }) => <ValueField name={name} /> },
];

const nameOf = ({ name }: Placeholder): string => name;

/** A value for each `${NAME}` and `{{ name }}` in the files. */
export function Placeholders(): ReactNode {
  const placeholders = useAnalysis((state) => state.report?.detail.placeholders);
  return (
    <div className="list-scroll">
      <DataTable
        label="Placeholders"
        rows={placeholders ?? []}
        columns={COLUMNS}
        rowKey={nameOf}
        searchText={nameOf}
        rowHeight={37}
      />
    </div>
  );
}
