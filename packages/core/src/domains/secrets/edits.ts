/** Text edits to a User Operator's pattern. */
import { appendItems, combine, type Edits, remove, removeAll, setEntries, setValue } from '../../source/edit.ts';
import { envEntries, findEnv } from '../../workspace/resources.ts';
import { BUILT_IN_BRANCHES, PATTERN_VARIABLE } from './keys.ts';
import type { UserOperator } from './operators.ts';

export const patternEntry = (value: string) => ({ name: PATTERN_VARIABLE, value });

/** The `entityOperator` of a Kafka that runs a User Operator with this pattern. */
export const entityOperatorWith = (pattern: string) => ({
  userOperator: {},
  template: { userOperatorContainer: { env: [patternEntry(pattern)] } },
});

/** The built-in branches go first, where no flag, comment or open quote of the other pattern can reach them. */
export const withBuiltIn = (source: string): string => (source ? `${BUILT_IN_BRANCHES}|${source}` : BUILT_IN_BRANCHES);

function writePattern({ pattern, container }: UserOperator, source: string): Edits {
  if (pattern?.literal) return setValue(pattern.field, source);
  const env = container.get('env');
  const entry = findEnv(env, PATTERN_VARIABLE);
  return entry ? setValue(entry, patternEntry(source)) : appendItems(env, [patternEntry(source)]);
}

/** Sets the pattern where it is written. A Kafka that has no User Operator gains one. */
export function setPatternEdits(operator: UserOperator, source: string): Edits {
  const { section, runs } = operator;
  if (runs || !section?.parent) return writePattern(operator, source);
  if (!section.parent.get('template').exists) return setEntries(section.parent, entityOperatorWith(source));
  return combine(writePattern(operator, source), setValue(section, {}));
}

export function unsetPatternEdits({ container, pattern, section, resource }: UserOperator): Edits {
  const env = container.get('env');
  const entries = envEntries(env).filter((entry) => entry.get('name').string === PATTERN_VARIABLE);
  if (entries.length === 0) return pattern ? remove(pattern.field) : [];
  // In a Kafka the container's template goes too, once empty. A fragment keeps it, so that it stays a User Operator.
  const prune = section?.exists && !resource.fragment ? 2 : 0;
  return env.isMap ? remove(env, { prune }) : removeAll(entries, { prune: prune + 1 });
}
