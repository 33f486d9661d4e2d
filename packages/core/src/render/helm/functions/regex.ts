import { RE2JS } from 're2js';
import { LIMITS } from '../../../base/limits.ts';
import { memoize } from '../../../base/memo.ts';
import { code } from '../../../base/words.ts';
import { type Budget, decline, paid, refuse } from '../template/failure.ts';
import { type Func, type Funcs, fn, onText } from '../template/func.ts';
import { TextBuilder } from '../template/text.ts';
import { list, type Str } from '../template/value.ts';

/** A pattern that is written in a template is one object, so it is compiled once. */
const compile = memoize(({ value }: Str): RE2JS | undefined => {
  if (value.length > LIMITS.patternCharacters) decline('a pattern of this length');
  try {
    return RE2JS.compile(value);
  } catch {
    return undefined;
  }
});

const compiled = (pattern: Str): RE2JS =>
  compile(pattern) ?? refuse(`${code(pattern.value)} is not a pattern that Go can read`);

interface Match {
  readonly start: number;
  readonly end: number;
  readonly groups: readonly string[];
}

/** An empty match right after another match does not count. */
function findAll(pattern: Str, text: string, budget: Budget, most = -1): Match[] {
  const regex = compiled(pattern);
  const stepsPerCharacter = regex.programSize() / 10;
  budget.spend(regex.programSize() + text.length * stepsPerCharacter);
  const matcher = regex.matcher(text);
  const matches: Match[] = [];
  for (let from = 0; from <= text.length && matches.length !== most && matcher.find(from); ) {
    const [start, end] = [matcher.start(), matcher.end()];
    // The search for one match may read to the end of the text.
    budget.spend(5 + regex.groupCount() + ((text.length - end) * stepsPerCharacter) / 100);
    const groups = Array.from({ length: regex.groupCount() + 1 }, (_, at) => matcher.group(at) ?? '');
    if (end > start || matches.at(-1)?.end !== start) matches.push({ start, end, groups });
    from = end > start ? end : end + ((text.codePointAt(end) ?? 0) > 0xffff ? 2 : 1);
  }
  return matches;
}

/** Undefined where the pattern is not valid. */
export const matches = (pattern: Str, text: string, budget: Budget): boolean | undefined =>
  compile(pattern) && findAll(pattern, text, budget, 1).length > 0;

const replacer = (expands: boolean): Func =>
  fn(['string', 'string', 'string'], ([pattern, text, replacement], call) => {
    const names: Readonly<Record<string, number>> = compiled(pattern).namedGroups();
    const parts = expands ? replacement.value.split(/\$(\$|\w+|\{\w+\})/) : [replacement.value];
    const out = new TextBuilder();
    let done = 0;
    for (const { start, end, groups } of findAll(pattern, text.value, call.budget)) {
      out.add(text.value.slice(done, start));
      for (const [at, part] of paid(parts, call.budget).entries()) {
        const name = part.replace(/[{}]/g, '');
        out.add(
          at % 2 === 0 || part === '$'
            ? part
            : (groups[/^(?:0|[1-9]\d*)$/.test(name) ? Number(name) : (names[name] ?? -1)] ?? ''),
        );
      }
      done = end;
    }
    const result = out.add(text.value.slice(done)).text;
    return result === text.value ? text : result;
  });

const NO_STRINGS = { ...list([], '[]string'), isNil: true };

export const REGEX: Funcs = {
  regexMatch: fn(['string', 'string'], ([pattern, text], { budget }) => matches(pattern, text.value, budget) ?? false),
  mustRegexMatch: fn(
    ['string', 'string'],
    ([pattern, text], { budget }) => findAll(pattern, text.value, budget, 1).length > 0,
  ),
  regexFind: fn(
    ['string', 'string'],
    ([pattern, text], { budget }) => findAll(pattern, text.value, budget, 1)[0]?.groups[0] ?? '',
  ),
  regexFindAll: fn(['string', 'string', 'int'], ([pattern, text, most], { budget }) => {
    const found = findAll(pattern, text.value, budget, Number(most.value));
    return found.length > 0 ? found.map(({ groups }) => groups[0] ?? '') : NO_STRINGS;
  }),
  regexReplaceAll: replacer(true),
  regexReplaceAllLiteral: replacer(false),
  regexSplit: fn(['string', 'string', 'int'], ([pattern, { value: text }, { value: most }], { budget }) => {
    const found = findAll(pattern, text, budget, Number(most));
    if (most === 0n) return NO_STRINGS;
    if (pattern.value && !text) return [''];
    const parts: string[] = [];
    let [done, lastStart] = [0, 0];
    for (const { start, end } of found) {
      if (parts.length === Number(most) - 1) break;
      if (end > 0) parts.push(text.slice(done, start));
      [done, lastStart] = [end, start];
    }
    return lastStart === text.length ? parts : [...parts, text.slice(done)];
  }),
  regexQuoteMeta: onText((text) => text.replace(/[\\.+*?()|[\]{}^$]/g, '\\$&')),
};
