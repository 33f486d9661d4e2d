import { ok } from 'node:assert';
import { analyze, createAnalyzer, type Report } from '@slipway/core';
import { type Clock, collectGarbage, figure, median, type Part, type Rows, timed } from './measure.ts';
import {
  type Files,
  fleet,
  largeFile,
  manyAcls,
  manyBrokers,
  manyOperators,
  manySidecars,
  manyTopics,
  manyUsers,
  overlays,
} from './workloads.ts';

const MOST = 12;
const ROUNDS = 3;

interface Axis {
  readonly name: string;
  readonly small: number;
  make(size: number): Files;
  /** The size as the report shows it, to prove that all the work was done. */
  sizeOf(report: Report): number | undefined;
}

const AXES: readonly Axis[] = [
  { name: 'lines in one file', small: 20_000, make: largeFile, sizeOf: (report) => report.clusters.length * 40 },
  { name: 'lines in a fleet', small: 20_000, make: fleet, sizeOf: (report) => report.clusters.length * 200 },
  {
    name: 'brokers',
    small: 900,
    make: manyBrokers,
    sizeOf: (report) => report.clusters[0]?.listeners[0]?.brokers.length,
  },
  {
    name: 'users',
    small: 1_000,
    make: manyUsers,
    sizeOf: (report) => report.secrets.filter((s) => s.designedLabels).length,
  },
  {
    name: 'sidecars',
    small: 1_000,
    make: manySidecars,
    sizeOf: (report) => report.sidecars.filter((s) => s.resolved).length,
  },
  {
    name: 'environments',
    small: 20,
    make: (count) => overlays(count, 20),
    sizeOf: (report) => new Set(report.clusters.map(({ namespace }) => namespace)).size,
  },
  {
    name: 'topics',
    small: 1_000,
    make: manyTopics,
    sizeOf: (report) => report.topics.filter(({ detail }) => detail.state.value === 'served').length,
  },
  {
    name: 'ACLs',
    small: 1_000,
    make: manyAcls,
    sizeOf: (report) => report.users.flatMap(({ detail }) => detail.acls).length,
  },
  {
    name: 'operators',
    small: 100,
    make: manyOperators,
    sizeOf: (report) => report.secrets.filter((s) => s.designedLabels).length / 10,
  },
];

function heapInUse(): number {
  // Compiled code can keep the last analysis alive, until another takes its place.
  analyze({ files: fleet(200) });
  collectGarbage();
  collectGarbage();
  return process.memoryUsage().heapUsed;
}

const held: unknown[] = [];

function hold(files: Files): void {
  const analyzer = createAnalyzer();
  held.push(analyzer, analyzer.analyze({ files }));
}

/** Megabytes that are freed when an analyser and its report are let go. */
function memoryOf(files: Files): number {
  hold(files);
  const holding = heapInUse();
  held.length = 0;
  const freed = holding - heapInUse();
  ok(freed > Object.values(files).join('').length, 'The analysis was not freed, so its size is void.');
  return freed / 1e6;
}

/**
 * The sizes take turns, so that both meet the same machine. No collection is forced: it discards compiled code, a fixed
 * cost that would flatter the larger size.
 */
async function costs(axis: Axis, clock: Clock): Promise<{ time: number; memory: number }[]> {
  const sides = [
    { size: axis.small, runs: 5 },
    { size: axis.small * 10, runs: 1 },
  ].map(({ size, runs }) => ({ size, runs, files: axis.make(size), times: [] as number[] }));
  for (let round = 0; round <= ROUNDS; round++) {
    for (const { size, runs, files, times } of sides) {
      for (let run = 0; run < runs; run++) {
        const [time, found] = await timed(clock, () => axis.sizeOf(analyze({ files })));
        ok(found === size, `The report shows ${found} ${axis.name}, not ${size}.`);
        if (round > 0) times.push(time);
      }
    }
  }
  return sides.map(({ files, times }) => ({ time: median(times), memory: memoryOf(files) }));
}

const HEADER = ['Scaled', 'Size', 'First analysis, ms', 'Memory held, MB'];

async function scaling(axis: Axis, clock: Clock): Promise<Part> {
  const [small, large] = await costs(axis, clock);
  ok(small && large);
  const [time, memory] = [large.time / small.time, large.memory / small.memory];
  const pair = (from: number, to: number): string => `${figure(from)} → ${figure(to)}`;
  const result = {
    measure: `Ten times the ${axis.name}`,
    target: `at most ${MOST} times the time and the memory`,
    measured: `${figure(time)} times the time, ${figure(memory)} times the memory`,
    met: time <= MOST && memory <= MOST,
  };
  const row = [
    axis.name,
    pair(axis.small, axis.small * 10),
    pair(small.time, large.time),
    pair(small.memory, large.memory),
  ];
  return { results: [result], table: { header: HEADER, rows: [row] } };
}

/** Each goes by the last word of its name. */
export const scalingRows = (clock: Clock): Rows =>
  Object.fromEntries(AXES.map((axis) => [axis.name.replace(/.* /, '').toLowerCase(), () => scaling(axis, clock)]));
