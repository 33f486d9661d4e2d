/** The gallery. Each example's files are in the folder that its ID names. */
import type { Settings } from '@slipway/core/view';
import { STARTER } from './starter.ts';

export interface Example {
  id: string;
  title: string;
  summary: string;
  /** The preview that shows it best. */
  preview: string;
  kind: 'feature' | 'mistake';
  files: Record<string, string>;
  settings?: Settings;
  /** Where it opens, if not on its first file and environment. */
  start?: { file: string; environment: string };
}

const TEXTS = import.meta.glob<string>('./*/**/*.yaml', { query: '?raw', import: 'default', eager: true });

function example(id: string, preview: string, kind: Example['kind'], title: string, summary: string): Example {
  const folder = `./${id}/`;
  const own = Object.entries(TEXTS).filter(([path]) => path.startsWith(folder));
  const files = Object.fromEntries(own.map(([path, text]) => [path.slice(folder.length), text]));
  return { id, title, summary, preview, kind, files };
}

export const EXAMPLES: Example[] = [
  example(
    'gateway-tls',
    'listeners',
    'feature',
    'A cluster behind a Gateway',
    'One port, and a host for each broker from a template.',
  ),
  example(
    'listener-types',
    'listeners',
    'feature',
    'All seven listener types',
    'What each type advertises, and what only a running cluster knows.',
  ),
  {
    ...example(
      'overlays',
      'listeners',
      'feature',
      'Kustomize overlays',
      'One base, and a prod that patches its size and its hosts.',
    ),
    start: { file: 'prod/kustomization.yaml', environment: 'prod' },
  },
  {
    ...example(
      'chart',
      'listeners',
      'feature',
      'A Helm chart',
      'Two values files, with each host and port traced to its line.',
    ),
    start: { file: 'values-prod.yaml', environment: 'values-prod.yaml' },
  },
  example(
    'glued-port',
    'listeners',
    'mistake',
    'Digits glued to the node ID',
    '`900{nodeId}` works until the cluster has a broker 10.',
  ),
  example(
    'outgrown-list',
    'listeners',
    'mistake',
    'A broker list that was outgrown',
    'Two new brokers have no advertised host.',
  ),
  example(
    'kraft-cluster',
    'kraft',
    'feature',
    'KRaft on Strimzi 0.45',
    'Two annotations and a controller pool, ready for the upgrade planner.',
  ),
  example(
    'both-modes',
    'kraft',
    'feature',
    'One operator, both modes',
    'On 0.38 the gate and the annotation decide: one cluster runs KRaft, and one ZooKeeper.',
  ),
  example(
    'retired-gate',
    'kraft',
    'mistake',
    'A retired feature gate',
    'Gates left over from 0.39 stop the upgraded operator.',
  ),
  example(
    'label-pattern',
    'labels',
    'feature',
    'Keep tracking labels off a Secret',
    'A pattern drops the labels that a GitOps tool put on the user.',
  ),
  example(
    'pruned-secret',
    'labels',
    'mistake',
    'Argo CD prunes the Secret anyway',
    'Released operators add the `instance` label after they have filtered.',
  ),
  example(
    'sidecar-versions',
    'sidecars',
    'feature',
    'Versions of a sidecar',
    'A base, two heirs, and a `latest` that points at one of them.',
  ),
  example(
    'missing-latest',
    'sidecars',
    'mistake',
    'A request with no version',
    'It asks for `latest`, and no config has that version.',
  ),
  example(
    'who-reads-what',
    'access',
    'feature',
    'Who can read or write each topic',
    'A producer, a reader by prefix with one deny, and a super user.',
  ),
  example(
    'missed-acls',
    'access',
    'mistake',
    'Ready users that can do nothing',
    'One ACL has the wrong name for its topic. The other user has no listener and no group.',
  ),
  STARTER,
];
