/** Variables of the Kafka container that the operator sets itself, and so drops from a template. */

import { code } from '../../../base/words.ts';
import type { Finding } from '../../../model/problem.ts';
import { findEnv } from '../../../workspace/resources.ts';
import { isOpen, type NodeGroup } from './parts.ts';
import { ignoredVariable } from './rules/nodes.ts';

/** Each variable that the operator sets for these nodes, with the field of `jvmOptions` that takes its place. */
function takenVariables({ jvmOptions, resources, partial }: NodeGroup): (readonly [string, string])[] {
  const amounts = [resources.get('requests'), resources.get('limits')];
  // With no memory to work it out from, the operator sets a heap size of its own.
  const unsized = !partial && amounts.every((map) => isOpen(map) && !map.get('memory').exists);
  const heap = jvmOptions.get('-Xms').exists || jvmOptions.get('-Xmx').exists || unsized;
  const rows = [
    [true, 'STRIMZI_KAFKA_GC_LOG_ENABLED', 'gcLoggingEnabled'],
    [heap, 'KAFKA_HEAP_OPTS', '-Xmx'],
    [jvmOptions.get('-XX').fields.length > 0, 'KAFKA_JVM_PERFORMANCE_OPTS', '-XX'],
    [jvmOptions.get('javaSystemProperties').items.length > 0, 'STRIMZI_JAVA_SYSTEM_PROPERTIES', 'javaSystemProperties'],
  ] as const;
  return rows.filter(([taken]) => taken).map(([, name, key]) => [name, key]);
}

export function checkVariables(group: NodeGroup): Finding[] {
  const env = group.template('kafkaContainer')?.get('env');
  if (!env?.exists) return [];
  return takenVariables(group).flatMap(([name, key]) => {
    const entry = findEnv(env, name);
    const message = `The operator sets ${code(name)} itself, so it ignores this value. Use ${code(key)} under \`jvmOptions\`.`;
    return entry ? ignoredVariable.at(entry.get('name'), message) : [];
  });
}
