import { capitalised } from '../../../base/words.ts';
import { BUILTINS } from '../template/builtins.ts';
import { decline } from '../template/failure.ts';
import { type Func, fn, variadic, withUnknown } from '../template/func.ts';
import { DICTS } from './dicts.ts';
import { DOCUMENTS } from './documents.ts';
import { ENCODINGS } from './encodings.ts';
import { LISTS } from './lists.ts';
import { LOGIC } from './logic.ts';
import { MATHS } from './maths.ts';
import { PATHS } from './paths.ts';
import { REGEX } from './regex.ts';
import { SEMVER } from './semver.ts';
import { STRINGS } from './strings.ts';
import { TIME } from './time.ts';
import { UNKNOWN } from './unknown.ts';

/** Each of these has a `must` twin. In a template both fail alike. */
const WITH_MUST = `append push prepend first last rest initial reverse compact uniq without has slice chunk merge
  mergeOverwrite deepCopy toJson toPrettyJson toRawJson toYaml toToml regexFind regexFindAll regexReplaceAll
  regexReplaceAllLiteral regexSplit`.split(/\s+/);

const DECLINED = ['fromToml', 'decryptAES', 'derivePassword'];

function allFunctions(): ReadonlyMap<string, Func> {
  const templates = withUnknown('passes', {
    include: fn(['string', 'any'], ([name, dot], call) => call.include(name.value, dot)),
    tpl: fn(['string', 'any'], ([text, dot], call) => call.tpl(text, dot)),
  });
  const groups = [
    BUILTINS,
    templates,
    LOGIC,
    STRINGS,
    MATHS,
    LISTS,
    DICTS,
    DOCUMENTS,
    ENCODINGS,
    REGEX,
    SEMVER,
    PATHS,
    TIME,
    UNKNOWN,
  ];
  const funcs = new Map(groups.flatMap((group) => Object.entries(group)));
  for (const [name, func] of [...funcs]) if (WITH_MUST.includes(name)) funcs.set(`must${capitalised(name)}`, func);
  for (const name of DECLINED)
    funcs.set(
      name,
      variadic([], 'any', () => decline(`the function \`${name}\``)),
    );
  return funcs;
}

/** Go's, Sprig's and Helm's own. */
export const FUNCTIONS = allFunctions();
