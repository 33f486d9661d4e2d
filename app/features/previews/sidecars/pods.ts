import type { PodInjection } from '@slipway/core/view';

/** Overlays of one repository repeat a workload, so its subject alone does not tell them apart. */
export const podKey = ({ detail: { subject, span } }: PodInjection): string => `${subject} ${span.file} ${span.doc}`;

export const podTitle = ({ namespace, name }: PodInjection): string => `${namespace}/${name || '(no name)'}`;

export const podSearchText = (pod: PodInjection): string =>
  `${podTitle(pod)} ${pod.kind} ${pod.detail.refusals.length > 0 ? 'refused' : pod.outcome} ${pod.detail.request?.identity ?? ''} ${pod.file}`;
