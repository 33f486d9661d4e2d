/** Runs `.ci/run` in a folder of its own, where npm, node and micromamba only record how they were called. */
import { spawnSync } from 'node:child_process';
import { chmodSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, ROOT } from '../../cli/src/testing/index.ts';
import { onPath } from './path.js';

function ci({ programs = {}, files = {}, env = {} } = {}) {
  const all = Object.entries({ npm: '', node: '', ...programs });
  const home = folderWith({
    'clone/.ci/run': readFileSync(join(ROOT, '.ci/run')),
    ...Object.fromEntries(all.map(([name, body]) => [`bin/${name}`, `#!/bin/sh\necho "ran ${name} $*"\n${body}\n`])),
    ...files,
  });
  for (const [name] of all) chmodSync(join(home, 'bin', name), 0o755);
  for (const name of ['dirname', 'ls', 'sed']) symlinkSync(onPath([name]), join(home, 'bin', name));
  const options = { encoding: 'utf8', env: { HOME: home, PATH: join(home, 'bin'), ...env } };
  const { status, stdout } = spawnSync(onPath(['bash']), [join(home, 'clone/.ci/run')], options);
  const lines = (start) => stdout.split('\n').filter((line) => line.startsWith(start));
  return { status, ran: lines('ran '), leftOut: lines('LEFT OUT'), failed: lines('FAILED') };
}

const EQUIPPED = {
  programs: { micromamba: '', kcat: '', actionlint: '', 'firefox-esr': '' },
  files: { 'shared/README': '', 'clone/docs/reviews.md': '' },
};

test('a bare clone runs what it can, and says what the rest needs', () => {
  const { status, ran, leftOut } = ci();
  expect({ status, ran }).toEqual({ status: 0, ran: ['ran npm test', 'ran npm run test:install'] });
  expect(leftOut).toEqual(
    expect.arrayContaining([
      'LEFT OUT  Conformance: it needs ../shared, or SLIPWAY_SHARED',
      expect.stringMatching(/Firefox: it needs firefox-esr/),
      expect.stringMatching(/Renderers .*: it needs micromamba, to install helm kustomize/),
    ]),
  );
});

test('with everything at hand, nothing is left out', () => {
  const { status, ran, leftOut } = ci(EQUIPPED);
  expect({ status, leftOut }).toEqual({ status: 0, leftOut: [] });
  expect(ran).toContainEqual(expect.stringMatching(/^ran node .*run\.mjs \. .*\/shared\/conformance\/helm$/));
  expect(ran).toContainEqual(expect.stringMatching(/^ran npm run test:apiserver -- .*\/shared\/upstream$/));
});

test.each([
  ['a check', { npm: '[ "$1" != test ]' }, 1],
  ['an install', { micromamba: 'exit 1' }, 3],
])('%s that fails is a failure, and the later steps still run', (_, programs, count) => {
  const { status, ran, failed } = ci({ ...EQUIPPED, programs: { ...EQUIPPED.programs, ...programs } });
  expect([status, failed.length, ran.at(-1)]).toEqual([1, count, 'ran npm run test:install']);
});

test('a SLIPWAY_SHARED that is not there is an error', () => {
  expect(ci({ env: { SLIPWAY_SHARED: 'nowhere' } })).toMatchObject({ status: 2, ran: [] });
});
