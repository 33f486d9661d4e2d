/** What is wrong with a User Operator, apart from what its pattern matches. */
import { memoize } from '../../base/memo.ts';
import { isDnsSubdomain } from '../../base/names.ts';
import { code, listOf } from '../../base/words.ts';
import type { Finding } from '../../model/problem.ts';
import { suggestion } from '../../model/rule.ts';
import { combine, remove, setValue } from '../../source/edit.ts';
import type { Field } from '../../source/field.ts';
import { knownValue } from '../../workspace/env.ts';
import type { Operator } from '../../workspace/operator.ts';
import { findEnv } from '../../workspace/resources.ts';
import { setPatternEdits } from './edits.ts';
import { PATTERN_VARIABLE, PREFIX_VARIABLE } from './keys.ts';
import type { UserOperator } from './operators.ts';
import * as rules from './rules.ts';
import type { Served } from './served.ts';

function checkMissing({ operator: { resource, section }, users }: Served): Finding | [] {
  if (!section || users.length === 0) return [];
  const names = users.map((user) => code(user.resource.name));
  const message = `The Kafka ${code(resource.name)} has no \`entityOperator.userOperator\`, so nothing acts on ${listOf(names, 'and', 3)}. Add it, unless a standalone User Operator runs elsewhere.`;
  const span = section.parent?.node ? section.keySpan : resource.root.get('metadata', 'name').span;
  const fixes = [suggestion('Add `userOperator: {}`', setValue(section, {}))];
  return rules.noUserOperator.at(section, message, { span, fixes });
}

function checkHidden({ pattern }: UserOperator): Finding | [] {
  if (!pattern || pattern.value !== undefined || pattern.field.unknown) return [];
  // A `value` of the wrong type is the schema's to report.
  if (pattern.literal && pattern.field.text === undefined) return [];
  const message = pattern.from
    ? `The pattern comes from ${pattern.from}, and the files do not hold its value, so the labels are not shown. Add that to the workspace to see them.`
    : 'The pattern is known only to the running pod, so the labels are not shown. Give it a plain `value` to see them.';
  return rules.patternNotKnown.at(pattern.field, message);
}

function checkPrefix({ prefix }: UserOperator): Finding | [] {
  const value = prefix && knownValue(prefix);
  if (!prefix || !value || isDnsSubdomain(`${value}a`)) return [];
  const message = `The prefix ${code(value)} cannot start a Secret's name, so the API server refuses every user's Secret. Use lower-case letters, digits, \`-\` and \`.\`.`;
  const mended = value.toLowerCase().replace(/[^a-z0-9.-]+/g, '-');
  const edits = prefix.literal && isDnsSubdomain(`${mended}a`) ? setValue(prefix.field, mended) : undefined;
  return rules.secretPrefixInvalid.at(prefix.field, message, {
    fixes: [suggestion(`Change it to ${code(mended)}`, edits)],
  });
}

function checkPrefixVariable({ container, section }: UserOperator): Finding | [] {
  const entry = findEnv(container.get('env'), PREFIX_VARIABLE);
  if (!section || !entry) return [];
  const [value, own] = [entry.get('value').text, section.get('secretPrefix')];
  const message = `The Cluster Operator sets \`${PREFIX_VARIABLE}\` itself and ignores this entry, so it changes no Secret's name. Use \`userOperator.secretPrefix\`.`;
  const removal = remove(entry, { prune: 1 });
  const fix =
    value && !own.exists
      ? suggestion('Move it to `secretPrefix`', combine(removal, setValue(own, value)))
      : suggestion('Remove the entry', removal);
  return rules.prefixVariableIgnored.at(entry.get('name'), message, { fixes: [fix] });
}

/** `entry` sets the pattern on another operator than these, which have none. */
function misplaced(entry: Field, holder: string, operators: readonly UserOperator[]): Finding {
  const value = entry.get('value').text;
  const titles = operators.map(({ title }) => title);
  const message = `This sets the pattern for the ${holder} only. It does not reach ${listOf(titles, 'or', 3)}, so users' Secrets are not filtered by it. Copy it to \`entityOperator.template.userOperatorContainer.env\`.`;
  const edits = value === undefined ? undefined : combine(...operators.map((one) => setPatternEdits(one, value)));
  return rules.patternOnWrongOperator.at(entry.get('name'), message, {
    fixes: [suggestion('Copy it to the User Operator', edits)],
  });
}

function checkTopicOperator(operator: UserOperator): Finding | [] {
  const env = operator.section?.parent?.get('template', 'topicOperatorContainer', 'env');
  const entry = env && !operator.pattern && findEnv(env, PATTERN_VARIABLE);
  return entry ? misplaced(entry, 'Topic Operator', [operator]) : [];
}

const checkRunning = memoize((operator: UserOperator): readonly Finding[] =>
  [checkHidden, checkPrefix, checkPrefixVariable, checkTopicOperator].flatMap((check) => check(operator)),
);

const checkAbsent = memoize((served: Served): readonly Finding[] => [checkMissing(served)].flat());

export const checkOperator = (served: Served): readonly Finding[] =>
  served.operator.runs ? checkRunning(served.operator) : checkAbsent(served);

/** `unfiltered` are the User Operators in its Kafkas that have users and no pattern. */
export const checkClusterOperator = memoize(
  ({ container }: Operator, unfiltered: readonly UserOperator[]): readonly Finding[] => {
    const entry = findEnv(container.get('env'), PATTERN_VARIABLE);
    return entry ? [misplaced(entry, 'Cluster Operator', unfiltered)] : [];
  },
);
