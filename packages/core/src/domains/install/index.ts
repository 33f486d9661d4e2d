import { flatMap } from '../../base/collections.ts';
import type { Finding } from '../../model/problem.ts';
import type { WorkspaceIndex } from '../../workspace/index.ts';
import { checkBindings } from './bindings.ts';
import { checkImages } from './images.ts';

/** The images and role bindings of each Cluster Operator. */
export function checkInstall(index: WorkspaceIndex): Finding[] {
  const operators = index.operators.filter(({ role }) => role === 'cluster');
  return operators.length === 0 ? [] : [...flatMap(operators, checkImages), ...checkBindings(index, operators)];
}
