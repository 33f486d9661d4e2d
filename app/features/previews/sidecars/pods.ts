import type { PodInjection } from '@slipway/core/view';

export const podTitle = ({ namespace, name }: PodInjection): string => `${namespace}/${name || '(no name)'}`;

export const podSearchText = (pod: PodInjection): string =>
  `${podTitle(pod)} ${pod.kind} ${pod.detail.refusals.length > 0 ? 'refused' : pod.outcome} ${pod.detail.request?.identity ?? ''} ${pod.file}`;
