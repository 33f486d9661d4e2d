/** Settings as people read and type them. */
import { LIMITS } from '../base/limits.ts';
import { MAX_NODE_ID } from '../base/names.ts';
import type { Settings } from './workspace.ts';

/** What messages and the studio call each setting. The command line names its flags instead. */
export const SETTING_LABELS = {
  strimzi: 'Strimzi release',
  defaultRelease: 'Default release',
  featureGates: 'Feature gates',
  namespace: 'Namespace',
  dnsDomain: 'DNS domain',
  previewNodeIds: 'Broker IDs to preview',
  annotationNamespace: 'Injector annotation namespace',
  variables: 'Placeholders',
  environments: 'Environments',
  environment: 'Environment',
} as const satisfies Record<keyof Settings, string>;

/**
 * The IDs in a list such as `0-2, 10`, in order. It may stand in brackets, as in Strimzi's annotations. Null if any
 * part of it is no ID, or it holds more than a cluster may.
 */
export function parseNodeIds(text: string): number[] | null {
  const ids = new Set<number>();
  const list = text.trim().replace(/^\[(.*)\]$/s, '$1');
  for (const part of list
    .replace(/\s+/g, ' ')
    .replace(/ ?[-–] ?/g, '-')
    .match(/[^ ,]+/g) ?? []) {
    const [, first, last = first] = /^(\d{1,10})(?:-(\d{1,10}))?$/.exec(part) ?? [];
    const count = Number(last) - Number(first) + 1;
    if (!(count > 0) || Number(last) > MAX_NODE_ID || ids.size + count > LIMITS.nodesPerCluster) return null;
    for (let step = 0; step < count; step++) ids.add(Number(first) + step);
  }
  return [...ids].sort((a, b) => a - b);
}
