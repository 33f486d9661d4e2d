import { isDnsLabel } from '../../../base/names.ts';
import { nearest } from '../../../base/nearest.ts';
import { code, listOf } from '../../../base/words.ts';
import type { Finding } from '../../../model/problem.ts';
import { suggestion } from '../../../model/rule.ts';
import { setValue } from '../../../source/edit.ts';
import type { Field } from '../../../source/field.ts';
import { memberOf } from './decode.ts';
import { NOUNS } from './identity.ts';
import { invalidItem } from './rules.ts';
import type { ListKey } from './types.ts';

/** Something that the injector loads and the API server refuses. */
export interface Defect {
  readonly clause: string;
  readonly finding: Finding;
}

const NEEDED: Record<ListKey, readonly string[]> = {
  containers: ['name', 'image'],
  initContainers: ['name', 'image'],
  env: ['name'],
  volumes: ['name'],
  volumeMounts: ['name', 'mountPath'],
  hostAliases: ['ip'],
};

const PULL_POLICIES = ['Always', 'IfNotPresent', 'Never'];

function defect(at: Field, clause: string, wayOut: string, better?: string): Defect {
  const message = `The API server refuses any pod that gets this config, since ${clause}. ${wayOut}`;
  const fix = better ? suggestion(`Change it to ${code(better)}`, setValue(at, better)) : undefined;
  return { clause, finding: invalidItem.at(at, message, { fixes: [fix] }) };
}

function containerDefect(item: Field, subject: string): Defect | undefined {
  const policy = memberOf(item, 'imagePullPolicy');
  if (policy.text && !policy.unknown && !PULL_POLICIES.includes(policy.text)) {
    const wayOut = `Use ${listOf(PULL_POLICIES.map(code), 'or')}.`;
    const clause = `${subject} has the pull policy ${code(policy.text)}`;
    return defect(policy, clause, wayOut, nearest(policy.text, PULL_POLICIES));
  }
  return (['env', 'volumeMounts'] as const)
    .flatMap((key) => memberOf(item, key).items.map((nested) => defectOf(nested, key)))
    .find(Boolean);
}

/** The first thing that the API server would refuse in an item. */
export function defectOf(item: Field, list: ListKey): Defect | undefined {
  if (item.unknown) return undefined;
  const name = memberOf(item, 'name');
  const subject = name.text ? `the ${NOUNS[list]} ${code(name.text)}` : `one ${NOUNS[list]}`;
  const missing = NEEDED[list].find((key) => !memberOf(item, key).text);
  if (missing) return defect(item, `${subject} has no ${code(missing)}`, 'Add it.');

  const isContainer = list === 'containers' || list === 'initContainers';
  if ((isContainer || list === 'volumes') && name.string && !name.unknown && !isDnsLabel(name.string)) {
    const better = name.string.toLowerCase().replace(/[^a-z0-9]+/g, '-');
    const wayOut = 'Use up to 63 lower-case letters, digits and dashes.';
    return defect(name, `${subject} has no valid name`, wayOut, isDnsLabel(better) ? better : undefined);
  }
  return isContainer ? containerDefect(item, subject) : undefined;
}
