/** Gives each cluster, Secret and topic the errors, from any domain, that keep it from being made. */

import { flatMap, groupBy } from '../base/collections.ts';
import { memoize } from '../base/memo.ts';
import { type ClusterModel, clusterModels, resolveClusters } from '../domains/kafka/cluster/resolve.ts';
import type { Blocker, Cluster } from '../domains/kafka/cluster/types.ts';
import { resolveSecrets } from '../domains/secrets/index.ts';
import type { UserSecret } from '../domains/secrets/types.ts';
import type { Topics } from '../domains/topics/index.ts';
import type { Topic } from '../domains/topics/types.ts';
import type { Resolved } from '../model/item.ts';
import type { Finding } from '../model/problem.ts';
import type { DocumentRef, Span } from '../source/span.ts';
import type { WorkspaceIndex } from '../workspace/index.ts';
import type { Resource } from '../workspace/resources.ts';
import { isReported } from './problems.ts';

const keyOf = ({ file, doc }: DocumentRef): string => `${doc} ${file}`;

/** kubectl or the API server turns the resource away, whichever rule says so. */
const refusesResource = ({ area }: Finding): boolean => area === 'schema' || area === 'yaml';

/** A `List` holds several resources in one document. */
function liesIn({ doc, root: { node } }: Resource, { span }: Finding): boolean {
  if (!span || !node || node === doc.root || (node.kind === 'map' && node.synthetic)) return true;
  return span.start >= node.start && span.start < node.end;
}

const toBlocker = ({ code, message, span }: Finding): Blocker => ({ code, reason: message, span });

const withBlockers = memoize((cluster: Cluster, findings: readonly Finding[]): Cluster => {
  const isPartial = ({ blocks }: Finding): boolean => blocks === 'entity-operator';
  const blockedBy = findings.filter((finding) => !isPartial(finding)).map(toBlocker);
  if (blockedBy.length === 0 && cluster.kraft.released === 'refused')
    blockedBy.push({ code: null, ...cluster.detail.kraft.released });
  const entityOperatorBlockedBy = [...blockedBy, ...findings.filter(isPartial).map(toBlocker)];
  if (entityOperatorBlockedBy.length === 0) return cluster;
  return { ...cluster, detail: { ...cluster.detail, blockedBy, entityOperatorBlockedBy } };
});

function blockingOf({ facts, pools }: ClusterModel, byDocument: ReadonlyMap<string, readonly Finding[]>): Finding[] {
  const own = [facts.kafka, ...pools.map((pool) => pool.resource)];
  const within = (resource: Resource): Finding[] =>
    (byDocument.get(keyOf(resource.doc)) ?? []).filter((finding) => liesIn(resource, finding));
  const found = [...(facts.operator ? within(facts.operator.resource) : []), ...flatMap(own, within)];
  // Namesakes that share a pool or an operator each report its fault.
  return [...new Map(found.map((finding) => [`${finding.span?.start} ${finding.message}`, finding])).values()];
}

/** `earlier` holds what the checks that add no section have found. */
export function resolveBlockedClusters(index: WorkspaceIndex, earlier: readonly Finding[]): Resolved<Cluster> {
  const { findings } = resolveClusters(index);
  const errors = [...earlier, ...findings].filter(
    (one) =>
      one.severity === 'error' &&
      (one.blocks ? one.blocks !== 'user' : refusesResource(one)) &&
      isReported(one, index.files),
  );
  const byDocument = groupBy(errors, ({ span }) => (span ? keyOf(span) : ''));
  const items = clusterModels(index).map((model) => withBlockers(model.cluster, blockingOf(model, byDocument)));
  return { items, findings };
}

/** The blocker comes as plain values, so that an edit to a blocked Kafka leaves its Secrets as they are. */
const blockedSecret = memoize(
  (secret: UserSecret, by: 'user' | 'operator', reason: string, span: Span | null): UserSecret => ({
    ...secret,
    detail: { ...secret.detail, blockedBy: { by, reason, span } },
  }),
);

/** `clusters` are in the order of the Kafkas, with their blockers. */
export function resolveBlockedSecrets(
  index: WorkspaceIndex,
  clusters: readonly Cluster[],
  earlier: readonly Finding[],
): Resolved<UserSecret> {
  const { items, findings, users, operators, kafkas } = resolveSecrets(index);
  const errors = [...earlier, ...findings].filter(
    (one) =>
      one.severity === 'error' && (one.blocks === 'user' || refusesResource(one)) && isReported(one, index.files),
  );
  const byDocument = groupBy(errors, ({ span }) => (span ? keyOf(span) : ''));
  const firstIn = (resource: Resource): Finding | undefined =>
    byDocument.get(keyOf(resource.doc))?.find((finding) => liesIn(resource, finding));
  const clusterOf = new Map(index.kafkas.map((kafka, at) => [kafka, clusters[at]?.detail]));
  const ofOperator = new Map(
    [...new Set(operators)].map((one) => [one, one?.runs ? firstIn(one.resource) : undefined]),
  );
  const blocked = items.map((secret, at) => {
    const [user, operator, kafka] = [users[at], operators[at], kafkas[at]];
    const own = user && firstIn(user.resource);
    if (own) return blockedSecret(secret, 'user', own.message, own.span);
    const cluster = kafka && operator?.runs ? clusterOf.get(kafka) : undefined;
    const [blocker] = (operator?.section ? cluster?.entityOperatorBlockedBy : cluster?.blockedBy) ?? [];
    const reason = blocker?.reason ?? ofOperator.get(operator)?.message;
    return reason === undefined ? secret : blockedSecret(secret, 'operator', reason, null);
  });
  return { items: blocked, findings };
}

const refusedTopic = memoize(
  (topic: Topic, reason: string, span: Span | null): Topic => ({
    ...topic,
    detail: { ...topic.detail, state: { value: 'refused', reason, span } },
  }),
);

/** `clusters` are in the order of the Kafkas, with their blockers. */
export function withTopicBlockers(
  index: WorkspaceIndex,
  { items, findings, declared, operators, kafkas }: Topics,
  clusters: readonly Cluster[],
  earlier: readonly Finding[],
): Resolved<Topic> {
  const errors = [...earlier.filter(refusesResource), ...findings].filter(
    (one) => one.severity === 'error' && isReported(one, index.files),
  );
  const byDocument = groupBy(errors, ({ span }) => (span ? keyOf(span) : ''));
  const firstIn = (resource: Resource | undefined): Finding | undefined =>
    resource && byDocument.get(keyOf(resource.doc))?.find((finding) => liesIn(resource, finding));
  const clusterOf = new Map(index.kafkas.map((kafka, at) => [kafka, clusters[at]?.detail]));
  const ofOperator = new Map([...new Set(operators)].map((one) => [one, firstIn(one?.resource)]));
  const blocked = items.map((topic, at) => {
    const own = errors.length > 0 ? firstIn(declared[at]?.resource) : undefined;
    if (own) return refusedTopic(topic, own.message, own.span);
    if (topic.detail.state.value !== 'served') return topic;
    const [operator, kafka] = [operators[at], kafkas[at]];
    const cluster = kafka && clusterOf.get(kafka);
    const [blocker] = (operator?.section ? cluster?.entityOperatorBlockedBy : cluster?.blockedBy) ?? [];
    const reason = blocker?.reason ?? ofOperator.get(operator)?.message;
    return reason === undefined ? topic : refusedTopic(topic, reason, null);
  });
  return { items: blocked, findings };
}
