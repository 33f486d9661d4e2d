import { byCodeUnit } from '../../../base/collections.ts';
import { memoize } from '../../../base/memo.ts';
import type { Field } from '../../../source/field.ts';
import type { Resource } from '../../../workspace/resources.ts';
import type { Role } from './types.ts';

export const NEXT_IDS = 'strimzi.io/next-node-ids';
export const REMOVE_IDS = 'strimzi.io/remove-node-ids';

export interface Pool {
  readonly resource: Resource;
  readonly name: string;
  /** Undefined where the files give no number. */
  readonly replicas: number | undefined;
  readonly replicasField: Field;
  readonly roles: readonly Role[];
  readonly rolesField: Field;
  /** The entries of `status.nodeIds`. */
  readonly status: readonly Field[];
  /** Its replicas or roles are hidden by a placeholder, or so broken that the field checks report them. */
  readonly uncertain: boolean;
}

/** A whole number, also where stray quotes make it a string. */
export function wholeNumber(field: Field): number | undefined {
  return field.int ?? (/^\d{1,10}$/.test(field.string ?? '') ? Number(field.string) : undefined);
}

const ROLES: readonly Role[] = ['broker', 'controller'];

const poolOf = memoize((resource: Resource): Pool => {
  const replicasField = resource.root.get('spec', 'replicas');
  const rolesField = resource.root.get('spec', 'roles');
  const count = wholeNumber(replicasField);
  const replicas = count !== undefined && count >= 0 ? count : undefined;
  const written = (rolesField.isList ? rolesField.items : [rolesField]).map((item) => item.text?.toLowerCase());
  return {
    resource,
    name: resource.name,
    replicas,
    replicasField,
    roles: ROLES.filter((role) => written.includes(role)),
    rolesField,
    status: resource.root.get('status', 'nodeIds').items.filter((item) => item.int !== undefined),
    uncertain: replicas === undefined || written.some((role) => role !== 'broker' && role !== 'controller'),
  };
});

/** As the API server lists them: by name, and the last applied of each name. */
export function listPools(resources: readonly Resource[]): Pool[] {
  const byName = new Map(resources.map((resource) => [resource.name, poolOf(resource)]));
  return [...byName.values()].sort((a, b) => byCodeUnit(a.name, b.name));
}
