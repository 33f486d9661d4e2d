import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { expect, test } from 'vitest';
import { folderWith } from '../cli/src/testing/index.ts';

const REFUSED = [
  ['packages/core/src/a.ts', 'node:fs/promises'],
  ['packages/core/src/b.ts', 'react'],
  ['packages/core/src/domains/nodes/a.ts', 'yaml'],
  ['packages/cli/src/a.ts', '../../core/src/report/engine.ts'],
  ['app/shell/a.ts', '@slipway/core'],
  ['app/shell/b.ts', '@slipway/core/engine'],
  ['app/shell/c.ts', 'monaco-editor/editor'],
  ['app/features/editor/a.ts', '../../../packages/core/src/report/engine.ts'],
  ['app/features/previews/kraft/a.ts', '../listeners/Table.tsx'],
  ['app/features/previews/kraft/b.ts', '../../editor/monaco.ts'],
];

const ALLOWED = [
  ['packages/core/src/source/b.ts', 'yaml'],
  ['packages/core/src/domains/nodes/c.ts', '../../source/field.ts'],
  ['app/session/analysis/responder.ts', '@slipway/core/engine'],
  ['app/features/editor/b.ts', 'monaco-editor/editor'],
  ['app/features/previews/kraft/c.ts', '@slipway/core/view'],
];

test('lint refuses an import of a package where it does not belong, and no other', () => {
  const cwd = folderWith({
    'biome.json': readFileSync(new URL('../../biome.json', import.meta.url)),
    ...Object.fromEntries([...REFUSED, ...ALLOWED].map(([file, from]) => [file, `export { x } from '${from}';\n`])),
  });
  const biome = createRequire(import.meta.url).resolve('@biomejs/biome/bin/biome');
  const args = [biome, 'lint', '--vcs-enabled=false', '--reporter=github', '--max-diagnostics=none'];
  const { stdout } = spawnSync(process.execPath, args, { cwd, encoding: 'utf8' });
  const flagged = [...stdout.matchAll(/noRestrictedImports,file=([^,]+)/g)].map(([, file]) =>
    file.replace(`${cwd}/`, ''),
  );
  expect(flagged.sort()).toEqual(REFUSED.map(([file]) => file).sort());
});
