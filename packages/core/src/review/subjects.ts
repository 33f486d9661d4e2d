/** Subjects name the rows of previews without files or lines, so that notes and marks can find them. */

import { code } from '../base/words.ts';
import type { Sidecar } from '../domains/injector/configs/types.ts';
import type { PodInjection } from '../domains/injector/pods/types.ts';
import type { Cluster } from '../domains/kafka/cluster/types.ts';
import type { Listener } from '../domains/kafka/listeners/types.ts';
import type { UserSecret } from '../domains/secrets/types.ts';
import type { Anchor } from '../model/notes.ts';

export const clusterSubject = ({ namespace, name }: Cluster): string => `cluster:${namespace}/${name}`;

export const listenerSubject = ({ namespace, name }: Cluster, listener: Listener): string =>
  `listener:${namespace}/${name}/${listener.name}`;

export const secretSubject = ({ namespace, user }: UserSecret): string => `secret:${namespace}/${user}`;

export const sidecarSubject = ({ name, version }: Sidecar): string => `sidecar:${name}:${version}`.toLowerCase();

export const podSubject = ({ kind, namespace, name }: PodInjection): string => `pod:${kind}/${namespace}/${name}`;

export { problemSubject } from '../model/item.ts';

export interface SubjectParts {
  type: string;
  /** What follows the type, cut at each slash. */
  steps: string[];
}

export function parseSubject(subject: string): SubjectParts {
  const colon = subject.indexOf(':');
  return { type: subject.slice(0, Math.max(0, colon)), steps: subject.slice(colon + 1).split('/') };
}

/** The listener of a broker row, or the Secret of a label. Any other subject has only its type, such as `pod`. */
export function parentOf(subject: string): string {
  const { type, steps } = parseSubject(subject);
  const depth = type === 'listener' ? 3 : type === 'secret' ? 2 : steps.length;
  return steps.length > depth ? `${type}:${steps.slice(0, depth).join('/')}` : type;
}

/** A subject in words, such as "Broker 3 of listener `external` in `kafka/main`". It need not exist any more. */
export function describeSubject(subject: string): string {
  const { type, steps } = parseSubject(subject);
  const part = (from: number, to?: number): string => code(steps.slice(from, to).join('/'));
  switch (type) {
    case 'cluster':
      return `Cluster ${part(0)}`;
    case 'listener': {
      const listener = `${part(2, 3)} in ${part(0, 2)}`;
      if (steps.length <= 3) return `Listener ${listener}`;
      const row = steps.slice(3).join('/');
      return `${row === 'bootstrap' ? 'Bootstrap' : `Broker ${/^\d+$/.test(row) ? row : code(row)}`} of listener ${listener}`;
    }
    case 'secret':
      return steps.length > 2 ? `Label ${part(2)} of user ${part(0, 2)}` : `Secret of user ${part(0)}`;
    case 'sidecar':
      return `Sidecar ${part(0)}`;
    case 'pod':
      return `Workload ${part(0)}`;
    case 'problem':
      return `Problem ${code(steps[0]?.split(':')[0] ?? '')}`;
    default:
      return code(subject);
  }
}

export const describeAnchor = (anchor: Anchor): string =>
  anchor.kind === 'subject' ? describeSubject(anchor.subject) : `Line ${anchor.line} of ${code(anchor.file)}`;
