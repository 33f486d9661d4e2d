import { addTo } from '../../../base/collections.ts';
import { memoize } from '../../../base/memo.ts';
import { refOf } from '../../../model/item.ts';
import type { Finding } from '../../../model/problem.ts';
import type { Field } from '../../../source/field.ts';
import type { DocumentRef, Why } from '../../../source/span.ts';
import type { Config, Item } from './config.ts';
import { memberOf } from './decode.ts';
import { byList, LIST_KEYS } from './identity.ts';
import { checkHostFlags, checkReplacement, repeatedInChild } from './merge-checks.ts';
import type { ChainLink, ListKey, Origin, Origins, ResolvedSidecar } from './types.ts';

/** A config laid over its ancestors. Lists that it leaves alone are shared with its parent. */
export interface Merged {
  readonly config: Config;
  /** The top of its chain. */
  readonly root: Config;
  readonly resolved: ResolvedSidecar;
  readonly origins: Origins;
  readonly chain: readonly ChainLink[];
  readonly inputs: readonly DocumentRef[];
  /** How many items it holds in all. */
  readonly size: number;
  readonly released: Why | null;
  readonly findings: readonly Finding[];
}

interface List {
  readonly values: object[];
  readonly origins: readonly Origin[];
}

function originOf({ field, name, defect }: Item, replaces: Origin | undefined): Origin {
  return { name, span: field.fullSpan, replaces: replaces?.span ?? null, defect };
}

function settingOrigin(field: Field, name: string, replaces: Origin | null | undefined): Origin {
  return { name, span: field.fullSpan, replaces: replaces?.span ?? null, defect: null };
}

function append(inherited: List, items: readonly Item[]): List {
  return {
    values: inherited.values.concat(items.map(({ value }) => value)),
    origins: inherited.origins.concat(items.map((item) => originOf(item, undefined))),
  };
}

/** Each item replaces, whole and in place, every item so far that has its name, or else is appended. */
function overlay(key: ListKey, inherited: List, items: readonly Item[], findings: Finding[]): List {
  const last = new Map<string, Item>();
  for (const item of items) {
    const earlier = last.get(item.name);
    if (earlier) findings.push(repeatedInChild(key, earlier));
    last.set(item.name, item);
  }
  const places = new Map<string, number[]>();
  inherited.origins.forEach(({ name }, at) => {
    if (last.has(name)) addTo(places, name, at);
  });
  const [values, origins] = [[...inherited.values], [...inherited.origins]];
  for (const item of last.values()) {
    const taken = places.get(item.name) ?? [];
    const replaced = taken.map((at) => inherited.values[at] ?? {});
    const finding = checkReplacement(key, item, replaced, inherited.origins[taken[0] ?? -1]);
    if (finding) findings.push(finding);
    for (const at of taken.length > 0 ? taken : [values.length]) {
      values[at] = item.value;
      origins[at] = originOf(item, inherited.origins[at]);
    }
  }
  return { values, origins };
}

export function merge(config: Config, parent: Merged | null): Merged {
  const findings = parent ? checkHostFlags(config, parent) : [];
  const lists = byList((key): List => {
    const inherited = { values: parent?.resolved[key] ?? [], origins: parent?.origins[key] ?? [] };
    const items = config.lists[key];
    if (items.length === 0) return inherited;
    return parent && key !== 'hostAliases' ? overlay(key, inherited, items, findings) : append(inherited, items);
  });
  const root = parent?.root ?? config;
  const flagOrigin = (key: 'hostNetwork' | 'hostPID'): Origin | null => {
    if (parent) return parent.origins[key];
    const field = memberOf(config.root, key);
    return field.bool ? settingOrigin(field, key, null) : null;
  };
  const account = parent?.origins.serviceAccountName ?? null;
  const origins: Origins = {
    hostNetwork: flagOrigin('hostNetwork'),
    hostPID: flagOrigin('hostPID'),
    serviceAccountName: config.serviceAccountName
      ? settingOrigin(memberOf(config.root, 'serviceAccountName'), 'serviceAccountName', account)
      : account,
    ...byList((key) => lists[key].origins),
  };
  return {
    config,
    root,
    resolved: {
      ...byList((key) => lists[key].values),
      hostNetwork: origins.hostNetwork !== null,
      hostPID: origins.hostPID !== null,
      serviceAccountName: config.serviceAccountName || (parent?.resolved.serviceAccountName ?? ''),
    },
    origins,
    chain: [...(parent?.chain ?? []), config.chainLink],
    inputs: [refOf(config.root.doc), ...(parent?.inputs ?? [])],
    size: LIST_KEYS.reduce((sum, key) => sum + lists[key].values.length, 0),
    released: config.released ?? parent?.released ?? null,
    findings,
  };
}

export const cachedMerge = memoize(merge);

/** The fields of a config that needs no parent, without those that are empty. */
export function flatFields(resolved: ResolvedSidecar): Partial<ResolvedSidecar> {
  const set = Object.entries(resolved).filter(([, value]) => (Array.isArray(value) ? value.length > 0 : value));
  return Object.fromEntries(set);
}
