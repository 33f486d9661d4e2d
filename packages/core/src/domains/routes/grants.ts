/** A route may lead into another namespace only where a ReferenceGrant in that namespace allows it. */
import { groupBy } from '../../base/collections.ts';
import { agree, code } from '../../base/words.ts';
import type { Finding } from '../../model/problem.ts';
import { suggestion } from '../../model/rule.ts';
import { addDocuments } from '../../source/edit.ts';
import type { Field } from '../../source/field.ts';
import type { Resource } from '../../workspace/resources.ts';
import type { Link } from './links.ts';
import { type Backend, GATEWAY_GROUP, mayShareNamespace, type RouteKind, writtenNamespace } from './read.ts';
import { missingGrant } from './rules.ts';
import { aboutOf, routesOf } from './words.ts';

/** Lets routes of one kind in the namespace `from` lead to every Service in `to`, and so to later brokers too. */
export const referenceGrant = (kind: RouteKind, from: string, to: string): object => ({
  apiVersion: `${GATEWAY_GROUP}/v1beta1`,
  kind: 'ReferenceGrant',
  metadata: { name: `${kind.toLowerCase()}s-from-${from}`, namespace: to },
  spec: { from: [{ group: GATEWAY_GROUP, kind, namespace: from }], to: [{ group: '', kind: 'Service' }] },
});

const mayBe = (field: Field, value: string | undefined): boolean => field.unknown || (field.text ?? '') === value;

function allows(grant: Resource, { route, name, namespace }: Backend): boolean {
  const spec = grant.root.get('spec');
  const isSource = (from: Field): boolean =>
    mayBe(from.get('group'), GATEWAY_GROUP) &&
    mayBe(from.get('kind'), route.kind) &&
    mayBe(from.get('namespace'), writtenNamespace(route.resource));
  const isTarget = (to: Field): boolean =>
    mayBe(to.get('group'), '') &&
    mayBe(to.get('kind'), 'Service') &&
    (!to.get('name').exists || mayBe(to.get('name'), name));
  return (
    mayShareNamespace(writtenNamespace(grant), namespace) &&
    spec.get('from').items.some(isSource) &&
    spec.get('to').items.some(isTarget)
  );
}

export const lacksGrant = (backend: Backend, grants: readonly Resource[]): boolean =>
  !mayShareNamespace(backend.namespace, writtenNamespace(backend.route.resource)) &&
  !grants.some((grant) => allows(grant, backend));

/** `links` all lead to one listener. */
export function checkGrants(links: readonly Link[], grants: readonly Resource[]): Finding[] {
  const lacking = links.filter(({ backend }) => lacksGrant(backend, grants));
  const bySource = groupBy(lacking, ({ backend: { route } }) => `${route.kind}/${route.resource.namespace}`);
  return [...bySource.values()].flatMap((same) => {
    const [first] = same;
    if (!first) return [];
    const { route, field, namespace: to = '' } = first.backend;
    const from = route.resource.namespace;
    const message = `${routesOf(same)} ${agree(same, 'leads', 'lead')} from the namespace ${code(from)} into ${code(to)}, and no ReferenceGrant in these files allows that, so connections are refused unless the cluster has one. Add one in ${code(to)} for ${route.kind}s from ${code(from)}.`;
    const edits = addDocuments(route.resource.root, [referenceGrant(route.kind, from, to)]);
    const fixes = [suggestion('Add a ReferenceGrant', edits)];
    return missingGrant.at(field.get('namespace'), message, { fixes, about: aboutOf(first.context, same) });
  });
}
