import { memoize } from '../../base/memo.ts';
import { readVariable, type Variable, writtenAt } from '../../workspace/env.ts';
import type { WorkspaceIndex } from '../../workspace/index.ts';
import { type EntityOperator, operatorFinder } from '../entity/operators.ts';
import { ACLS_VARIABLE, PATTERN_VARIABLE, PREFIX_VARIABLE } from './keys.ts';

/** A User Operator, or a Kafka's place for one. It keeps its identity while the documents that it reads do. */
export interface UserOperator extends EntityOperator {
  readonly pattern: Variable | undefined;
  readonly prefix: Variable | undefined;
}

const findOperators = operatorFinder({
  name: 'user',
  title: 'User Operator',
  selectorVariable: 'STRIMZI_LABELS',
  variables: [PATTERN_VARIABLE, PREFIX_VARIABLE, ACLS_VARIABLE],
});

const withSettings = memoize(
  (operator: EntityOperator): UserOperator => ({
    ...operator,
    pattern: readVariable(operator, PATTERN_VARIABLE),
    prefix: operator.section
      ? writtenAt(operator.section.get('secretPrefix'))
      : readVariable(operator, PREFIX_VARIABLE),
  }),
);

/** One for each Kafka, then one for each standalone Deployment. */
export const userOperatorsIn = (index: WorkspaceIndex): UserOperator[] =>
  findOperators(index).map((operator) => withSettings(operator));
