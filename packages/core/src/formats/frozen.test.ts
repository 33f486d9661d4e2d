/** The files in `fixtures/v1` were written by the first release. Never change them: make the code read them. */
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { study } from '../testing/index.ts';
import { importArchive } from './archive.ts';
import { readSaved } from './document.ts';
import { decodeLink } from './link.ts';
import { applyPatch, readJournal } from './patch.ts';

const fixture = (name: string) => readFileSync(new URL(`fixtures/v1/${name}`, import.meta.url));
const workspace = JSON.parse(String(fixture('design.json')));
const saved = { ...workspace, example: null, activeFile: 'orders/pool.yaml', received: false };

test('a version 1 link opens whole', () => {
  expect(decodeLink(String(fixture('link.txt')))).toEqual({ ok: true, value: workspace });
});

test('a version 1 export opens whole', () => {
  expect(importArchive(fixture('export.zip'))).toEqual({ ok: true, value: { kind: 'workspace', workspace } });
});

test('a version 1 saved workspace opens whole', () => {
  expect(readSaved(JSON.parse(String(fixture('workspace.json'))).json)).toEqual({ ok: true, value: saved });
});

test('a version 1 journal still fits its workspace', () => {
  const journal = readJournal(String(fixture('journal.json')));
  const results = journal.ok ? journal.value.patches.map(([, patch]) => applyPatch(saved, patch)) : [];
  const files = { ...workspace.files, 'orders/pool.yaml': `${workspace.files['orders/pool.yaml']}# last words` };
  expect(results).toEqual([{ saved: { ...saved, files }, conflict: false }]);
});

test('a version 1 workspace shows the result that its author saw', () => {
  const { clusters } = study(workspace.files, workspace.settings).report;
  expect(clusters.map(({ name, strimzi }) => `${name} ${strimzi}`)).toEqual(['legacy 0.45', 'orders 1.2']);
  expect(clusters[1].listeners[0].brokers[4]).toMatchObject({ host: 'broker-4.example.org', port: 9004 });
});
