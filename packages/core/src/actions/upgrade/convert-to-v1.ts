import { code, listOf, plural } from '../../base/words.ts';
import { convertResource } from '../../domains/schema/convert.ts';
import { poolsOf } from '../../domains/schema/index.ts';
import { isKnownVersion } from '../../domains/schema/resource.ts';
import { FIRST_WITH_V1 } from '../../domains/schema/versions.ts';
import { type Refusal, type Rewrite, refuse } from '../../model/output.ts';
import { STRIMZI_GROUP } from '../../model/releases/kinds.ts';
import { LAST_WITH_V1BETA2 } from '../../model/releases/table.ts';
import type { Analysis } from '../../report/analysis.ts';
import { rewriteOf } from '../../report/transaction.ts';

/** Converts every Kafka, KafkaNodePool and KafkaUser of an older API version, or none of them. */
export function convertToV1(analysis: Analysis): Rewrite | Refusal {
  const { index } = analysis;
  const older = index.resources.filter(
    ({ apiVersion, version }) => apiVersion.startsWith(`${STRIMZI_GROUP}/`) && version !== 'v1',
  );
  const ours = older.filter((resource) => resource.strimziKind && isKnownVersion(resource, resource.strimziKind));
  if (ours.length === 0)
    return refuse('No Kafka, KafkaNodePool or KafkaUser here is `v1beta2`, so there is nothing to convert.');

  const conversions = ours.map((resource) => convertResource(resource, poolsOf(index, resource)));
  const blockers = [...new Set(conversions.flatMap((conversion) => conversion.blockers))];
  if (blockers.length > 0) {
    const more = blockers.length > 5 ? [`There are ${blockers.length - 5} more.`] : [];
    return refuse(['Some changes must be made by hand.', ...blockers.slice(0, 5), ...more].join(' '));
  }
  const converted = new Set(ours);
  const left = [...new Set(older.filter((resource) => !converted.has(resource)).map(({ kind }) => code(kind)))];
  return rewriteOf(
    analysis,
    conversions.flatMap(({ edits = [] }) => edits),
    {
      title: `Convert ${plural(ours.length, 'resource')} to v1`,
      notes: [
        ...new Set(conversions.flatMap(({ notes }) => notes)),
        ...(left.length > 0 ? [`Slipway does not convert ${listOf(left, 'or')}, which must become \`v1\` too.`] : []),
        `Apply it while the operator is on ${FIRST_WITH_V1.id} to ${LAST_WITH_V1BETA2.id}. Before you go further, run Strimzi's \`v1-api-conversion\` tool, which also converts what the cluster has stored.`,
      ],
    },
  );
}
