import { analyze } from '@slipway/core';
import { NOTHING_DEPLOYED } from '@slipway/core/view';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { HINT_MS, useAnalysis } from '../analysis.ts';
import { addFiles } from '../files.ts';
import { currentWorkspace, load, setText, write } from '../workspace.ts';
import { HANG_MS } from './connection.ts';
import { createResponder } from './responder.ts';
import { Scheduler } from './scheduler.ts';

const listener = (port) => `listeners:\n  - { name: plain, port: ${port}, type: internal, tls: false }\n`;
const report = () => useAnalysis.getState().report;

let scheduler: Scheduler;
let stop = () => {};
let sent = [];
/** What the next requests meet: `crash` or `hang`. */
let faults = [];

function spawn() {
  const respond = createResponder();
  const worker = {
    terminate: () => {},
    async postMessage(request) {
      sent.push(request);
      const fault = faults.shift();
      const data = structuredClone(await respond(structuredClone(request)));
      if (fault === 'crash') worker.onerror({ message: 'Out of memory.' });
      else if (fault !== 'hang') worker.onmessage({ data });
    },
  };
  return worker;
}

beforeEach(async () => {
  [sent, faults] = [[], []];
  load({ files: { 'a.yaml': listener(9092), 'b.yaml': `metadata: { name: b }\n${listener(9093)}`, 'c.yaml': 'c: [' } });
  scheduler = new Scheduler(spawn);
  stop = scheduler.start();
  await scheduler.caughtUp();
  sent = [];
});

afterEach(() => {
  stop();
  vi.useRealTimers();
});

/** The resources stay in the worker. */
function expectedReport() {
  const whole = analyze(currentWorkspace());
  return { ...whole, detail: { ...whole.detail, deployed: NOTHING_DEPLOYED } };
}

test('a burst of edits sends the first and the last, and only the file that changed', async () => {
  for (const port of [9100, 9101, 9102]) setText('a.yaml', listener(port));
  await scheduler.caughtUp();
  expect(sent.map(({ changed }) => changed)).toEqual([[['a.yaml', listener(9100)]], [['a.yaml', listener(9102)]]]);
  expect(report()).toEqual(expectedReport());
});

test('what an edit does not touch keeps its identity', async () => {
  write({ files: { 'a.yaml': listener(9092), 'c.yaml': 'c: 1' } });
  await scheduler.caughtUp();
  const before = report();
  setText('c.yaml', 'c: 2');
  await scheduler.caughtUp();
  expect(report()).not.toBe(before);
  expect(report().clusters).toHaveLength(1);
  expect(report().clusters).toBe(before.clusters);
});

test('a result stands in while its document is half typed, but never for a file that took its place', async () => {
  const fromA = () => report().clusters.filter(({ file }) => file === 'a.yaml');
  setText('a.yaml', `${listener(9092)}"`);
  await scheduler.caughtUp();
  expect(fromA()).toMatchObject([{ detail: { stale: { file: 'a.yaml' } } }]);
  addFiles({ 'a.yaml': '"' });
  await scheduler.caughtUp();
  expect(fromA()).toEqual([]);
});

test('another workspace never shows this one’s report', async () => {
  const shown = [];
  setText('a.yaml', listener(9100));
  const unsubscribe = useAnalysis.subscribe((state) => shown.push(state.report?.clusters.length));
  load({ files: {} });
  await scheduler.caughtUp();
  unsubscribe();
  expect(shown).toEqual([undefined, 0]);
});

test('a crashed worker is replaced without a word', async () => {
  faults = ['crash'];
  setText('a.yaml', listener(9100));
  await scheduler.caughtUp();
  expect(useAnalysis.getState().failure).toBeNull();
  expect(report()).toEqual(expectedReport());
});

test('a stuck worker gets a progress hint, and then is replaced', async () => {
  vi.useFakeTimers();
  faults = ['hang'];
  setText('a.yaml', listener(9100));
  await vi.advanceTimersByTimeAsync(HANG_MS - 1);
  expect(useAnalysis.getState().slow).toBe(true);
  await vi.advanceTimersByTimeAsync(1);
  await scheduler.caughtUp();
  expect(report().clusters[0].listeners[0].bootstrap.port).toBe(9100);
});

test.each(['hang', 'crash'])('the report of replaced files does not outlast a %s on the new ones', async (fault) => {
  vi.useFakeTimers();
  faults = [fault, fault];
  addFiles({ 'a.yaml': listener(9099) });
  await vi.advanceTimersByTimeAsync(HINT_MS);
  expect(report()).toBeNull();
  await vi.advanceTimersByTimeAsync(2 * HANG_MS);
  await scheduler.caughtUp();
});

test('a second crash is reported, the last report stays, and Retry recovers', async () => {
  const before = report();
  faults = ['crash', 'crash'];
  setText('a.yaml', listener(9100));
  await expect(scheduler.ask('explain', { code: 'bad-setting' })).rejects.toThrow('Out of memory.');
  expect(report()).toBe(before);
  scheduler.retry();
  expect(await scheduler.ask('explain', { code: 'bad-setting' })).toMatchObject({ area: 'settings' });
  expect(report()).toEqual(expectedReport());
});
