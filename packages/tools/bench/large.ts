/** Large input through the command line, in a bounded heap. */
import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import type { Report } from '@slipway/core';
import { onDisk } from './inputs.ts';
import { figure, type Part, type Result, timed, wallClock } from './measure.ts';
import { type Bulk, dump, unrelatedRepository } from './workloads.ts';

const HEAP_MB = 512;
const BIN = resolve('packages/cli/bin/slipway.js');

async function readWhole(measure: string, { files, resources }: Bulk): Promise<Result> {
  const args = [`--max-old-space-size=${HEAP_MB}`, BIN, 'check', '.', '--format', 'json'];
  const [time, { stdout, signal, status }] = await onDisk(files, (cwd) =>
    timed(wallClock, () => spawnSync(process.execPath, args, { cwd, encoding: 'utf8', maxBuffer: 2 ** 29 })),
  );
  const row = { measure, target: `read whole, in a ${HEAP_MB} MB heap` };
  if (!stdout) return { ...row, measured: `no report: it ended with ${signal ?? status}`, met: false };
  const { complete, clusters, detail }: Report = JSON.parse(stdout);
  const read = [detail.checked, detail.partlyChecked, detail.unchecked]
    .flatMap(Object.values<number>)
    .reduce((a, b) => a + b, 0);
  return {
    ...row,
    measured: `${figure(read)} of ${figure(resources)} resources in ${figure(time / 1000)} s`,
    met: complete && read === resources && clusters.length === 1,
  };
}

export const largeInput = async (): Promise<Part> => ({
  results: [
    await readWhole('A 10 MB dump of a Kafka, its users and topics, and Deployments', dump(10e6)),
    await readWhole('A 30 MB repository of unrelated manifests with one Kafka', unrelatedRepository(30e6)),
  ],
});
