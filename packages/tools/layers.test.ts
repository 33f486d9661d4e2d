import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ROOT } from '../cli/src/testing/index.ts';
import { circularImports, importsOf, upwardImports } from './layers.ts';

const LAYERS = {
  'packages/core/src': [
    'base',
    'source',
    'model',
    'render',
    'workspace',
    'domains',
    'report',
    'actions',
    'review',
    'formats',
  ],
  app: ['styles', 'ui', 'session', 'widgets', 'features', 'shell'],
};

function importsIn(folder) {
  const paths = readdirSync(join(ROOT, folder), { recursive: true })
    .map((path) => path.replaceAll('\\', '/'))
    .filter((path) => /\.tsx?$/.test(path) && !/\.(?:test|check)\.|(?:^|\/)testing\//.test(path));
  return importsOf(Object.fromEntries(paths.map((path) => [path, readFileSync(join(ROOT, folder, path), 'utf8')])));
}

describe.each(Object.entries(LAYERS))('%s', (folder, layers) => {
  const imports = importsIn(folder);

  test('no import runs upward', () => {
    expect(imports.length).toBeGreaterThan(100);
    expect(upwardImports(imports, layers)).toEqual([]);
  });

  test('no folders form a circle', () => {
    expect(circularImports(imports)).toEqual([]);
  });
});

test.each([
  ['a plain import', "import { b } from '../high/b.ts';"],
  ['a type-only import', "import type {\n  B,\n} from '../high/b.ts';"],
  ['a re-export', "export * from '../high/b.ts';"],
  ['a lazy import', "const b = lazy(() => import('../high/b.ts'));"],
  ['an import for its effect', "import '../high/b.ts';"],
  ['a worker', "new Worker(new URL('../high/b.ts', import.meta.url));"],
])('%s counts', (_, text) => {
  expect(upwardImports(importsOf({ 'low/a.ts': text }), ['low', 'high'])).toEqual(['low/a.ts imports high/b.ts']);
});

test('a circle is found through other files and a third folder', () => {
  const files = { 'x/a/1.ts': "import '../b/1.ts';", 'x/b/2.ts': "import '../c/1.ts';" };
  expect(circularImports(importsOf(files))).toEqual([]);
  expect(circularImports(importsOf({ ...files, 'x/c/deep/2.ts': "import '../../a/2.ts';" }))).toHaveLength(3);
});

test('a folder outside the layers is refused', () => {
  expect(() => upwardImports(importsOf({ 'new/a.ts': "import '../low/b.ts';" }), ['low'])).toThrow('in no layer');
});
