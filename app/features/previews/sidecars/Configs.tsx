import { plural, podsByConfig, type Sidecar, sidecarFamilies } from '@slipway/core/view';
import { type ReactNode, useMemo } from 'react';
import { Chip } from '../../../ui/Chip.tsx';
import { classes } from '../../../ui/classes.ts';
import { Picker } from '../../../widgets/Picker.tsx';
import { RowBadge } from '../../../widgets/review/RowBadge.tsx';
import { Stale } from '../../../widgets/Stale.tsx';
import type { PreviewProps } from '../types.ts';
import { ConfigDetail } from './ConfigDetail.tsx';
import { ConfigChip } from './chips.tsx';
import { showConfig, useSidecarView } from './store.ts';

const idOf = ({ detail }: Sidecar): string => detail.id;
const documentOf = ({ detail }: Sidecar) => detail.span;
const searchText = ({ file, entry, detail }: Sidecar): string =>
  [detail.label, file, entry, detail.failure ? 'not loaded' : '', detail.shadowedBy ? 'duplicate' : ''].join(' ');

interface RowProps {
  sidecar: Sidecar;
  opensFamily: boolean;
  workloads: number;
}

function ConfigRow({ sidecar, opensFamily, workloads }: RowProps): ReactNode {
  const { name, version, detail } = sidecar;
  const parent = detail.chain.at(-2)?.label;
  return (
    <>
      <span className={classes('mono truncate', opensFamily ? 'family-first' : 'muted')}>{name ?? detail.label}</span>{' '}
      {version !== null && <Chip>{version}</Chip>}
      {detail.link && <span className="caption truncate">→ {parent?.replace(`${name}:`, '')}</span>}
      <ConfigChip sidecar={sidecar} />
      <RowBadge subject={detail.subject} />
      {workloads > 0 && <span className="caption push">{plural(workloads, 'workload')}</span>}
    </>
  );
}

/** Every config, grouped by name with the newest version first, and the chosen one in full. */
export function Configs({ report }: PreviewProps): ReactNode {
  const selected = useSidecarView((state) => state.config);
  const families = useMemo(() => sidecarFamilies(report.sidecars), [report.sidecars]);
  const ordered = useMemo(() => families.flatMap(({ versions }) => versions), [families]);
  const firsts = useMemo(() => new Set(families.map(({ versions }) => versions[0])), [families]);
  const askers = useMemo(() => podsByConfig(report.pods), [report.pods]);
  return (
    <Picker
      label="Sidecar configs"
      items={ordered}
      itemKey={idOf}
      searchText={searchText}
      documentOf={documentOf}
      subjectOf={({ detail }) => detail.subject}
      selected={selected}
      onSelect={showConfig}
      row={(sidecar) => (
        <ConfigRow
          sidecar={sidecar}
          opensFamily={firsts.has(sidecar)}
          workloads={askers.get(idOf(sidecar))?.length ?? 0}
        />
      )}
    >
      {(sidecar) => (
        <Stale span={sidecar.detail.stale}>
          <ConfigDetail sidecar={sidecar} report={report} askers={askers} />
        </Stale>
      )}
    </Picker>
  );
}
