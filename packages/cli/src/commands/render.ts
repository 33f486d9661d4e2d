import { runQuery } from '@slipway/core/engine';
import { environmentsOf } from '@slipway/core/view';
import type { Command } from '../command.ts';
import { soleEnvironment } from '../environments.ts';
import { EXIT } from '../failure.ts';
import { problemLine } from '../formats/text/problems.ts';
import { analyzeInput } from '../input/analyze.ts';
import { EXCLUDE_FLAG, requireInput } from '../input/read.ts';
import { SETTING_FLAGS, settingsOf } from '../settings.ts';
import { harmlessLines, print, tell } from '../terminal.ts';

export const render: Command = {
  name: 'render',
  usage: 'slipway render PATH…',
  summary: 'Print what an environment deploys',
  details: 'Where helm or kustomize would refuse, it prints what could still be made, and exits with 1.',
  flags: [EXCLUDE_FLAG, ...SETTING_FLAGS],
  async run(call) {
    const settings = settingsOf(call);
    const input = await requireInput(call.operands, { exclude: call.flags.get('exclude') });
    const analysis = await analyzeInput(input, settings);
    const environment = soleEnvironment(analysis, () => true);
    const text = runQuery(analysis, 'renderedText', { environment });
    if (text !== '') print(harmlessLines(text.replaceAll('\r\n', '\n')));

    const { problems, complete, detail } = analysis.report;
    const told = problems.filter(
      (problem) =>
        ['render', 'limit', 'internal', 'yaml'].includes(problem.area) &&
        (environment === null || problem.area !== 'yaml' || environmentsOf(problem).includes(environment)),
    );
    for (const problem of told) tell(problemLine(problem, input));
    // A problem of an environment that was only found may be softened, but its output is short all the same.
    const isShort = detail.unread.some(({ reason }) => reason === 'not-rendered');
    return !complete || isShort || told.some(({ severity }) => severity === 'error') ? EXIT.found : EXIT.fine;
  },
};
