import { groupBy } from '../../../base/collections.ts';
import { memoize } from '../../../base/memo.ts';
import { code } from '../../../base/words.ts';
import { type Resolved, refOf } from '../../../model/item.ts';
import type { Finding } from '../../../model/problem.ts';
import { suggestion } from '../../../model/rule.ts';
import { buildSubject } from '../../../model/subject.ts';
import { setValue } from '../../../source/edit.ts';
import type { WorkspaceIndex } from '../../../workspace/index.ts';
import type { Config } from './config.ts';
import { memberOf } from './decode.ts';
import { type Found, findConfigs } from './find.ts';
import { ignoredInherits } from './flatten.ts';
import { baseNameOf, LIST_KEYS, nextVersion } from './identity.ts';
import { type Failure, Inheritance, isMerged } from './inherit.ts';
import type { Merged } from './merge.ts';
import { MAX_SUGGESTIONS } from './parents.ts';
import { duplicateSidecar } from './rules.ts';
import type { Sidecar, SidecarDetail } from './types.ts';

type LoadResult = Pick<SidecarDetail, 'inputs' | 'chain' | 'origins' | 'failure' | 'released' | 'shadowedBy'>;

function toSidecar(config: Config, parent: string | null, resolved: Sidecar['resolved'], result: LoadResult): Sidecar {
  const { file, entry, name, version, identity, inherits } = config;
  const empty = LIST_KEYS.every((key) => config.lists[key].length === 0) && config.serviceAccountName === '';
  const detail: SidecarDetail = {
    subject: buildSubject('sidecar', identity ?? config.chainLink.label),
    ...config.chainLink,
    identity,
    extent: (entry?.field ?? config.root).fullSpan,
    configMap: entry?.configMap.name ?? null,
    inherits: inherits && { path: inherits.path, span: inherits.field.span, parent },
    link: resolved !== null && parent !== null && empty,
    ...result,
  };
  return { environment: null, file, entry: entry?.field.name ?? null, name, version, resolved, detail };
}

const loaded = memoize((merged: Merged, winner: Config | undefined): Sidecar => {
  const { config, resolved, inputs, chain, origins, released } = merged;
  const result = { inputs, chain, origins, released, failure: null, shadowedBy: winner?.chainLink ?? null };
  return toSidecar(config, chain.at(-2)?.id ?? null, resolved, result);
});

/** The failure comes as JSON, since it is worked out anew each time and the result should keep its identity. */
const failed = memoize((config: Config, parent: string | null, json: string): Sidecar => {
  const { why, source }: Pick<Failure, 'why' | 'source'> = JSON.parse(json);
  const inputs = [refOf(config.root.doc), ...(source.file === config.file ? [] : [source])];
  const { chainLink, released } = config;
  const result = { inputs, chain: [chainLink], origins: null, released, failure: why, shadowedBy: null };
  return toSidecar(config, parent, null, result);
});

/** For each identity, the config that a request gets: an entry before a file, and otherwise the last. */
function winnersOf(configs: readonly Config[]): Map<string | null, Config> {
  const winners = new Map<string | null, Config>();
  for (const config of configs) {
    if (config.entry || !winners.get(config.identity)?.entry) winners.set(config.identity, config);
  }
  return winners;
}

const duplicate = memoize((config: Config, winner: Config, version: string): Finding => {
  const field = memberOf(config.root, 'name');
  const place = winner.entry ? `the entry ${code(winner.entry.field.name)} in ${code(winner.file)}` : code(winner.file);
  const message = `${code(config.chainLink.label)} is also the name of ${place}, so no pod gets this config. Give one of them a version of its own.`;
  const better = `${config.name}:${version}`;
  const fix = suggestion(`Rename it to ${code(better)}`, setValue(field, better));
  return duplicateSidecar.at(field, message, { fixes: [fix] });
});

function checkDuplicates(all: readonly Config[], losers: ReadonlyMap<Config, Config>): Finding[] {
  if (losers.size === 0) return [];
  const families = groupBy(all, ({ name }) => name?.toLowerCase());
  return [...groupBy(losers, ([{ name }]) => name?.toLowerCase())].flatMap(([name, pairs]) => {
    const free = nextVersion(families.get(name)?.map(({ version }) => version ?? '') ?? []);
    return pairs.map(([config, winner]) => duplicate(config, winner, free));
  });
}

function checkEntries({ configs, byPath }: Found, inheritance: Inheritance): Finding[] {
  const children = configs.filter(({ entry, inherits, failure }) => entry && inherits && !failure);
  if (children.length === 0) return [];
  // An entry that inherits is incomplete itself, so it is no parent to paste from.
  const parents = configs.filter(({ entry, inherits }) => !entry || !inherits);
  const byName = groupBy(parents, ({ entry, file }) => entry?.field.name ?? baseNameOf(file));
  return children.flatMap((config, at) => {
    const { inherits } = config;
    if (!inherits) return [];
    const namesakes = byName.get(baseNameOf(inherits.path));
    const parent = byPath.get(inherits.target) ?? (namesakes?.length === 1 ? namesakes[0] : undefined);
    const state = parent && at < MAX_SUGGESTIONS && inheritance.stateOf(parent);
    return ignoredInherits(config, inherits.field, state && isMerged(state) ? state : undefined);
  });
}

/** Every sidecar config of a workspace, laid over its ancestors. */
export function resolveSidecars(index: WorkspaceIndex): Resolved<Sidecar> {
  const found = findConfigs(index);
  const inheritance = new Inheritance(found, index.files);
  const states = found.configs.map((config) => ({ config, state: inheritance.stateOf(config) }));
  const winners = winnersOf(states.filter(({ state }) => isMerged(state)).map(({ config }) => config));
  const losers = new Map<Config, Config>();
  const findings = [...found.findings, ...inheritance.findings];
  const items = states.map(({ config, state }) => {
    for (const finding of config.findings) findings.push(finding);
    if (!isMerged(state)) {
      const parent = inheritance.parentOf(config)?.id ?? null;
      return failed(config, parent, JSON.stringify({ why: state.why, source: state.source }));
    }
    for (const finding of state.findings) findings.push(finding);
    const winner = winners.get(config.identity);
    if (!winner || winner === config) return loaded(state, undefined);
    losers.set(config, winner);
    return loaded(state, winner);
  });
  return { items, findings: findings.concat(checkDuplicates(found.configs, losers), checkEntries(found, inheritance)) };
}
