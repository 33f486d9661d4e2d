import { folderOf, joinPath } from '../../../base/paths.ts';
import type { ListKey } from './types.ts';

export const LATEST = 'latest';

/** The label by which the injector finds its ConfigMaps, unless an installation picks another. */
export const CONFIG_MAP_LABEL = { key: 'app', value: 'k8s-sidecar-injector' } as const;

/** In the order in which they are shown and generated. */
export const LIST_KEYS = ['containers', 'initContainers', 'env', 'volumes', 'volumeMounts', 'hostAliases'] as const;
export const HOST_FLAGS = ['hostNetwork', 'hostPID'] as const;
export const SETTING_KEYS = [...HOST_FLAGS, 'serviceAccountName'] as const;

export const NOUNS: Readonly<Record<ListKey, string>> = {
  containers: 'container',
  initContainers: 'init container',
  env: 'variable',
  volumes: 'volume',
  volumeMounts: 'mount',
  hostAliases: 'host alias',
};

export function byList<Value>(valueFor: (key: ListKey) => Value): Record<ListKey, Value> {
  return Object.fromEntries(LIST_KEYS.map((key) => [key, valueFor(key)])) as Record<ListKey, Value>;
}

/** The version is the last `:` field, and `latest` where there is none. */
export function splitName(text: string): { name: string; version: string } {
  const colon = text.lastIndexOf(':');
  if (colon < 0) return { name: text, version: LATEST };
  return { name: text.slice(0, colon), version: text.slice(colon + 1) || LATEST };
}

export function identityOf(text: string): string {
  const { name, version } = splitName(text.toLowerCase());
  return `${name}:${version}`;
}

export const isLatest = (version: string | null): boolean => version?.toLowerCase() === LATEST;

const naturalKey = (version: string): string =>
  version.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(20, '0'));

/** `latest` first, then from the highest down, with `v10` above `v9`. */
export function byVersion(a: string, b: string): number {
  const [left, right] = [naturalKey(a), naturalKey(b)];
  return Number(isLatest(b)) - Number(isLatest(a)) || Number(left < right) - Number(left > right);
}

/** The version after the highest numbered one: `v3` after `v2`, `1.10` after `1.9`, and `v1` if there is none. */
export function nextVersion(versions: readonly string[]): string {
  const [highest] = versions.filter((version) => /\d/.test(version)).sort(byVersion);
  const bump = (digits: string): string => String(BigInt(digits) + 1n).padStart(digits.length, '0');
  return highest?.replace(/(?<!\d)\d+(?=\D*$)/, bump) ?? 'v1';
}

export const baseNameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** The file that `inherits` leads to from `file`, and whether the way there goes upward. */
export function followInherits(file: string, inherits: string): { path: string; upward: boolean } {
  const relative = joinPath('', inherits);
  const path = joinPath(folderOf(file), relative);
  return { path: file.startsWith('/') ? `/${path}` : path, upward: relative === '..' || relative.startsWith('../') };
}

/** What `file` writes in `inherits` to reach `target`. Undefined if that would lead upward. */
export function inheritsPath(file: string, target: string): string | undefined {
  const prefix = file.slice(0, file.lastIndexOf('/') + 1);
  return target.startsWith(prefix) ? target.slice(prefix.length) : undefined;
}

/** A file name or ConfigMap key for a config: `logs:v2` gives `logs-v2.yaml`. */
export function fileNameFor(label: string): string {
  const stem = label.slice(0, 200).replace(/[^\w.]+/g, '-');
  return `${stem.replace(/^[-.]+|-$/g, '') || 'sidecar'}.yaml`;
}
