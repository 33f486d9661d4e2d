import { formatCount } from '../../base/limits.ts';
import { agree, code, listOf, plural } from '../../base/words.ts';
import type { Summary } from '../../model/item.ts';
import type { Sidecar } from './configs/types.ts';
import { isMissed } from './outline.ts';
import type { PodInjection } from './pods/types.ts';

function aboutConfigs(sidecars: readonly Sidecar[], broken: number): string {
  const [first] = sidecars;
  if (!first) return 'No sidecar config is open';
  if (sidecars.length === 1) return `${code(first.detail.label)} ${broken > 0 ? 'cannot be loaded' : 'loads'}`;
  const names = new Set(sidecars.map(({ name }) => name?.toLowerCase()));
  const configs = plural(sidecars.length, 'config');
  if (broken > 0) return `${formatCount(broken)} of ${configs} cannot be loaded`;
  if (names.size === sidecars.length) return `${configs} load`;
  return `${configs} of ${names.size === 1 ? code(first.name ?? '') : plural(names.size, 'sidecar')} load`;
}

export function summarizeSidecars(sidecars: readonly Sidecar[], pods: readonly PodInjection[]): Summary {
  const broken = sidecars.filter(({ resolved }) => !resolved).length;
  const refused = pods.filter(({ detail }) => detail.refusals.length > 0).length;
  const served = pods.filter(({ outcome }) => outcome === 'injected').length - refused;
  const missed = pods.filter(isMissed).length;
  const outcomes = [
    served > 0 &&
      `${served < pods.length ? `${formatCount(served)} of ` : ''}${plural(pods.length, 'workload')} ${agree(served, 'gets', 'get')} a sidecar`,
    missed > 0 && `${plural(missed, 'request brings', 'requests bring')} no sidecar`,
    refused > 0 && `${plural(refused, 'pod is', 'pods are')} refused after injection`,
  ].filter((part) => part !== false);
  const idle = pods.length > 0 && 'no workload gets a sidecar';
  const differing = sidecars.filter(({ resolved, detail }) => resolved && detail.released).length;
  const clauses = [
    aboutConfigs(sidecars, broken),
    differing > 0 && `the released injector treats ${agree(sidecars, 'it', plural(differing, 'config'))} differently`,
    outcomes.length > 0 ? listOf(outcomes) : idle,
  ].filter((clause) => clause !== false);
  return {
    tone: broken + refused > 0 ? 'error' : missed + differing > 0 ? 'warning' : sidecars.length > 0 ? 'ok' : 'info',
    sentence: `${clauses.join('; ')}.`,
  };
}
