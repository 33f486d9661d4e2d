/** Slipway's renderer against `kustomize build`. `SEEDS=500-2000` tries other overlays. */
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { render } from '@slipway/core';
import { expect, onTestFinished, test } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { overlayOf } from './overlays.ts';

const [from = 0, to = 400] = process.env.SEEDS?.split('-').map(Number) ?? [];
const SEEDS = Array.from({ length: to - from }, (_, at) => from + at);
const tally = { built: 0, refused: 0, declined: 0 };

function folderWith(files: Record<string, string>): string {
  const folder = mkdtempSync(join(tmpdir(), 'slipway-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

/** `render` groups resources by their files, so the order is not compared. */
function inOrder(resources: readonly object[]): object[] {
  const idOf = ({ kind, metadata }: { kind?: string; metadata?: { name?: string; namespace?: string } }): string =>
    `${kind} ${metadata?.name} ${metadata?.namespace}`;
  return resources.toSorted((a, b) => idOf(a).localeCompare(idOf(b)));
}

test.each(SEEDS)('overlay %i', (seed) => {
  const files = overlayOf(seed);
  const cwd = folderWith(files);
  const real = spawnSync('kustomize', ['build', '--enable-helm', 'prod'], { cwd, encoding: 'utf8' });
  if (real.error) throw new Error(`kustomize must be on PATH: ${real.error.message}`);
  const { resources, problems } = render({ files }, { name: 'prod', kustomize: 'prod' });
  const errors = problems.filter(({ severity }) => severity === 'error');
  if (errors.some(({ code }) => code === 'render-declined')) tally.declined++;
  else if (real.status === 0) {
    tally.built++;
    expect(errors).toEqual([]);
    expect(inOrder(resources)).toEqual(inOrder(parseAllDocuments(real.stdout).map((doc) => doc.toJS())));
  } else {
    tally.refused++;
    expect(
      errors.map(({ code }) => code),
      real.stderr,
    ).toContain('render-failed');
  }
});

test('most overlays build, some are refused, and few are declined', () => {
  expect(tally.built).toBeGreaterThan(SEEDS.length * 0.4);
  expect(tally.refused).toBeGreaterThan(SEEDS.length * 0.05);
  expect(tally.declined).toBeLessThan(SEEDS.length * 0.05);
});
