import { memoize } from '../../base/memo.ts';
import type { Release } from '../../model/releases/table.ts';
import { knownValue, readVariable } from '../../workspace/env.ts';
import type { EntityOperator } from '../entity/operators.ts';
import { isFrom } from '../kafka/config/dropped.ts';
import type { KafkaVersions } from '../kafka/config/versions.ts';
import { ALTERABLE_VARIABLE, type Host, isBidirectional } from './host.ts';

/** All that a topic's checks read beside the topic. */
export interface Setting {
  /** Undefined also where several Kafkas are equally likely to be the topic's. */
  readonly host: Host | undefined;
  readonly versions: KafkaVersions;
  readonly bidirectional: boolean;
  /** The only keys that the operator changes. Undefined: all. */
  readonly alterable: ReadonlySet<string> | undefined;
  readonly warnsOfThrottles: boolean;
}

const alterableKeys = memoize((operator: EntityOperator): Setting['alterable'] => {
  const variable = readVariable(operator, ALTERABLE_VARIABLE);
  const text = (variable && knownValue(variable)) || 'all';
  return text.toLowerCase() === 'all' ? undefined : new Set(text.replace(/\s/g, '').split(','));
});

export const settingOf = (
  versions: KafkaVersions,
  release: Release,
  operator: EntityOperator | undefined,
  host: Host | undefined,
): Setting => ({
  host,
  versions,
  bidirectional: isBidirectional(operator, host),
  alterable: operator && isFrom('0.41', release) ? alterableKeys(operator) : undefined,
  warnsOfThrottles: isFrom('0.44', release),
});
