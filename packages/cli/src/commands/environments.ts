import { randomUUID } from 'node:crypto';
import { type Analysis, linkTo, runQuery } from '@slipway/core/engine';
import { sideBySideCsv, sideBySideMarkdown } from '@slipway/core/review';
import { code, listOf } from '@slipway/core/view';
import { type Call, type Command, flagValue } from '../command.ts';
import { requireEnvironment } from '../environments.ts';
import { EXIT, Failure } from '../failure.ts';
import { environmentsTable, sideBySideText } from '../formats/text/environments.ts';
import { analyzeInput } from '../input/analyze.ts';
import { EXCLUDE_FLAG, requireInput } from '../input/read.ts';
import { SETTING_FLAGS, settingsOf } from '../settings.ts';
import { linkInto, STUDIO_FLAG, studioOf } from '../studio.ts';
import { harmlessLines, print, printJson, tell } from '../terminal.ts';

const NONE = 'No environments: these files hold no overlay, chart or Application, so they are read as they are.';

/** Those that are named, or else all with something to preview. A chart's bare defaults are seldom deployed. */
function namesToCompare({ report }: Analysis, given: readonly string[] | undefined): string[] {
  const all = report.detail.environments;
  const shown = all.filter(({ hasPreview }) => hasPreview);
  const deployed = shown.filter(({ defaultsOnly }) => !defaultsOnly);
  const chosen = given?.map((name) => requireEnvironment(all, name)) ?? (deployed.length > 1 ? deployed : shown);
  const names = [...new Set(chosen.map(({ name }) => name))];
  if (names.length > 1) return names;
  const found = all.length === 0 ? 'none' : listOf(all.map(({ name }) => code(name)));
  throw new Failure(
    `--compare needs two environments or more. Give --environment for each. These files have ${found}.`,
  );
}

function printComparison(call: Call, analysis: Analysis, studio: URL | undefined): void {
  const format = flagValue(call, 'format');
  const names = namesToCompare(analysis, call.flags.get('environment'));
  const table = runQuery(analysis, 'sideBySide', { names });
  if (format === 'json') printJson(table);
  else if (format === 'markdown') print(harmlessLines(sideBySideMarkdown(table)));
  else if (format === 'csv') print(sideBySideCsv(table).split('\r\n').map(harmlessLines).join('\r\n'));
  else if (format !== 'link') print(sideBySideText(table).join('\n'));
  if (studio) {
    const name = listOf(table.environments.map(({ label }) => label));
    const link = linkInto(studio, linkTo(analysis, { id: randomUUID(), name, sideBySide: names }));
    print(format === 'markdown' ? `\n[Open this table in Slipway](<${link}>)` : link);
  }
  if (format === 'csv' || format === 'link') for (const caveat of table.caveats) tell(caveat);
}

export const environments: Command = {
  name: 'environments',
  usage: 'slipway environments PATH…',
  summary: 'List the environments, or set them side by side',
  flags: [
    { name: 'compare', help: 'Prints the rows in which they differ. Repeat --environment to choose them' },
    {
      name: 'format',
      choices: ['text', 'json', 'markdown', 'csv', 'link'],
      help: 'Default: text. The last three need --compare',
    },
    STUDIO_FLAG,
    EXCLUDE_FLAG,
    ...SETTING_FLAGS,
  ],
  async run(call) {
    const [settings, studio, format = 'text'] = [settingsOf(call), studioOf(call), flagValue(call, 'format')];
    const compares = call.flags.has('compare');
    if (!compares && (studio || !['text', 'json'].includes(format)))
      throw new Failure(`${studio ? '--studio' : `--format ${format}`} needs --compare.`);
    const input = await requireInput(call.operands, { exclude: call.flags.get('exclude') });
    const { environment: _, ...forAll } = settings;
    const analysis = await analyzeInput(input, compares ? forAll : settings);
    const all = analysis.report.detail.environments;
    if (compares) printComparison(call, analysis, studio);
    else if (format === 'json') printJson(all.map(({ environment }) => environment));
    else print(all.length > 0 ? environmentsTable(all).join('\n') : NONE);
    return EXIT.fine;
  },
};
