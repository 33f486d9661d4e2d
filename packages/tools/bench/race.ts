/** Slipway against the peer, in turns, on the same text. */
import { deepStrictEqual } from 'node:assert';
import { existsSync } from 'node:fs';
import { analyze, createAnalyzer, type Report } from '@slipway/core';
import { type Clock, figure, lead, leftOut, median, type Part, type Rows, timed } from './measure.ts';
import { createPeer, type Peer } from './peer.ts';
import { type Files, fleet, largeFile, plantError } from './workloads.ts';

/** Measured runs for each number of lines. */
const RUNS = new Map([
  [200, 41],
  [2_000, 21],
  [20_000, 9],
]);

type Times = Record<'first' | 'peerFirst' | 'edit' | 'peerEdit' | 'peerOneFile', number>;

const errorsIn = ({ problems, complete }: Report): string[] =>
  complete ? problems.filter(({ severity }) => severity === 'error').map(({ file, line }) => `${file}:${line}`) : [];

async function race(clean: Files, runs: number, peer: Peer, clock: Clock): Promise<Times> {
  let turn = 0;
  async function lap(
    who: string,
    check: (files: Files, edited: string) => string[] | Promise<string[]>,
  ): Promise<number> {
    const { files, file, line } = plantError(clean, turn++);
    const [time, found] = await timed(clock, () => check(files, file));
    deepStrictEqual(
      found,
      [`${file}:${line}`],
      `${who} must find the planted error and no other, but found [${found}].`,
    );
    return time;
  }
  const analyzer = createAnalyzer();
  const laps: Times[] = [];
  // The first lap fills the caches, and is not counted.
  for (let run = 0; run <= runs; run++) {
    const first = await lap('Slipway', (files) => errorsIn(analyze({ files })));
    const peerFirst = await lap('The peer', (files) => peer.validate(files, true));
    const peerEdit = await lap('The peer', (files) => peer.validate(files, false));
    const peerOneFile =
      Object.keys(clean).length === 1
        ? peerEdit
        : await lap('The peer', (files, file) => peer.validate({ [file]: files[file] ?? '' }, false));
    const edits: number[] = [];
    for (let key = 0; key < 5; key++)
      edits.push(await lap('Slipway', (files) => errorsIn(analyzer.analyze({ files }))));
    if (run > 0) laps.push({ first, peerFirst, edit: median(edits), peerEdit, peerOneFile });
  }
  // The peer keeps every parse for good, which would slow the garbage collector in later races.
  await peer.validate(Object.fromEntries(Object.keys(clean).map((file) => [file, '\n'])), true);
  const of = (name: keyof Times): number => median(laps.map((times) => times[name]));
  return {
    first: of('first'),
    peerFirst: of('peerFirst'),
    edit: of('edit'),
    peerEdit: of('peerEdit'),
    peerOneFile: of('peerOneFile'),
  };
}

const HEADER = [
  'Median ms',
  'Lines',
  'First',
  'Peer, first',
  'After an edit',
  'Peer, after an edit',
  'Peer, edited file only',
];

async function againstPeer(name: string, make: (lines: number) => Files, crds: string, clock: Clock): Promise<Part> {
  const edit = {
    measure: `Analysis after a one-character edit: ${name}, 20,000 lines`,
    target: '20 times as fast as the peer',
  };
  const first = (lines: number) => ({
    measure: `First analysis: ${name}, ${figure(lines)} lines`,
    target: 'no slower than the peer',
  });
  if (!existsSync(crds))
    return leftOut("Strimzi's CRDs are not at hand; see `--crds`", edit, first(2_000), first(20_000));
  const peer = createPeer(crds);
  await race(make(2_000), 5, peer, clock);
  const raced = new Map<number, Times>();
  for (const [lines, runs] of RUNS) raced.set(lines, await race(make(lines), runs, peer, clock));
  const all = [...raced];
  return {
    results: [
      ...all.flatMap(([lines, times]) =>
        lines === 20_000 ? { ...edit, ...lead(20, times.edit, times.peerEdit) } : [],
      ),
      ...all.flatMap(([lines, times]) =>
        lines >= 2_000 ? { ...first(lines), ...lead(1, times.first, times.peerFirst) } : [],
      ),
    ],
    table: {
      header: HEADER,
      rows: all.map(([lines, times]) => [name, ...[lines, ...Object.values(times)].map(figure)]),
    },
  };
}

export const peerRows = (crds: string, clock: Clock): Rows => ({
  file: () => againstPeer('one file', largeFile, crds, clock),
  fleet: () => againstPeer('fleet', fleet, crds, clock),
});
