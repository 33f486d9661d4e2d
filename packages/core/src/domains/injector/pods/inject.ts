import { memoize } from '../../../base/memo.ts';
import type { Json } from '../../../source/tree.ts';
import { isRecord, keyIn, textIn, valueIn } from '../configs/decode-schema.ts';
import { HOST_FLAGS } from '../configs/identity.ts';
import type { ResolvedSidecar } from '../configs/types.ts';
import type { PodTemplate, Spec } from './template.ts';

export const CONTAINER_LISTS = ['containers', 'initContainers'] as const;

const TOKEN_PATH = '/var/run/secrets/kubernetes.io/serviceaccount';

export function listIn(holder: unknown, key: string): Json[] {
  const value = isRecord(holder) ? valueIn(holder, key) : undefined;
  return Array.isArray(value) ? value : [];
}

export function nameOf(item: unknown): string {
  const name = isRecord(item) ? valueIn(item, 'name') : undefined;
  return name === undefined || typeof name === 'object' ? '' : String(name);
}

export const mountPathOf = (mount: unknown): string => (isRecord(mount) ? textIn(mount, 'mountPath') : '');

/** The API server fills `serviceAccountName` from its older spelling before any webhook runs. */
export const accountOf = (spec: Spec): string => textIn(spec, 'serviceAccountName') || textIn(spec, 'serviceAccount');

export const hasOwnAccount = (spec: Spec): boolean => !['', 'default'].includes(accountOf(spec));

/** A list is created only to put something in it. */
function appended(holder: Spec, key: string, items: readonly object[]): Spec {
  if (items.length === 0) return holder;
  return { ...holder, [keyIn(holder, key) ?? key]: listIn(holder, key).concat(items as Json[]) };
}

function withoutToken(container: Spec): Spec {
  const mounts = listIn(container, 'volumeMounts');
  const kept = mounts.filter((mount) => mountPathOf(mount) !== TOKEN_PATH);
  return kept.length === mounts.length ? container : { ...container, volumeMounts: kept };
}

/** The pod's own containers get every item whose name they lacked as written, repeated names too. */
function extendOwn(written: Spec, config: ResolvedSidecar, newAccount: boolean): Spec {
  let container = newAccount ? withoutToken(written) : written;
  for (const key of ['env', 'volumeMounts'] as const) {
    const had = new Set(listIn(written, key).map(nameOf));
    const missing = config[key].filter((item) => !had.has(nameOf(item)));
    container = appended(container, key, missing);
  }
  return container;
}

/** The config's containers get each name once. */
function extendInjected(written: object, config: ResolvedSidecar): Spec {
  let container = written as Spec;
  for (const key of ['env', 'volumeMounts'] as const) {
    const has = new Set(listIn(written, key).map(nameOf));
    const missing = config[key].filter((item) => !has.has(nameOf(item)) && has.add(nameOf(item)));
    container = appended(container, key, missing);
  }
  return container;
}

export function addedVolumes({ spec, claims }: PodTemplate, config: ResolvedSidecar): object[] {
  const had = new Set([...listIn(spec, 'volumes').map(nameOf), ...claims]);
  return config.volumes.filter((volume) => !had.has(nameOf(volume)));
}

/** The pod spec as the injector's patch leaves it. */
export function inject(template: PodTemplate, config: ResolvedSidecar): Spec {
  let spec = { ...template.spec };
  const newAccount = config.serviceAccountName !== '' && !hasOwnAccount(spec);
  if (newAccount) spec.serviceAccountName = config.serviceAccountName;
  for (const key of CONTAINER_LISTS) {
    const own = listIn(spec, key).map((item) => (isRecord(item) ? extendOwn(item, config, newAccount) : item));
    const all = own.concat(config[key].map((container) => extendInjected(container, config)));
    if (all.length > 0) spec[key] = all;
  }
  spec = appended(spec, 'hostAliases', config.hostAliases);
  spec = appended(spec, 'volumes', addedVolumes(template, config));
  for (const key of HOST_FLAGS) if (config[key]) spec[key] = true;
  return spec;
}

/** About how many items `inject` places. */
export const injectionCost = memoize(({ spec }: PodTemplate, config: ResolvedSidecar): number => {
  const containers = CONTAINER_LISTS.reduce((sum, key) => sum + listIn(spec, key).length + config[key].length, 0);
  const each = 1 + config.env.length + config.volumeMounts.length;
  const nested = CONTAINER_LISTS.flatMap((key) => config[key]).reduce(
    (sum: number, container) =>
      sum + Object.values(container).reduce((size, value) => size + (Array.isArray(value) ? value.length : 1), 0),
    0,
  );
  return containers * each + nested + config.volumes.length + config.hostAliases.length;
});
