import { readProject, resolveSettings } from '@slipway/core/engine';
import {
  code,
  type Environment,
  formatCount,
  LIMITS,
  NEWEST,
  parseNodeIds,
  RELEASES,
  type Settings,
} from '@slipway/core/view';
import type { Call, Flag } from './command.ts';
import { Failure, orNothing } from './failure.ts';

interface SettingFlag<Value> extends Flag {
  read(last: string, all: readonly string[]): Value;
}

const asGiven = (text: string): string => text;

function nodeIdsFrom(text: string): number[] {
  const ids = parseNodeIds(text);
  if (ids?.length) return ids;
  throw new Failure(
    `--preview-node-ids is ${code(text)}. Give up to ${formatCount(LIMITS.nodesPerCluster)} IDs, such as \`0,1,10-12\`.`,
  );
}

function variableFrom(text: string): [string, string] {
  const at = text.indexOf('=');
  if (at < 1) throw new Failure(`--var is ${code(text)}. Give NAME=VALUE.`);
  return [text.slice(0, at), text.slice(at + 1)];
}

function environmentsFrom(text: string): Environment[] {
  const environments = orNothing(() => JSON.parse(text) as Environment[]);
  const example = '`[{"name": "prod", "kustomize": "overlays/prod"}]`';
  if (!Array.isArray(environments))
    throw new Failure(`--environments is ${code(text)}. Give a list, such as ${example}.`);
  const [fault] = readProject({ files: {}, settings: { environments } }).findings;
  if (fault) throw new Failure(`--environments: ${fault.message}`);
  return environments;
}

/** The type makes a new setting fail to compile until it has a flag. */
const BY_SETTING: { [Name in keyof Settings]-?: SettingFlag<Settings[Name]> } = {
  environment: { name: 'environment', value: 'NAME', help: 'Only this one. Default: all', read: asGiven },
  environments: {
    name: 'environments',
    value: 'JSON',
    help: 'A list of more environments, as in .slipway.yaml',
    read: environmentsFrom,
  },
  strimzi: {
    name: 'strimzi',
    value: 'RELEASE',
    help: `auto (default), or ${RELEASES[0]?.id} to ${NEWEST.id}`,
    read: asGiven,
  },
  defaultRelease: {
    name: 'default-release',
    value: 'RELEASE',
    help: `What auto takes where the files point to no release. Default: ${NEWEST.id}`,
    read: asGiven,
  },
  featureGates: { name: 'feature-gates', value: 'GATES', help: 'As STRIMZI_FEATURE_GATES', read: asGiven },
  namespace: {
    name: 'namespace',
    value: 'NAME',
    help: 'For resources that name none. Default: default',
    read: asGiven,
  },
  dnsDomain: { name: 'dns-domain', value: 'DOMAIN', help: 'Default: cluster.local', read: asGiven },
  previewNodeIds: {
    name: 'preview-node-ids',
    value: 'IDS',
    help: 'Broker IDs where the files declare no nodes, such as 0,1,10-12',
    read: nodeIdsFrom,
  },
  annotationNamespace: {
    name: 'annotation-namespace',
    value: 'DOMAIN',
    help: "The sidecar injector's. Default: injector.tumblr.com",
    read: asGiven,
  },
  variables: {
    name: 'var',
    value: 'NAME=VALUE',
    help: 'Fills a ${NAME} or {{ NAME }} placeholder. Repeat it for each',
    read: (_, all) => Object.fromEntries(all.map(variableFrom)),
  },
};

export const SETTING_FLAGS: readonly Flag[] = Object.values(BY_SETTING);

/** The studio falls back to a default for a bad setting. Here that would hide a wrong call. */
export function settingsOf({ flags }: Call): Settings {
  const entries = Object.entries(BY_SETTING).flatMap(([setting, flag]) => {
    const all = flags.get(flag.name) ?? [];
    const last = all.at(-1);
    if (last === undefined) return [];
    const value = flag.read(last, all);
    const [refusal] = resolveSettings({ [setting]: value }).findings;
    if (refusal)
      throw new Failure(`--${flag.name} is ${code(last)}. ${/Give (?!.*Give ).*$/.exec(refusal.message) ?? ''}`);
    return [[setting, value]];
  });
  return Object.fromEntries(entries);
}
