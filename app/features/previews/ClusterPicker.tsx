import { type Cluster, itemKey } from '@slipway/core/view';
import type { ReactNode } from 'react';
import { Picker } from '../../widgets/Picker.tsx';
import { RowBadge } from '../../widgets/review/RowBadge.tsx';
import { Stale } from '../../widgets/Stale.tsx';
import { chooseCluster, useChosenCluster } from './chosenCluster.ts';

export interface ClusterPickerProps {
  clusters: readonly Cluster[];
  /** Shown at the end of a cluster's line in the list. */
  badge: (cluster: Cluster) => ReactNode;
  children: (cluster: Cluster) => ReactNode;
}

/** The list of clusters that the Listeners and KRaft previews share. */
export function ClusterPicker({ clusters, badge, children }: ClusterPickerProps): ReactNode {
  return (
    <Picker
      label="Clusters"
      items={clusters}
      itemKey={itemKey}
      selected={useChosenCluster()}
      onSelect={chooseCluster}
      searchText={({ name, namespace, file }) => `${namespace}/${name} ${file}`}
      documentOf={({ detail }) => detail.span}
      subjectOf={({ detail }) => detail.subject}
      row={(cluster) => (
        <>
          <span className="mono truncate">{cluster.name}</span>
          <span className="caption truncate grow">{cluster.file}</span>
          <RowBadge subject={cluster.detail.subject} />
          {badge(cluster)}
        </>
      )}
    >
      {(cluster) => <Stale span={cluster.detail.stale}>{children(cluster)}</Stale>}
    </Picker>
  );
}
