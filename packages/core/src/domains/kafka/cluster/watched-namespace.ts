import { code } from '../../../base/words.ts';
import type { Finding } from '../../../model/problem.ts';
import { suggestion } from '../../../model/rule.ts';
import { appendItems, setValue } from '../../../source/edit.ts';
import { hasPlaceholder } from '../../../source/placeholders.ts';
import { findEnv } from '../../../workspace/resources.ts';
import type { Facts } from '../kraft/facts.ts';
import { patchLevelOf } from './kafka-versions.ts';
import { watchedNamespaceDisabled } from './rules.ts';

const SWITCH = 'STRIMZI_ENTITY_OPERATOR_WATCHED_NAMESPACE_ENABLED';

/** A User or Topic Operator may watch another namespace than its Kafka's only where the Cluster Operator allows it. */
export function checkWatchedNamespaces(facts: Facts): Finding[] {
  const { kafka, release, operator } = facts;
  const since = release.watchSwitchSincePatch;
  if (since === null || (patchLevelOf(facts) ?? since) < since || hasPlaceholder(kafka.namespace)) return [];
  // A Kafka that names no namespace may well be applied to the one that it watches.
  const placed = kafka.root.get('metadata', 'namespace').exists;
  if (kafka.fragment && !placed) return [];
  const env = operator?.container.get('env');
  const entry = env && findEnv(env, SWITCH);
  if (entry?.get('value').text?.toLowerCase() === 'true') return [];
  const hidden = entry
    ? entry.get('value').unknown || entry.get('valueFrom').exists
    : (operator?.container.get('envFrom').exists ?? true);
  const certain = !hidden && (placed || kafka.namespace !== 'default');
  const edits = entry
    ? setValue(entry.get('value'), 'true')
    : env && appendItems(env, [{ name: SWITCH, value: 'true' }]);
  const fixes = [entry && hidden ? undefined : suggestion('Let the Entity Operator watch other namespaces', edits)];
  return ['userOperator', 'topicOperator'].flatMap((section) => {
    const field = kafka.root.get('spec', 'entityOperator', section, 'watchedNamespace');
    if (!field.text || field.unknown || field.text === kafka.namespace) return [];
    const message = `\`watchedNamespace\` is ${code(field.text)} and the Kafka is in ${code(kafka.namespace)}, so Strimzi ${release.id} deletes the whole Entity Operator unless that is allowed. ${hidden ? 'Check that the Cluster Operator has' : 'Give the Cluster Operator'} \`${SWITCH}=true\`.`;
    return watchedNamespaceDisabled.at(field, message, { severity: certain ? 'error' : 'warning', fixes });
  });
}
