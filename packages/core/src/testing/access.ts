import { AccessGrid } from '../domains/access/grid.ts';
import { realmsOf } from '../domains/access/realms.ts';
import type { Sample } from '../model/rule.ts';
import { study } from './index.ts';

/** An ACL from a few words, such as `deny Read,Write topic shop-* 10.0.0.1`. A final `*` makes a name a prefix. */
export function acl(words: string): string {
  const [type, operations = '', resource, name = '', host] = words.split(' ');
  const prefix = name.length > 1 && name.endsWith('*');
  const target = { type: resource, name: prefix ? name.slice(0, -1) : name || undefined };
  const patternType = prefix ? 'prefix' : undefined;
  return JSON.stringify({ type, resource: { ...target, patternType }, operations: operations.split(','), host });
}

export const topic = (name: string, spec = '{}'): string =>
  `apiVersion: kafka.strimzi.io/v1\nkind: KafkaTopic\nmetadata:\n  name: ${name}\n  labels:\n    strimzi.io/cluster: main\nspec: ${spec}\n`;

/** Adds lines to the `config` of a `securedKafka`. */
export const withConfig = (kafka: string, config: string): string =>
  kafka.replace('  entityOperator', `    config: { ${config} }\n  entityOperator`);

export function gridOf(sample: Sample): AccessGrid {
  const [realm] = realmsOf(study(sample).report);
  if (!realm) throw new Error('The sample has no cluster, user or topic');
  return new AccessGrid(realm);
}
