import { agree, brokersNamed, code } from '../../base/words.ts';
import { rowSubject } from '../../model/subject.ts';
import type { Target } from './links.ts';
import type { ListenerContext } from './listener-context.ts';

export const idsOf = (targets: readonly Target[]): number[] => [
  ...new Set(targets.flatMap(({ endpoint }) => endpoint.id ?? [])),
];

/** `broker 3`, `the bootstrap`, or `the bootstrap and brokers 3–5`. */
export function whoIs(targets: readonly Target[]): string {
  const ids = idsOf(targets);
  const bootstrap = targets.some(({ endpoint }) => endpoint.id === null);
  return [bootstrap && 'the bootstrap', ids.length > 0 && brokersNamed(ids)].filter(Boolean).join(' and ');
}

/** `The route of broker 3`, or `The routes of brokers 3–5`. */
export const routesOf = (targets: readonly Target[]): string =>
  `The ${agree(targets, 'route', 'routes')} of ${whoIs(targets)}`;

export const listenerNamed = ({ listener }: ListenerContext): string => `listener ${code(listener.name)}`;

/** What a finding is about. It holds the brokers, so that one more of them makes a new problem in a review. */
export const aboutOf = ({ listener }: ListenerContext, targets: readonly Target[]): string =>
  rowSubject(listener.detail.subject, whoIs(targets));
