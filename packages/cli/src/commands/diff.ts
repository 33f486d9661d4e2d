import { randomUUID } from 'node:crypto';
import { type Analysis, compare, linkTo, prepareReview, reviewMarkdown, verdictOf } from '@slipway/core/engine';
import { type Baseline, code, environmentNamed, listOf, plural, type Settings } from '@slipway/core/view';
import { type Call, type Command, flagValue } from '../command.ts';
import { requireEnvironment } from '../environments.ts';
import { EXIT, Failure } from '../failure.ts';
import { readGitSides, type Side, type Sides } from '../git/sides.ts';
import { analyzeInput } from '../input/analyze.ts';
import { EXCLUDE_FLAG, readInput } from '../input/read.ts';
import { SETTING_FLAGS, settingsOf } from '../settings.ts';
import { linkInto, STUDIO_FLAG, studioOf } from '../studio.ts';
import { harmlessLines, print, printJson, tell } from '../terminal.ts';

const EXITS = { fine: EXIT.fine, disruptive: EXIT.found, unknown: EXIT.failed } as const;

async function readSides(call: Call): Promise<Sides> {
  const [range, exclude] = [flagValue(call, 'git'), call.flags.get('exclude')];
  if (range !== undefined) return readGitSides(range, call.operands, exclude);
  const [before, after, ...extra] = call.operands;
  if (before === undefined || after === undefined || extra.length > 0) {
    throw new Failure(
      'give two paths: slipway diff BEFORE AFTER. To compare several files, name their folders. To compare revisions, give --git RANGE.',
    );
  }
  if (before === '-' && after === '-') throw new Failure('standard input can be only one of BEFORE and AFTER.');
  const read = async (path: string): Promise<Side> => ({
    label: path === '-' ? 'standard input' : path,
    input: await readInput([path], { ownRoot: true, exclude }),
  });
  return { before: await read(before), after: await read(after), passedOver: [] };
}

/** A side that lacks the chosen environment is empty, since the environment is new or gone. */
async function analyzeSides({ before, after }: Sides, settings: Settings): Promise<[Analysis, Analysis]> {
  const { environment, ...forAll } = settings;
  const both = [await analyzeInput(before.input, forAll), await analyzeInput(after.input, forAll)] as const;
  if (!environment) return [...both];
  const [old, fresh] = [both[0].report.detail.environments, both[1].report.detail.environments];
  const { name } = environmentNamed(fresh, environment) ?? requireEnvironment([...old, ...fresh], environment);
  const narrowed = (all: Analysis): Analysis =>
    all.other(
      all.report.detail.environments.some((one) => one.name === name)
        ? { ...all.workspace, settings: { ...all.workspace.settings, environment: name } }
        : { files: {}, settings: {} },
    );
  return [narrowed(both[0]), narrowed(both[1])];
}

const describePassedOver = (paths: readonly string[]): string[] =>
  paths.length === 0
    ? []
    : [
        `${plural(paths.length, 'changed file is no manifest, and was', 'changed files are no manifests, and were')} not read: ${listOf(paths.map(code))}.`,
      ];

export const diff: Command = {
  name: 'diff',
  usage: 'slipway diff BEFORE AFTER',
  summary: 'Print the review of a change, by its effect',
  details: [
    'BEFORE and AFTER are each a file, a folder, or - for standard input. Either may be empty.',
    'Or: slipway diff --git RANGE [PATH…], which reads both sides from git. PATHs narrow it.',
  ].join('\n'),
  flags: [
    { name: 'git', value: 'RANGE', help: 'main...HEAD, A..B, or one revision to compare with the working tree' },
    { name: 'format', choices: ['markdown', 'json', 'link'], help: 'Default: markdown' },
    STUDIO_FLAG,
    EXCLUDE_FLAG,
    ...SETTING_FLAGS,
  ],
  async run(call) {
    const [settings, studio, format] = [settingsOf(call), studioOf(call), flagValue(call, 'format')];
    const sides = await readSides(call);
    const [before, after] = await analyzeSides(sides, settings);
    const baseline: Baseline = { ...before.workspace, label: sides.before.label };
    const { label } = sides.after;
    const review = prepareReview(after, { baseline, label, baselineReport: before.report });
    if (!review.before) throw new Error('The review lost its baseline.');

    const result = compare(review.before.report, review.after.report);
    const remarks = describePassedOver(sides.passedOver);
    const fragment = () => linkTo(after, { id: randomUUID(), name: `${label} against ${baseline.label}`, baseline });
    if (format === 'json') printJson(result);
    else if (format === 'link') print(linkInto(studio, fragment()));
    else {
      const packed = studio && fragment();
      const link = studio && { address: packed ? linkInto(studio, packed) : null };
      print(harmlessLines(reviewMarkdown({ ...review, remarks, link })));
    }
    if (format === 'json' || format === 'link') for (const remark of remarks) tell(remark);
    const { status, sentence } = verdictOf(result.changes, review.before.report, review.after.report);
    if (status === 'unknown') tell(sentence);
    return EXITS[status];
  },
};
