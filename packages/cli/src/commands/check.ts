import { type Analysis, queries, withoutCredentials } from '@slipway/core/engine';
import { applyEdits, plural } from '@slipway/core/view';
import { type Command, flagValue } from '../command.ts';
import { EXIT, Failure } from '../failure.ts';
import { toSarif } from '../formats/sarif.ts';
import { toText } from '../formats/text/index.ts';
import { analyzeInput } from '../input/analyze.ts';
import { EXCLUDE_FLAG, type Input, requireInput } from '../input/read.ts';
import { writeBack } from '../input/write.ts';
import { SETTING_FLAGS, settingsOf } from '../settings.ts';
import { print, printJson, tell } from '../terminal.ts';

/** Applies the safe fixes on disk, and gives the analysis of the result. */
function fix(analysis: Analysis, input: Input): Analysis {
  if ([...input.files.values()].some(({ path }) => path === null)) {
    throw new Failure('--fix rewrites files, so it cannot take standard input or a pipe. Name the files.');
  }
  const { edits, count } = queries.fixAll(analysis);
  const texts = applyEdits(analysis.workspace.files, edits);
  const changes = [...input.files].flatMap(([name, file]) => {
    const text = texts[name] ?? file.text;
    return text === file.text ? [] : [{ file, text }];
  });
  writeBack(changes);
  tell(
    count > 0 ? `Made ${plural(count, 'fix', 'fixes')} in ${plural(changes.length, 'file')}.` : 'No safe fix to make.',
  );
  return analysis.withChanges({ edits });
}

export const check: Command = {
  name: 'check',
  usage: 'slipway check PATH…',
  summary: 'Print the previews and problems',
  flags: [
    { name: 'format', choices: ['text', 'json', 'sarif'], help: 'Default: text' },
    { name: 'fix', help: 'Apply the safe fixes to the files, then report what is left' },
    { name: 'quiet', help: 'In text, print the problems without the previews' },
    EXCLUDE_FLAG,
    ...SETTING_FLAGS,
  ],
  async run(call) {
    const settings = settingsOf(call);
    const input = await requireInput(call.operands, { exclude: call.flags.get('exclude') });
    const given = await analyzeInput(input, settings);
    const analysis = call.flags.has('fix') ? fix(given, input) : given;
    const { report } = analysis;

    const format = flagValue(call, 'format');
    if (format === 'json') printJson(withoutCredentials(report));
    else if (format === 'sarif') printJson(toSarif(analysis, input));
    else print(toText(report, input, { previews: !call.flags.has('quiet') }));
    return report.problems.some(({ severity }) => severity === 'error') ? EXIT.found : EXIT.fine;
  },
};
