import { type InjectionOutcome, isMissed, type PodInjection, type Sidecar } from '@slipway/core/view';
import type { ReactNode } from 'react';
import { Chip } from '../../../ui/Chip.tsx';

export function ConfigChip({ sidecar: { resolved, detail } }: { sidecar: Sidecar }): ReactNode {
  if (!resolved) return <Chip tone="error">not loaded</Chip>;
  return detail.shadowedBy && <Chip tone="warning">duplicate</Chip>;
}

const OUTCOMES: Record<InjectionOutcome, string> = {
  injected: 'injected',
  'not-requested': 'no request',
  'not-found': 'not found',
  'already-injected': 'already injected',
  'ignored-namespace': 'ignored namespace',
};

export function OutcomeChip({ pod }: { pod: PodInjection }): ReactNode {
  if (pod.detail.refusals.length > 0) return <Chip tone="error">refused</Chip>;
  const tone = pod.outcome === 'injected' ? 'ok' : isMissed(pod) ? 'warning' : 'neutral';
  return <Chip tone={tone}>{OUTCOMES[pod.outcome]}</Chip>;
}
