import { type Cluster, groupBy, ID_SOURCES, LIMITS, rangesOf } from '@slipway/core/view';
import { type ReactNode, useMemo, useState } from 'react';
import { setSettings, useWorkspace } from '../../../session/workspace.ts';
import { Button } from '../../../ui/Button.tsx';
import { Chip } from '../../../ui/Chip.tsx';
import { TextField } from '../../../ui/Field.tsx';
import { useStale } from '../../../ui/stale.ts';
import { Derived } from '../../../widgets/Derived.tsx';
import { parseNodeIds } from '../../settings/nodeIds.ts';
import { startJob } from './jobs.ts';

function PreviewIds({ shown }: { shown: string }): ReactNode {
  const chosen = useWorkspace((state) => state.settings.previewNodeIds);
  const [typed, setTyped] = useState<string | null>(null);
  const change = (text: string): void => {
    setTyped(text);
    const ids = parseNodeIds(text);
    if (ids) setSettings({ previewNodeIds: ids.length > 0 ? ids : undefined });
  };
  const error =
    typed !== null && !parseNodeIds(typed) ? `Give up to ${LIMITS.nodesPerCluster} IDs, such as 0-2, 12.` : null;
  return (
    <TextField
      inline
      mono
      label="Preview IDs"
      size={12}
      value={typed ?? chosen?.join(', ') ?? ''}
      placeholder={shown}
      error={error}
      onChange={change}
      onBlur={() => setTyped(null)}
    />
  );
}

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
      {detail.pools.length === 0 && <PreviewIds shown={groups[0]?.ids ?? ''} />}
      {groups.some(({ first }) => first?.idSource === 'predicted') && (
        <Button variant="link" disabled={stale} onClick={() => startJob({ kind: 'pin' })}>
          Pin IDs
        </Button>
      )}
    </div>
  );
}
