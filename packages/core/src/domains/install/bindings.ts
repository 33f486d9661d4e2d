/** The role bindings that a Cluster Operator's account needs. */

import { addTo, flatMap, groupBy } from '../../base/collections.ts';
import { agree, code, listOf } from '../../base/words.ts';
import type { Finding } from '../../model/problem.ts';
import { STRIMZI_GROUP } from '../../model/releases/kinds.ts';
import { suggestion } from '../../model/rule.ts';
import { setValue } from '../../source/edit.ts';
import type { Field } from '../../source/field.ts';
import type { WorkspaceIndex } from '../../workspace/index.ts';
import { knownNamespace } from '../../workspace/nearby.ts';
import type { Operator } from '../../workspace/operator.ts';
import { findEnv, type Resource } from '../../workspace/resources.ts';
import { known } from '../routes/read.ts';
import { subjectNamespace, unboundNamespace } from './rules.ts';

const PER_NAMESPACE = [
  'strimzi-cluster-operator-namespaced',
  'strimzi-cluster-operator-watched',
  'strimzi-entity-operator',
];

const STRIMZI_ROLES: ReadonlySet<string | undefined> = new Set([
  ...PER_NAMESPACE,
  'strimzi-cluster-operator-global',
  'strimzi-cluster-operator-leader-election',
  'strimzi-kafka-broker',
  'strimzi-kafka-client',
]);

const EVERYWHERE = '*';

/** One binding, for the accounts of one name. */
interface Grant {
  readonly binding: Resource;
  readonly role: string | undefined;
  readonly subjects: readonly Field[];
}

/** By the name of the account. Undefined stands for a group, a user or a placeholder, which may be any account. */
function grantsIn(index: WorkspaceIndex): Map<string | undefined, Grant[]> {
  const grants = new Map<string | undefined, Grant[]>();
  for (const binding of [...index.ofKind('RoleBinding'), ...index.ofKind('ClusterRoleBinding')]) {
    const role = known(binding.root.get('roleRef', 'name'));
    const subjects = binding.root.get('subjects').items.filter((subject) => {
      const isAccount = subject.get('kind').text === 'ServiceAccount';
      return isAccount || (known(subject.get('name')) ?? 'system:serviceaccount').startsWith('system:serviceaccount');
    });
    const nameOf = (subject: Field): string | undefined =>
      subject.get('kind').text === 'ServiceAccount' ? known(subject.get('name')) : undefined;
    for (const [name, own] of groupBy(subjects, nameOf)) addTo(grants, name, { binding, role, subjects: own });
  }
  return grants;
}

function accountOf({ resource }: Operator): string | undefined {
  const pod = resource.root.get('spec', 'template', 'spec');
  return known(pod.get('serviceAccountName')) ?? known(pod.get('serviceAccount'));
}

/** Checks the bindings' subjects, for operators that share a ServiceAccount name. */
function checkSubjects(operators: readonly Operator[], grants: readonly Grant[]): Finding[] {
  const homes = new Set(operators.map(({ resource }) => knownNamespace(resource)));
  const [home] = homes;
  if (home === undefined || homes.has(undefined)) return [];
  const isAstray = (subject: Field): boolean => !homes.has(known(subject.get('namespace')) ?? home);
  const places = listOf([...homes].map((one) => code(one ?? '')));
  return flatMap(grants, ({ role, subjects }) => {
    const field = subjects[0]?.get('namespace');
    if (!field || !STRIMZI_ROLES.has(role) || !subjects.every(isAstray)) return [];
    const message = `This grants ${code(role ?? '')} to an account in ${code(field.text ?? '')}, but the operator runs in ${places}, and so does not get it. Name the operator’s own namespace.`;
    const fixes = homes.size === 1 ? [suggestion(`Change it to ${code(home)}`, setValue(field, home))] : [];
    return [subjectNamespace.at(field, message, { fixes })];
  });
}

/** The roles that are bound in each namespace. Undefined stands for a RoleBinding that may be applied to any. */
type Bound = ReadonlyMap<string | undefined, ReadonlySet<string | undefined>>;

/** The roles for the whole Kubernetes cluster that the files have widened to Strimzi's own resources. */
function widenedRoles(index: WorkspaceIndex): Set<string | undefined> {
  const isWide = ({ root }: Resource): boolean =>
    root
      .get('rules')
      .items.some((rule) => rule.get('apiGroups').items.some(({ text }) => text === STRIMZI_GROUP || text === '*'));
  const wide = index.ofKind('ClusterRole').filter((role) => !PER_NAMESPACE.includes(role.name) && isWide(role));
  return new Set(wide.map(({ name }) => name));
}

function boundRoles(grants: readonly Grant[], widened: ReadonlySet<string | undefined>): Bound {
  const byNamespace = groupBy(grants, ({ binding }) =>
    binding.kind === 'RoleBinding' ? knownNamespace(binding) : EVERYWHERE,
  );
  // A role that is not Strimzi's may grant anything.
  const roleOf = ({ role }: Grant): string | undefined =>
    STRIMZI_ROLES.has(role) && !widened.has(role) ? role : undefined;
  return new Map([...byNamespace].map(([place, own]) => [place, new Set(own.map(roleOf))]));
}

function checkWatched(operator: Operator, bound: Bound): Finding[] {
  const entry = findEnv(operator.container.get('env'), 'STRIMZI_NAMESPACE');
  // Releases before the known ones had other roles.
  const isOlder = !operator.release && /:0\.\d/.test(operator.container.get('image').text ?? '');
  if (!entry || isOlder) return [];
  const isOwn = entry.get('valueFrom', 'fieldRef', 'fieldPath').text === 'metadata.namespace';
  const written = isOwn ? knownNamespace(operator.resource) : known(entry.get('value'));
  const watched = [...new Set(written?.split(',').map((name) => name.trim()))].filter((name) => /^[\w*-]+$/.test(name));
  const missingIn = (namespace: string): string[] => {
    const places = namespace === EVERYWHERE ? [EVERYWHERE] : [EVERYWHERE, namespace, undefined];
    const has = (role: string | undefined): boolean => places.some((place) => bound.get(place)?.has(role));
    return has(undefined) ? [] : PER_NAMESPACE.filter((role) => !has(role));
  };
  const lacking = watched.filter((namespace) => missingIn(namespace).length > 0);
  return [...groupBy(lacking, (namespace) => listOf(missingIn(namespace).map(code), 'or'))].map(([roles, own]) => {
    const message = own.includes(EVERYWHERE)
      ? `The operator watches every namespace, but no ClusterRoleBinding in these files gives it ${roles}. Without them it exits, or cannot run its clusters. Add them, unless they are made elsewhere.`
      : `The operator watches ${listOf(own.map(code))}, but no binding in these files gives it ${roles} there. Without them it exits, or cannot run its clusters. Add a RoleBinding for each role in ${agree(own, 'that namespace', 'those namespaces')}, unless they are made elsewhere.`;
    return unboundNamespace.at(isOwn ? entry : entry.get('value'), message, { about: `${entry.identity}/${own[0]}` });
  });
}

/** They speak only where the files hold bindings of the operator's account to Strimzi's roles. */
export function checkBindings(index: WorkspaceIndex, operators: readonly Operator[]): Finding[] {
  const grants = grantsIn(index);
  const widened = widenedRoles(index);
  const mayHideOne = index.mayHide(/RoleBinding/);
  return flatMap(groupBy(operators, accountOf), ([account, own]) => {
    const granted = account === undefined ? [] : (grants.get(account) ?? []);
    if (!granted.some(({ role }) => STRIMZI_ROLES.has(role))) return [];
    const bound = boundRoles(granted.concat(grants.get(undefined) ?? []), widened);
    return checkSubjects(own, granted).concat(mayHideOne ? [] : flatMap(own, (one) => checkWatched(one, bound)));
  });
}
