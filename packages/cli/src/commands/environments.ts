import { type Command, flagValue } from '../command.ts';
import { EXIT } from '../failure.ts';
import { environmentsTable } from '../formats/text/environments.ts';
import { analyzeInput } from '../input/analyze.ts';
import { EXCLUDE_FLAG, requireInput } from '../input/read.ts';
import { SETTING_FLAGS, settingsOf } from '../settings.ts';
import { print, printJson } from '../terminal.ts';

const NONE = 'No environments: these files hold no overlay, chart or Application, so they are read as they are.';

export const environments: Command = {
  name: 'environments',
  usage: 'slipway environments PATH…',
  summary: 'List the environments',
  flags: [{ name: 'format', choices: ['text', 'json'], help: 'Default: text' }, EXCLUDE_FLAG, ...SETTING_FLAGS],
  async run(call) {
    const settings = settingsOf(call);
    const input = await requireInput(call.operands, { exclude: call.flags.get('exclude') });
    const all = (await analyzeInput(input, settings)).report.detail.environments;
    if (flagValue(call, 'format') === 'json') printJson(all.map(({ environment }) => environment));
    else print(all.length > 0 ? environmentsTable(all).join('\n') : NONE);
    return EXIT.fine;
  },
};
