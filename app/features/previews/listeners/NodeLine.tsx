import { type Cluster, groupBy, ID_SOURCES, rangesOf } from '@slipway/core/view';
import { type ReactNode, useMemo } from 'react';
import { Button } from '../../../ui/Button.tsx';
import { Chip } from '../../../ui/Chip.tsx';
import { useStale } from '../../../ui/stale.ts';
import { Derived } from '../../../widgets/Derived.tsx';
import { PreviewIdsField } from '../../../widgets/PreviewIdsField.tsx';
import { startJob } from './jobs.ts';

/** The cluster's node IDs, and how sure they are. */
export function NodeLine({ cluster: { nodes, detail } }: { cluster: Cluster }): ReactNode {
  const stale = useStale();
  const groups = useMemo(
    () =>
      [...groupBy(nodes, ({ roles, idSource }) => `${roles.includes('broker') ? 'Broker' : 'Controller'} ${idSource}`)]
        .sort(([a], [b]) => a.localeCompare(b))
        .map(([key, members]) => ({
          key,
          first: members[0],
          many: members.length > 1,
          ids: rangesOf(members.map((node) => node.id)),
        })),
    [nodes],
  );
  return (
    <div className="node-line">
      {groups.map(
        ({ key, first, many, ids }) =>
          first && (
            <Derived key={key} why={first.detail}>
              {key.split(' ')[0]}
              {many && 's'} <span className="mono">{ids}</span>{' '}
              <Chip tone={first.idSource === 'assumed' || first.idSource === 'predicted' ? 'assumed' : 'neutral'}>
                {ID_SOURCES[first.idSource]}
              </Chip>
            </Derived>
          ),
      )}
      {detail.pools.length === 0 && (
        <PreviewIdsField inline label="Preview IDs" size={12} placeholder={groups[0]?.ids ?? ''} />
      )}
      {groups.some(({ first }) => first?.idSource === 'predicted') && (
        <Button variant="link" disabled={stale} onClick={() => startJob({ kind: 'pin' })}>
          Pin IDs
        </Button>
      )}
    </div>
  );
}
