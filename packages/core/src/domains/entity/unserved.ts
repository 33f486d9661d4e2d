/** Why no operator in the files takes a user or a topic. */
import { groupBy } from '../../base/collections.ts';
import { nearest } from '../../base/nearest.ts';
import { hasPlaceholder } from '../../source/placeholders.ts';
import type { Membership } from '../../workspace/membership.ts';
import type { EntityOperator } from './operators.ts';
import type { Member } from './serving.ts';

/** Past this many clusters in one namespace, no nearest name is looked for. */
const MAX_NAMES = 100;
const MAX_FIXES = 3;

/** `clusters` are a few of the Kafkas whose operators watch its namespace. */
export type Cause =
  | { readonly kind: 'no-label'; readonly clusters: readonly string[] }
  | { readonly kind: 'no-such-kafka'; readonly clusters: readonly string[]; readonly meant: string | undefined }
  /** `placed`: both name their namespace. */
  | { readonly kind: 'unwatched'; readonly watched: string; readonly placed: boolean };

/** Leaves out the members about which the files show nothing. */
export function explainUnserved<One extends Member>(
  members: readonly One[],
  operators: readonly EntityOperator[],
  membership: Membership,
): [One, Cause][] {
  if (members.length === 0) return [];
  const inKafkas = operators.filter(({ section, resource }) => section && !resource.fragment);
  const byKafka = new Map(inKafkas.map((operator) => [operator.resource, operator]));
  const byNamespace = groupBy(inKafkas, ({ watches }) => watches);
  return [...groupBy(members, ({ routing }) => routing).values()].flatMap((group): [One, Cause][] => {
    const all = (cause: Cause): [One, Cause][] => group.map((member) => [member, cause]);
    const { namespace = '', cluster } = group[0]?.resource ?? {};
    const near = byNamespace.get(namespace)?.slice(0, MAX_NAMES) ?? [];
    const names = [...new Set(near.map(({ resource }) => resource.name))];
    const clusters = names.slice(0, MAX_FIXES);
    if (!cluster) return all({ kind: 'no-label', clusters });
    if (hasPlaceholder(cluster) || hasPlaceholder(namespace)) return [];
    const namesakes = membership.named(cluster);
    if (namesakes.length === 0) return all({ kind: 'no-such-kafka', clusters, meant: nearest(cluster, names) });
    return group.flatMap((member): [One, Cause][] => {
      const kafka = membership.pick(namesakes, member.resource);
      const operator = kafka && byKafka.get(kafka);
      if (!operator?.watches) return [];
      const placed = [member.resource, operator.resource].every(({ root }) => root.get('metadata', 'namespace').exists);
      return [[member, { kind: 'unwatched', watched: operator.watches, placed }]];
    });
  });
}
