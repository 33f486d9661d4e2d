/** What is wrong with an operator's pattern. Each cause is reported once, however many users it reaches. */
import { memoize } from '../../base/memo.ts';
import { agree, code, listOf, plural } from '../../base/words.ts';
import { limitReached } from '../../model/limit-rules.ts';
import type { DocumentFix, Finding } from '../../model/problem.ts';
import { suggestion } from '../../model/rule.ts';
import { combine } from '../../source/edit.ts';
import type { Field } from '../../source/field.ts';
import { stopPruningEdits } from './argo.ts';
import { setPatternEdits, withBuiltIn } from './edits.ts';
import { compilingForm, wholeKeyForm } from './fixes.ts';
import { builtInDrops, INSTANCE_LABEL, OPERATOR_KEYS } from './keys.ts';
import type { UserOperator } from './operators.ts';
import type { Pattern, PatternTrouble } from './pattern.ts';
import * as rules from './rules.ts';
import type { Served } from './served.ts';

interface Subject extends Served {
  readonly pattern: Pattern;
  readonly field: Field;
}

const named = (keys: readonly string[]): string => listOf(keys.map(code), 'and', 4);

const changeTo = (operator: UserOperator, source: string | undefined): DocumentFix | undefined =>
  source === undefined ? undefined : suggestion(`Change it to ${code(source)}`, setPatternEdits(operator, source));

export function checkTrouble(operator: UserOperator, field: Field, source: string, trouble: PatternTrouble): Finding {
  const start = `The pattern ${code(source)} ${trouble.cause}`;
  if (trouble.kind === 'limit') {
    return limitReached.at(field, `${start}, so the labels of its Secrets are left out. Use a simpler pattern.`);
  }
  if (trouble.kind === 'unsupported') {
    return rules.patternNotKnown.at(field, `${start}, so the labels are not shown. Write it another way to see them.`);
  }
  const advice = source.startsWith('*')
    ? 'Write `.*` for a wildcard.'
    : 'Correct it, or escape the character with `\\`.';
  const message = `${start}, so the User Operator fails and serves no user. ${advice}`;
  return rules.patternInvalid.at(field, message, { fixes: [changeTo(operator, compilingForm(source))] });
}

function checkSurvivors({ pattern, field, added, exposed }: Subject, offerFix: boolean): Finding | [] {
  const survivors = [...added].filter((key) => pattern.matches(key));
  if (survivors.length === 0) return [];
  const start = `The pattern matches ${named(survivors)}, but released operators add ${agree(survivors, 'that label', 'those labels')} after filtering`;
  // The built-in pattern, written out, matches the label without aiming at it.
  const aimed = survivors.includes(INSTANCE_LABEL) && !pattern.source.includes('/(?!part-of)');
  if (!aimed || exposed.length === 0) {
    const advice = survivors.some((key) => !OPERATOR_KEYS.includes(key))
      ? 'Take a label out of the Secret template to be rid of it.'
      : "No pattern can remove the operator's own labels.";
    return rules.labelAddedAfterFilter.at(field, `${start}, so only the design removes them. ${advice}`);
  }
  const secrets = agree(exposed, 'the Secret', plural(exposed.length, 'Secret'));
  const message = `${start}, so Argo CD can still prune ${secrets} by that label. Set \`Prune=false\` and \`IgnoreExtraneous\` in each user's Secret template, or have Argo CD track by annotation.`;
  const edits = offerFix ? combine(...exposed.map((user) => stopPruningEdits(user.annotations))) : undefined;
  return rules.trackingLabelSurvives.at(field, message, {
    fixes: [suggestion(`Stop Argo CD pruning ${secrets}`, edits)],
  });
}

function checkPrefixes({ operator, pattern, field, keys }: Subject): Finding | [] {
  const starts = [...keys].flatMap((key) => {
    const outcome = pattern.outcome(key);
    if (outcome.kind !== 'answered' || outcome.matches || outcome.longestPrefix <= 0) return [];
    const start = key.slice(0, outcome.longestPrefix);
    // `team` is meant for the key `team`, though `team-lead` starts with it.
    return keys.has(start) ? [] : { key, isDomain: start.endsWith('/') || key[start.length] === '/' };
  });
  if (starts.length === 0) return [];
  const missed = starts.map(({ key }) => key);
  const meant = starts.some(({ isDomain }) => isDomain) || ![...keys].some((key) => pattern.matches(key));
  const message = `The pattern ${code(pattern.source)} matches only the start of ${named(missed)}. It must match a whole key, so ${agree(missed, 'that label stays', 'those labels stay')}. Add \`.*\` for the rest.`;
  const fixes = [changeTo(operator, wholeKeyForm(pattern.source, missed))];
  return rules.patternOnlyPrefix.at(field, message, { severity: meant ? 'warning' : 'info', fixes });
}

function checkBuiltIn({ operator, pattern, field, inherited }: Subject): Finding | [] {
  const back = [...inherited].filter(
    (key) => builtInDrops(key) && !OPERATOR_KEYS.includes(key) && pattern.matches(key) === false,
  );
  if (back.length === 0) return [];
  const message = `This pattern replaces the built-in one, so released operators now copy ${named(back)} from the KafkaUser to its Secret. Join the two if you did not mean that.`;
  const fix = suggestion('Keep the built-in exclusions too', setPatternEdits(operator, withBuiltIn(pattern.source)));
  return rules.patternReplacesBuiltIn.at(field, message, { fixes: [fix] });
}

function checkLineBreak({ operator, pattern: { source }, field }: Subject): Finding | [] {
  if (!source.endsWith('\n') || /\(\?[a-zA-Z]*x/.test(source)) return [];
  const message = `The pattern ${code(source.trimEnd())} ends in a line break, which no key has, so its last alternative matches nothing. Write it on one line, or after \`|-\`.`;
  const fix = suggestion('Remove the line break', setPatternEdits(operator, source.trimEnd()));
  return rules.patternLineBreak.at(field, message, { fixes: [fix] });
}

/** For a pattern that has been run on all of the keys. */
export const checkPattern = memoize(
  (served: Served, pattern: Pattern, offerPruningFix: boolean): readonly Finding[] => {
    const field = served.operator.pattern?.field;
    if (!field) return [];
    const subject = { ...served, pattern, field };
    return [
      checkSurvivors(subject, offerPruningFix),
      checkPrefixes(subject),
      checkBuiltIn(subject),
      checkLineBreak(subject),
    ].flat();
  },
);
