import { code, listOf } from '../../base/words.ts';
import { HOST_FLAGS, LIST_KEYS } from '../../domains/injector/configs/identity.ts';
import type { ListKey, Origin, Sidecar } from '../../domains/injector/configs/types.ts';
import { accountOf, CONTAINER_LISTS, listIn, nameOf } from '../../domains/injector/pods/inject.ts';
import type { Spec } from '../../domains/injector/pods/template.ts';
import type { PodInjection } from '../../domains/injector/pods/types.ts';
import type { Analysis } from '../../report/analysis.ts';
import { renderYaml } from '../../source/render.ts';
import type { Why } from '../../source/span.ts';

/** What one item of a config does to a pod. */
export interface InjectionEffect {
  readonly heading: string;
  readonly name: string;
  /** False where the pod keeps its own in its place. */
  readonly applied: boolean;
  readonly why: Why;
}

export interface ExplainedInjection {
  /** The pod spec, as YAML. */
  readonly before: string;
  readonly after: string;
  readonly effects: readonly InjectionEffect[];
}

const HEADINGS: Record<ListKey, string> = {
  containers: 'Containers',
  initContainers: 'Init containers',
  env: 'Variables',
  volumes: 'Volumes',
  volumeMounts: 'Mounts',
  hostAliases: 'Host aliases',
};

type Verdict = [applied: boolean, reason: string];

const namesIn = (holder: unknown, key: string): Set<string> => new Set(listIn(holder, key).map(nameOf));

/** Says for each name in one of the config's lists what becomes of it. */
function verdictsFor(key: ListKey, pod: PodInjection, config: object): (name: string) => Verdict {
  if (key === 'volumes') {
    const [before, after] = [namesIn(pod.detail.before, key), namesIn(pod.spec, key)];
    return (name) =>
      after.has(name) && !before.has(name)
        ? [true, 'is appended']
        : [false, 'is skipped, as the pod has one of that name'];
  }
  if (key !== 'env' && key !== 'volumeMounts') return () => [true, 'is appended'];
  const containers = [pod.detail.before, config]
    .flatMap((holder) => CONTAINER_LISTS.flatMap((list) => listIn(holder, list)))
    .map((container) => ({ name: nameOf(container), has: namesIn(container, key) }));
  return (name) => {
    const keepers = containers.filter(({ has }) => has.has(name)).map((container) => code(container.name));
    if (keepers.length === containers.length) return [false, 'is skipped, as every container has its own'];
    return [
      true,
      `goes to every container${keepers.length > 0 ? ` that lacks its own, so not to ${listOf(keepers, 'or')}` : ''}`,
    ];
  };
}

function effectsOf(pod: PodInjection, { resolved, detail: { origins } }: Sidecar): InjectionEffect[] {
  if (pod.outcome !== 'injected' || !resolved || !origins) return [];
  const effect = (heading: string, name: string, { span }: Origin, [applied, reason]: Verdict): InjectionEffect => ({
    heading,
    name,
    applied,
    why: { reason: `${code(name)}, from ${code(span.file)}, ${reason}.`, span },
  });
  const items = LIST_KEYS.flatMap((key) => {
    const verdictOn = verdictsFor(key, pod, resolved);
    const distinct = new Map(origins[key].map((origin) => [`${origin.span.start}:${origin.span.file}`, origin]));
    return [...distinct.values()].map((origin) => effect(HEADINGS[key], origin.name, origin, verdictOn(origin.name)));
  });
  const flags = HOST_FLAGS.flatMap((key) => (origins[key] ? effect('Host', key, origins[key], [true, 'is set']) : []));
  const [account, wanted] = [accountOf(pod.spec as Spec), resolved.serviceAccountName];
  const verdict: Verdict =
    account === wanted ? [true, "is the pod's account"] : [false, `is not set, as the pod has ${code(account)}`];
  return [
    ...items,
    ...flags,
    ...(origins.serviceAccountName ? [effect('Account', wanted, origins.serviceAccountName, verdict)] : []),
  ];
}

/** A pod before and after injection. It takes the report's items themselves, so that stale ones can be shown. */
export function explainInjection(
  _: Analysis,
  { pod, sidecar }: { pod: PodInjection; sidecar: Sidecar | null },
): ExplainedInjection {
  return {
    before: renderYaml({ spec: pod.detail.before }),
    after: renderYaml({ spec: pod.spec }),
    effects: sidecar ? effectsOf(pod, sidecar) : [],
  };
}
