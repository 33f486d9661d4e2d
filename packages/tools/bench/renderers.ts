/** Slipway against helm and kustomize, in turns, on the same files. They only render; Slipway also analyses. */
import { ok, strictEqual } from 'node:assert';
import { existsSync } from 'node:fs';
import { analyze, createAnalyzer, type Environment, type Report } from '@slipway/core';
import { onDisk, outputOf, versionOf, writeFolder } from './inputs.ts';
import { figure, lead, leftOut, median, type Part, timed, wallClock } from './measure.ts';
import { CHART, GLOBALS, HOST, readPhalanx, SITE, VALUES, withoutRemoteCharts } from './phalanx.ts';
import { type Files, overlays } from './workloads.ts';

const WARM_UP = 3;
const ROUNDS = 11;
const EDITS = 5;

interface Contest {
  readonly files: Files;
  readonly environment: Environment;
  /** Each edit gives `host` in `file` another ending, which both sides must then show. */
  readonly file: string;
  readonly host: string;
  readonly command: readonly [program: string, ...args: string[]];
}

const hostsIn = ({ clusters }: Report): string =>
  JSON.stringify(
    clusters.flatMap(({ listeners }) => listeners.flatMap(({ brokers }) => brokers.map(({ host }) => host))),
  );

type Times = Record<'theirs' | 'cold' | 'edit', number>;

/** Always by the wall clock, since the other side is a process. */
function contest({ files, environment, file, host, command: [program, ...args] }: Contest): Promise<Times> {
  const settings = { environments: [environment], environment: environment.name };
  let turn = 0;
  function edit(): { text: string; shown: string } {
    const shown = `${host}x${turn++}`;
    return { text: (files[file] ?? '').split(host).join(shown), shown };
  }
  async function ours(run: typeof analyze, resources: number): Promise<number> {
    const { text, shown } = edit();
    const workspace = { files: { ...files, [file]: text }, settings };
    const [time, report] = await timed(wallClock, () => run(workspace));
    ok(report.complete && hostsIn(report).includes(shown), `Slipway does not show ${shown}.`);
    strictEqual(report.detail.deployed.resources.length, resources, `Slipway and ${program} made different resources.`);
    return time;
  }
  return onDisk(files, async (folder) => {
    const analyzer = createAnalyzer();
    const laps: Times[] = [];
    for (let round = -WARM_UP; round < ROUNDS; round++) {
      const { text, shown } = edit();
      writeFolder(folder, { [file]: text });
      const [theirs, output] = await timed(wallClock, () => outputOf(program, args, folder));
      ok(output.includes(shown), `${program} does not show ${shown}.`);
      const resources = output.match(/^kind: /gm)?.length ?? 0;
      const cold = await ours(analyze, resources);
      const edits: number[] = [];
      for (let key = 0; key < EDITS; key++) edits.push(await ours(analyzer.analyze, resources));
      if (round >= 0) laps.push({ theirs, cold, edit: median(edits) });
    }
    const of = (name: keyof Times): number => median(laps.map((times) => times[name]));
    return { theirs: of('theirs'), cold: of('cold'), edit: of('edit') };
  });
}

export async function againstHelm(phalanx: string): Promise<Part> {
  const afterEdit = {
    measure: 'Phalanx, one site, after an edit to its values',
    target: '5 times as fast as `helm template`',
  };
  const uncached = { measure: 'Phalanx, one site, with nothing cached', target: "at most twice helm's time" };
  const version = versionOf('helm');
  if (!version) return leftOut('helm is not on `PATH`', afterEdit, uncached);
  if (!existsSync(phalanx)) return leftOut('phalanx is not at hand; see `--phalanx`', afterEdit, uncached);
  const flags = Object.entries(GLOBALS).map(([key, value]) => `--set=${key}=${value}`);
  const { theirs, cold, edit } = await contest({
    files: withoutRemoteCharts(readPhalanx(phalanx)),
    environment: { name: SITE, chart: CHART, values: [VALUES], set: GLOBALS, release: 'sasquatch' },
    file: VALUES,
    host: HOST,
    command: ['helm', 'template', 'sasquatch', CHART, `--values=${VALUES}`, ...flags],
  });
  const measured = `${figure(cold)} ms against ${figure(theirs)} ms: ${figure(cold / theirs)} times its time`;
  return {
    results: [
      { ...afterEdit, ...lead(5, edit, theirs) },
      { ...uncached, measured, met: cold <= 2 * theirs },
    ],
    details: `helm was ${version}.`,
  };
}

export async function againstKustomize(): Promise<Part> {
  const row = {
    measure: 'An overlay of 100 resources, after an edit to a patch',
    target: '10 times as fast as `kustomize build`',
  };
  const version = versionOf('kustomize');
  if (!version) return leftOut('kustomize is not on `PATH`', row);
  const { theirs, edit } = await contest({
    files: overlays(1, 100),
    environment: { name: 'site-0', kustomize: 'overlays/site-0' },
    file: 'overlays/site-0/hosts.yaml',
    host: 'front',
    command: ['kustomize', 'build', 'overlays/site-0'],
  });
  return { results: [{ ...row, ...lead(10, edit, theirs) }], details: `kustomize was ${version}.` };
}
