/** From the older API versions to `v1`: the rewrite of the files, and the steps of a plan that go with it. */

import { groupBy } from '../../base/collections.ts';
import { code, listOf, plural } from '../../base/words.ts';
import { conversionOf, ownerOf } from '../../domains/schema/index.ts';
import { isKnownVersion } from '../../domains/schema/resource.ts';
import { versionNotServed } from '../../domains/schema/rules/objects.ts';
import { type Refusal, type Rewrite, refuse } from '../../model/output.ts';
import { STRIMZI_GROUP } from '../../model/releases/kinds.ts';
import { FIRST_WITH_V1, LAST_WITH_V1BETA2, RELEASES } from '../../model/releases/table.ts';
import type { Analysis } from '../../report/analysis.ts';
import { rewriteOf } from '../../report/transaction.ts';
import type { WorkspaceIndex } from '../../workspace/index.ts';
import type { Resource } from '../../workspace/resources.ts';
import { during, itemAt, releasesBefore, type UpgradeContext, type UpgradeItem } from './item.ts';

const MAX_BLOCKERS_SHOWN = 5;

const outdatedIn = (index: WorkspaceIndex): Resource[] =>
  index.resources.filter(({ apiVersion, version }) => apiVersion.startsWith(`${STRIMZI_GROUP}/`) && version !== 'v1');

const isConvertible = (resource: Resource): boolean =>
  resource.strimziKind !== undefined && isKnownVersion(resource, resource.strimziKind);

const kindsOf = (resources: readonly Resource[]): string[] => [...new Set(resources.map(({ kind }) => code(kind)))];

const blockersOf = (index: WorkspaceIndex, resources: readonly Resource[]): string[] => [
  ...new Set(resources.flatMap((resource) => conversionOf(index, resource).blockers)),
];

function byHand(blockers: readonly string[]): string {
  const more = blockers.length > MAX_BLOCKERS_SHOWN ? [`There are ${blockers.length - MAX_BLOCKERS_SHOWN} more.`] : [];
  return ['Some changes must be made by hand.', ...blockers.slice(0, MAX_BLOCKERS_SHOWN), ...more].join(' ');
}

/** All of them, or none. */
function convert(analysis: Analysis, resources: readonly Resource[], notes: readonly string[]): Rewrite | Refusal {
  const blockers = blockersOf(analysis.index, resources);
  if (blockers.length > 0) return refuse(byHand(blockers));
  const conversions = resources.map((resource) => conversionOf(analysis.index, resource));
  return rewriteOf(
    analysis,
    conversions.flatMap(({ edits = [] }) => edits),
    {
      title: `Convert ${plural(resources.length, 'resource')} to v1`,
      notes: [...new Set(conversions.flatMap((conversion) => conversion.notes)), ...notes],
    },
  );
}

/** Converts each cluster that can be converted, with its pools, users and topics, and says why the others are left. */
export function convertToV1(analysis: Analysis): Rewrite | Refusal {
  const { index } = analysis;
  const outdated = outdatedIn(index);
  const ours = outdated.filter(isConvertible);
  if (ours.length === 0)
    return refuse(
      'No Kafka, KafkaNodePool, KafkaUser or KafkaTopic here is `v1beta2`, so there is nothing to convert.',
    );
  const clusters = [...groupBy(ours, (resource) => ownerOf(index, resource)).values()];
  const ready = new Set(clusters.filter((resources) => blockersOf(index, resources).length === 0).flat());
  const blocked = ours.filter((resource) => !ready.has(resource));
  const others = kindsOf(outdated.filter((resource) => !isConvertible(resource)));
  const notes = [
    blocked.length > 0 && `It leaves out ${plural(blocked.length, 'resource')}. ${byHand(blockersOf(index, blocked))}`,
    others.length > 0 && `Slipway does not convert ${listOf(others, 'or')}, which must become \`v1\` too.`,
    `Apply it while the operator is on ${FIRST_WITH_V1.id} to ${LAST_WITH_V1BETA2.id}. Before you go further, run Strimzi's \`v1-api-conversion\` tool, which also converts what the cluster has stored.`,
  ].filter((note) => note !== false);
  return convert(analysis, ready.size > 0 ? [...ready] : ours, notes);
}

export function v1Items(context: UpgradeContext): UpgradeItem[] {
  const { analysis, model, from, to } = context;
  const at = RELEASES[LAST_WITH_V1BETA2.order + 1];
  if (!at || from.order >= at.order || to.order < at.order) return [];
  const timing = during(releasesBefore(context, at).filter(({ apiVersions }) => apiVersions.includes('v1')));
  const outdated = outdatedIn(analysis.index);
  const isOwn = (resource: Resource): boolean =>
    isConvertible(resource) && ownerOf(analysis.index, resource) === model.facts.kafka;
  const own = outdated.filter(isOwn);
  const others = outdated.filter((resource) => !isOwn(resource));
  const about = ([first, ...rest]: Resource[]): Pick<UpgradeItem, 'span' | 'others'> => ({
    span: first?.root.get('apiVersion').span ?? null,
    others: rest.length,
  });
  const items = [
    own.length > 0 && {
      code: versionNotServed.code,
      message: `Strimzi ${at.id} serves only \`v1\`, so the API server refuses every older version.`,
      ...about(own),
      fix: convert(analysis, own, []),
    },
    others.length > 0 && {
      code: 'convert-other-resources',
      message: `Other resources here must become \`v1\` too: ${listOf(kindsOf(others))}. Another cluster has a plan of its own. For the rest, run \`v1-api-conversion.sh convert-file --file FILE --in-place\`.`,
      ...about(others),
    },
    {
      code: 'convert-stored-resources',
      message: `Converting the files is not enough. The API server refuses the CRDs of ${at.id} while \`v1beta2\` is among their stored versions. Use Strimzi’s conversion tool, once for the whole Kubernetes cluster:`,
      steps: ['`v1-api-conversion.sh convert-resource --all-namespaces`', '`v1-api-conversion.sh crd-upgrade`'],
    },
  ];
  return items.filter((item) => item !== false).map((item) => itemAt(at, { ...item, ...timing }));
}
