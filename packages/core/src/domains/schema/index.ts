import { memoize } from '../../base/memo.ts';
import type { Finding } from '../../model/problem.ts';
import type { StrimziKind } from '../../model/releases/kinds.ts';
import type { Release } from '../../model/releases/table.ts';
import type { WorkspaceIndex } from '../../workspace/index.ts';
import type { Resource } from '../../workspace/resources.ts';
import { convertResource } from './convert.ts';
import { checkResource, isServed } from './resource.ts';
import { checkKind, checkVersion, noteDeprecatedVersions, type Outdated } from './versions.ts';

const NONE: readonly Resource[] = [];

export const poolsOf = (index: WorkspaceIndex, resource: Resource): readonly Resource[] =>
  resource.strimziKind === 'Kafka' ? index.membership.poolsOf(resource) : NONE;

interface Verdict {
  readonly findings: readonly Finding[];
  /** Set where its API version is served, but deprecated. */
  readonly outdated?: Outdated;
}

const verdictOf = memoize(
  (resource: Resource, kind: StrimziKind, release: Release, pools: readonly Resource[]): Verdict => {
    const findings = checkResource(resource, kind, release);
    if (!isServed(resource, kind, release))
      return { findings: findings.concat(checkVersion(resource, kind, release, pools) ?? []) };
    const deprecated = resource.version !== 'v1' && release.apiVersions.includes('v1');
    return deprecated
      ? { findings, outdated: { resource, conversion: convertResource(resource, pools) } }
      : { findings };
  },
);

/** What kubectl and the API server would say of each Kafka, KafkaNodePool and KafkaUser, under its release. */
export function checkSchema(index: WorkspaceIndex): Finding[] {
  const findings: Finding[] = [];
  const outdated: Outdated[] = [];
  for (const resource of index.resources) {
    const kind = resource.strimziKind;
    if (!kind) {
      const finding = checkKind(resource);
      if (finding) findings.push(finding);
      continue;
    }
    const verdict = verdictOf(resource, kind, index.releaseOf(resource).release, poolsOf(index, resource));
    for (const finding of verdict.findings) findings.push(finding);
    if (verdict.outdated) outdated.push(verdict.outdated);
  }
  return findings.concat(noteDeprecatedVersions(outdated));
}
