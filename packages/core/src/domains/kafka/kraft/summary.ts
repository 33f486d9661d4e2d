import { code } from '../../../base/words.ts';
import type { DesignedMode, ReleasedMode } from './types.ts';

export const MODE_NAMES: Readonly<Record<DesignedMode | ReleasedMode, string>> = {
  kraft: 'KRaft',
  zookeeper: 'ZooKeeper',
  migration: 'Migration',
  refused: 'Refused',
  'ignore-annotation': 'Annotation ignored',
};

/** The outcome in one sentence. */
export function kraftVerdict(release: string, cluster: string, released: ReleasedMode): string {
  const name = code(cluster);
  const does = {
    kraft: `runs ${name} on KRaft`,
    zookeeper: `runs ${name} on ZooKeeper`,
    migration: `starts to migrate ${name} to KRaft`,
    refused: `refuses ${name}`,
  };
  return `Strimzi ${release} ${does[released]}.`;
}
