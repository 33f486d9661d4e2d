import { LIMITS } from '../base/limits.ts';
import { isDnsLabel, isDnsSubdomain, MAX_NODE_ID } from '../base/names.ts';
import { code } from '../base/words.ts';
import type { Finding } from '../model/problem.ts';
import { findRelease, NEWEST, RELEASES, type Release } from '../model/releases/table.ts';
import { defineRule } from '../model/rule.ts';
import { SETTING_LABELS } from '../model/setting-input.ts';
import type { Settings } from '../model/workspace.ts';
import type { OperatorInstall } from '../render/environments/types.ts';
import type { Variables } from '../source/placeholders.ts';

/** Settings with their defaults filled in. It keeps its identity until a setting changes. */
export interface ResolvedSettings {
  /** Undefined for `auto`. */
  readonly release: Release | undefined;
  readonly defaultRelease: Release;
  /** Where the files install the operator, other than by a Deployment that is judged with them. */
  readonly install?: OperatorInstall | undefined;
  readonly featureGates: string | undefined;
  readonly namespace: string;
  readonly dnsDomain: string;
  readonly previewNodeIds: readonly number[] | undefined;
  readonly annotationNamespace: string;
  readonly variables: Variables;
  readonly findings: readonly Finding[];
}

export const badSetting = defineRule({
  code: 'bad-setting',
  area: 'settings',
  severity: 'error',
  title: 'A setting cannot be used',
  explanation:
    'The value is not one that the setting takes, such as a release that Slipway does not know. The default is used in its place, so correct the setting before you trust the previews.',
  example: null,
});

const isNodeId = (id: unknown): boolean =>
  typeof id === 'number' && Number.isInteger(id) && id >= 0 && id <= MAX_NODE_ID;

/** `0.45.2` names the release `0.45`. */
export const releaseNamed = (text: string): Release | undefined =>
  findRelease(/^(\d+\.\d+)(?:\.\d+)?$/.exec(text)?.[1]);

/** A caller without types may give what JSON cannot hold, such as a BigInt or a cycle. */
export function toText(value: unknown): string {
  try {
    return JSON.stringify(value) ?? typeof value;
  } catch {
    return typeof value;
  }
}

export function resolveSettings(settings: Settings): ResolvedSettings {
  const findings: Finding[] = [];
  function checked<Name extends keyof Settings>(
    name: Name,
    wanted: string,
    valid: (value: unknown) => boolean,
  ): Settings[Name] | undefined {
    const value = settings[name];
    if (value === undefined || value === null || (value === '' && name !== 'featureGates')) return undefined;
    if (valid(value)) return value;
    const shown = code(typeof value === 'string' ? value : toText(value));
    const message = `The setting “${SETTING_LABELS[name]}” is ${shown}, so its default is used. Give ${wanted}.`;
    findings.push(badSetting.at(null, message, { about: name }));
    return undefined;
  }
  const text = (test: (text: string) => unknown) => (value: unknown) =>
    typeof value === 'string' && Boolean(test(value));

  const range = `a release from ${RELEASES[0]?.id} to ${NEWEST.id}`;
  const strimzi = checked(
    'strimzi',
    `\`auto\` or ${range}${typeof settings.strimzi === 'number' ? ', as a string' : ''}`,
    text((id) => id === 'auto' || releaseNamed(id)),
  );
  const ids = checked(
    'previewNodeIds',
    `up to ${LIMITS.nodesPerCluster} whole numbers from 0 to ${MAX_NODE_ID}`,
    (value) => Array.isArray(value) && value.length <= LIMITS.nodesPerCluster && [...value].every(isNodeId),
  );
  const variables = checked(
    'variables',
    'a text for each name',
    (value) => typeof value === 'object' && Object.values(value ?? {}).every((item) => typeof item === 'string'),
  );
  return {
    release: releaseNamed(strimzi ?? ''),
    defaultRelease: releaseNamed(checked('defaultRelease', range, text(releaseNamed)) ?? '') ?? NEWEST,
    featureGates: checked('featureGates', 'a text such as `+UseKRaft`', (value) => typeof value === 'string'),
    namespace: checked('namespace', 'a name such as `kafka`', text(isDnsLabel)) ?? 'default',
    dnsDomain:
      checked(
        'dnsDomain',
        'a domain such as `cluster.local`',
        text((domain) => isDnsSubdomain(domain.replace(/\.$/, ''))),
      ) ?? 'cluster.local',
    previewNodeIds: ids?.length ? [...new Set(ids)].sort((a, b) => a - b) : undefined,
    annotationNamespace:
      checked(
        'annotationNamespace',
        'a domain such as `injector.tumblr.com`',
        text((name) => isDnsSubdomain(name.toLowerCase())),
      ) ?? 'injector.tumblr.com',
    variables: new Map(Object.entries(variables ?? {}).filter(([, value]) => value !== '')),
    findings,
  };
}
