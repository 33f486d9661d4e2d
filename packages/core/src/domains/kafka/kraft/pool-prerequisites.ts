import { CLUSTER_LABEL } from '../../../base/names.ts';
import { code, plural } from '../../../base/words.ts';
import { missingRole, noPools } from '../nodes/rules.ts';
import type { Role } from '../nodes/types.ts';
import type { Checklist } from './checklist.ts';
import { type Facts, KRAFT_ANNOTATION } from './facts.ts';
import { isEnabled, mayRunOnZooKeeper } from './state.ts';

const labelOf = (role: Role): string => `A pool has the ${role} role and at least one replica`;

function checkAbsentPools({ kafka, visibility }: Facts, roles: readonly Role[], list: Checklist): void {
  const name = kafka.root.get('metadata', 'name');
  const wanted = `a KafkaNodePool in the namespace ${code(kafka.namespace)} with the label ${code(`${CLUSTER_LABEL}: ${kafka.name}`)}`;
  if (visibility === 'all' && !kafka.fragment) {
    const message = `None of the open pools belongs to the Kafka ${code(kafka.name)}, so the operator refuses it. It needs ${wanted}.`;
    list.fail('The cluster has a node pool', noPools.at(name, message, { severity: 'error' }));
    return;
  }
  for (const role of roles) list.unchecked(labelOf(role), 'None of its pools is among the open files.');
  if (kafka.fragment) return;
  const [where, remedy] =
    visibility === 'some'
      ? ['what could be read', 'Mend the files that hold its pools']
      : ['the open files', 'Open its pools'];
  const message = `The Kafka ${code(kafka.name)} has no pool among ${where}, so its node IDs are assumed. ${remedy}; it needs ${wanted}.`;
  list.findings.push(noPools.at(name, message));
}

/** What a cluster that uses pools needs of them. */
export function checkPools(facts: Facts, needsControllers: boolean, list: Checklist): void {
  const { kafka, pools } = facts;
  const roles: Role[] = needsControllers ? ['broker', 'controller'] : ['broker'];
  if (pools.length === 0) {
    checkAbsentPools(facts, roles, list);
    return;
  }
  const roleless = pools.filter((pool) => pool.rolesField.isList && pool.rolesField.items.length === 0);
  for (const pool of roleless) {
    const message = `The pool ${code(pool.name)} has no roles, so the operator refuses the cluster. Give it \`broker\`, \`controller\` or both.`;
    list.fail('Every pool has a role', missingRole.at(pool.rolesField, message));
  }
  for (const role of roles) {
    const holders = pools.filter((pool) => pool.roles.includes(role));
    const active = holders.find((pool) => pool.replicas);
    const [idle] = holders;
    if (active)
      list.met(
        labelOf(role),
        `The pool ${code(active.name)} has it, with ${plural(active.replicas ?? 0, 'replica')}.`,
        active.rolesField,
      );
    else if (pools.some((pool) => pool.uncertain) || facts.visibility === 'some' || kafka.fragment) {
      list.unchecked(labelOf(role), 'The files do not give the replicas and roles of every pool.');
    } else if (roleless.length > 0) list.unmet(labelOf(role), 'No pool with replicas has this role.');
    else {
      const remedy = idle
        ? `Give the pool ${code(idle.name)} at least one replica.`
        : 'Add such a pool, or give one that role.';
      const caution =
        role === 'controller' && isEnabled(kafka, KRAFT_ANNOTATION) && mayRunOnZooKeeper(facts)
          ? ` If it runs on ZooKeeper, remove \`${KRAFT_ANNOTATION}: enabled\` instead, since only a migration moves its metadata.`
          : '';
      const message = `The Kafka ${code(kafka.name)} has no node with the ${role} role, so the operator refuses it. ${remedy}${caution}`;
      const where = idle?.replicasField ?? kafka.root.get('metadata', 'name');
      list.fail(labelOf(role), missingRole.at(where, message, { about: `${kafka.id}/${role}` }));
    }
  }
}
