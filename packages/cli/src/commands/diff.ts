import { compare, prepareReview, reviewMarkdown, verdictOf } from '@slipway/core/engine';
import { type Command, flagValue } from '../command.ts';
import { EXIT, Failure } from '../failure.ts';
import { analyzeInput } from '../input/analyze.ts';
import { EXCLUDE_FLAG, readInput } from '../input/read.ts';
import { SETTING_FLAGS, settingsOf } from '../settings.ts';
import { harmlessLines, print, printJson, tell } from '../terminal.ts';

const EXITS = { fine: EXIT.fine, disruptive: EXIT.found, unknown: EXIT.failed } as const;

const labelOf = (path: string): string => (path === '-' ? 'standard input' : path);

export const diff: Command = {
  name: 'diff',
  usage: 'slipway diff BEFORE AFTER',
  summary: 'Print the review of a change, by its effect',
  details: 'BEFORE and AFTER are each a file, a folder, or - for standard input. Either may be empty.',
  flags: [{ name: 'format', choices: ['markdown', 'json'], help: 'Default: markdown' }, EXCLUDE_FLAG, ...SETTING_FLAGS],
  async run(call) {
    const settings = settingsOf(call);
    const [before, after, ...extra] = call.operands;
    if (before === undefined || after === undefined || extra.length > 0) {
      throw new Failure('give two paths: slipway diff BEFORE AFTER. To compare several files, name their folders.');
    }
    if (before === '-' && after === '-') throw new Failure('standard input can be only one of BEFORE and AFTER.');
    const read = async (path: string) =>
      analyzeInput(await readInput([path], { ownRoot: true, exclude: call.flags.get('exclude') }), settings);
    const baseline = { ...(await read(before)).workspace, label: labelOf(before) };
    const review = prepareReview(await read(after), { baseline, label: labelOf(after) });
    if (!review.before) throw new Error('The review lost its baseline.');

    const result = compare(review.before.report, review.after.report);
    if (flagValue(call, 'format') === 'json') printJson(result);
    else print(harmlessLines(reviewMarkdown(review)));
    const { status, sentence } = verdictOf(result.changes, review.before.report, review.after.report);
    if (status === 'unknown') tell(sentence);
    return EXITS[status];
  },
};
