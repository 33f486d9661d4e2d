import { groupBy } from '../../base/collections.ts';
import { memoize } from '../../base/memo.ts';
import type { Finding } from '../../model/problem.ts';
import type { StrimziKind } from '../../model/releases/kinds.ts';
import type { Release } from '../../model/releases/table.ts';
import type { WorkspaceIndex } from '../../workspace/index.ts';
import type { Resource } from '../../workspace/resources.ts';
import { needsZooKeeper } from '../kafka/kraft/state.ts';
import { type Conversion, convertResource } from './convert.ts';
import { checkResource, isServed } from './resource.ts';
import { aclOperationDropped } from './rules/fields.ts';
import { checkKind, checkVersion, noteDeprecatedVersions, type Outdated } from './versions.ts';

const NONE: readonly Resource[] = [];

const poolsOf = (index: WorkspaceIndex, resource: Resource): readonly Resource[] =>
  resource.strimziKind === 'Kafka' ? index.membership.poolsOf(resource) : NONE;

export const conversionOf = (index: WorkspaceIndex, resource: Resource): Conversion =>
  convertResource(resource, poolsOf(index, resource), needsZooKeeper(index, resource));

const watchersOf = (section: string) =>
  memoize((kafkas: readonly Resource[]) =>
    groupBy(kafkas, ({ root }) => root.get('spec', 'entityOperator', section, 'watchedNamespace').text),
  );

const [userWatchers, topicWatchers] = [watchersOf('userOperator'), watchersOf('topicOperator')];

/** The Kafka that a resource is, or belongs to. A user or a topic may be in another namespace than its Kafka. */
export function ownerOf({ membership }: WorkspaceIndex, resource: Resource): Resource | undefined {
  if (resource.strimziKind === 'Kafka') return resource;
  const near = membership.kafkaOf(resource);
  if (near || resource.strimziKind === 'KafkaNodePool') return near;
  const named = membership.named(resource.cluster);
  const watchersIn = resource.strimziKind === 'KafkaTopic' ? topicWatchers : userWatchers;
  return membership.pick(watchersIn(named).get(resource.namespace) ?? named, resource);
}

interface Verdict {
  readonly findings: readonly Finding[];
  /** Set where its API version is served, but deprecated. */
  readonly outdated?: Outdated;
}

const verdictOf = memoize(
  (
    resource: Resource,
    kind: StrimziKind,
    release: Release,
    pools: readonly Resource[],
    onZooKeeper: boolean,
  ): Verdict => {
    const findings = checkResource(resource, kind, release, onZooKeeper);
    const convert = (): Conversion => convertResource(resource, pools, onZooKeeper);
    if (!isServed(resource, kind, release))
      return { findings: findings.concat(checkVersion(resource, kind, release, convert) ?? []) };
    const deprecated = resource.version !== 'v1' && release.apiVersions.includes('v1');
    return deprecated ? { findings, outdated: { resource, conversion: convert() } } : { findings };
  },
);

/** An old user is assumed to be on the one release that drops `operation`, while most that serve it take the field. */
const onAssumedRelease = memoize(
  (finding: Finding): Finding =>
    finding.code === aclOperationDropped.code
      ? { ...finding, severity: 'warning', message: `${finding.message} That release is only assumed.` }
      : finding,
);

/** What kubectl and the API server would say of each resource whose fields are known, under its release. */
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
    const { release, assumed } = index.releaseOf(resource);
    const verdict = verdictOf(resource, kind, release, poolsOf(index, resource), needsZooKeeper(index, resource));
    for (const finding of verdict.findings) findings.push(assumed ? onAssumedRelease(finding) : finding);
    if (verdict.outdated) outdated.push(verdict.outdated);
  }
  const clusters = [...groupBy(outdated, ({ resource }) => ownerOf(index, resource))];
  return findings.concat(clusters.flatMap(([kafka, own]) => noteDeprecatedVersions(own, kafka?.id ?? '')));
}
