import { addTo, flatMap, groupBy } from '../../base/collections.ts';
import { memoize } from '../../base/memo.ts';
import type { Resolved } from '../../model/item.ts';
import type { Finding } from '../../model/problem.ts';
import type { WorkspaceIndex } from '../../workspace/index.ts';
import type { Resource } from '../../workspace/resources.ts';
import { kafkaOf } from '../entity/operators.ts';
import { Serving } from '../entity/serving.ts';
import { checkSecretName, checkUnserved } from './check-membership.ts';
import { checkClusterOperator, checkOperator } from './check-operator.ts';
import { type EvaluatedOperator, evaluateOperators } from './operator-config.ts';
import { type UserOperator, userOperatorsIn } from './operators.ts';
import { checkRefusals } from './refusals.ts';
import { cachedSecret, NO_OPERATOR } from './secret.ts';
import { type Served, servedBy } from './served.ts';
import type { UserSecret } from './types.ts';
import { readUser, type User } from './user.ts';

export interface Labels extends Resolved<UserSecret> {
  /** In the order of `items`, as are their `operators` and `kafkas`. */
  readonly users: readonly User[];
  readonly operators: readonly (UserOperator | undefined)[];
  /** The Kafka that a user is meant for, whether or not its operator sees the user. */
  readonly kafkas: readonly (Resource | undefined)[];
  readonly served: readonly Served[];
  readonly evaluated: ReadonlyMap<UserOperator, EvaluatedOperator>;
}

function checkClusterOperators(served: readonly Served[], index: WorkspaceIndex): Finding[] {
  if (index.operators.length === 0) return [];
  const unfiltered = served.flatMap(({ operator, users }) =>
    operator.section && operator.runs && !operator.pattern && users.length > 0 ? operator : [],
  );
  return [...groupBy(unfiltered, ({ resource }) => index.operatorOf(resource))].flatMap(([deployment, operators]) =>
    deployment ? checkClusterOperator(deployment, operators) : [],
  );
}

/** The Secret of each KafkaUser. Queries call this again, and get the same result back. */
export const resolveSecrets = memoize((index: WorkspaceIndex): Labels => {
  const all = userOperatorsIn(index);
  const serving = new Serving(all, index.membership);
  const users = index.users.map((resource) => readUser(resource));
  const usersOf = new Map<UserOperator | undefined, User[]>();
  const operators = users.map((user) => {
    const operator = serving.operatorOf(user);
    addTo(usersOf, operator, user);
    return operator;
  });
  const { membership } = index;
  const homes = new Map(all.map((operator) => [operator, kafkaOf(operator, index)]));
  const kafkas = users.map(({ resource }, at) => {
    const operator = operators[at];
    if (operator) return homes.get(operator);
    const named = membership.kafkaOf(resource) ?? membership.pick(membership.named(resource.cluster), resource);
    return named?.fragment ? undefined : named;
  });
  const served = all.map((operator) => servedBy(operator, usersOf.get(operator) ?? []));
  const evaluated = evaluateOperators(served, index.settings);

  const findings = [
    ...flatMap(served, (one) => checkOperator(one)),
    ...flatMap(evaluated.values(), (one) => one.findings),
    ...checkClusterOperators(served, index),
    ...checkUnserved(usersOf.get(undefined) ?? [], all, index),
  ];
  const items = users.map((user, at) => {
    const operator = operators[at];
    const { secret, findings: own } = cachedSecret(user, (operator && evaluated.get(operator)?.config) ?? NO_OPERATOR);
    const clash = secret.name === null ? undefined : checkSecretName(user, secret.name, operator);
    for (const finding of own) findings.push(finding);
    if (clash) findings.push(clash);
    for (const finding of checkRefusals(user, { operator, kafka: kafkas[at], secret: secret.name }, index))
      findings.push(finding);
    return secret;
  });
  return { items, findings, users, operators, kafkas, served, evaluated };
});
