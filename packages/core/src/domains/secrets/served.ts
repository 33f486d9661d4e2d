import { memoize } from '../../base/memo.ts';
import { CLUSTER_LABEL } from '../../base/names.ts';
import { OPERATOR_KEYS } from './keys.ts';
import type { UserOperator } from './operators.ts';
import { isExposed, type User } from './user.ts';

/** An operator and its users. It keeps its identity while they all do. */
export interface Served {
  readonly operator: UserOperator;
  readonly users: readonly User[];
  /** The users whose Secrets Argo CD is free to prune. */
  readonly exposed: readonly User[];
  /** The label keys of the KafkaUsers. */
  readonly inherited: ReadonlySet<string>;
  /** The keys that are added after a released operator has filtered. */
  readonly added: ReadonlySet<string>;
  /** Both of those: every key that the pattern is tried on. */
  readonly keys: ReadonlySet<string>;
}

export function keysOf(users: readonly User[]): Pick<Served, 'inherited' | 'added' | 'keys'> {
  const inherited = new Set([CLUSTER_LABEL]);
  const added = new Set(OPERATOR_KEYS);
  for (const { inheritedKeys, templateKeys } of users) {
    for (const key of inheritedKeys) inherited.add(key);
    for (const key of templateKeys) added.add(key);
  }
  return { inherited, added, keys: new Set([...added, ...inherited]) };
}

export const servedBy = memoize(
  (operator: UserOperator, users: readonly User[]): Served => ({
    operator,
    users,
    exposed: users.filter(isExposed),
    ...keysOf(users),
  }),
);
