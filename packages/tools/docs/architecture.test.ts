/** Holds the two pages that describe the code to the code. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../../cli/src/testing/index.ts';
import { exports } from '../../core/package.json';

const [CORE, APP] = ['docs/architecture.md', 'app/README.md'];

const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const quotedIn = (page) => Array.from(read(page).matchAll(/`([^`\n]+)`/g), ([, text]) => text);

const PATHS = ['app', 'e2e', 'packages'].flatMap((top) =>
  readdirSync(join(ROOT, top), { recursive: true }).map((path) => `/${top}/${path.replaceAll('\\', '/')}`),
);

const foldersIn = (folder) =>
  readdirSync(join(ROOT, folder), { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && entry.name !== 'testing')
    .map(({ name }) => name);

test.each([CORE, APP])('%s names only files and folders that exist', (page) => {
  const named = quotedIn(page).filter((text) => /^[\w/.-]+(?:\/|\.tsx?|\.css)$/.test(text) && !text.includes('NAME'));
  const exists = (name) => PATHS.some((path) => `${path}/`.includes(`/${name.replace(/\/$/, '')}/`));
  expect(named.length).toBeGreaterThan(20);
  expect(named.filter((name) => !exists(name))).toEqual([]);
});

test('every entry point, layer and domain of the core is named', () => {
  const entries = Object.keys(exports).map((entry) => `@slipway/core${entry.slice(1)}`);
  const folders = ['packages/core/src', 'packages/core/src/domains'].flatMap(foldersIn).map((name) => `${name}/`);
  expect([...entries, ...folders].filter((name) => !quotedIn(CORE).includes(name))).toEqual([]);
});

test('every feature of the studio is named', () => {
  const row = /^\| `features\/`.*/m.exec(read(APP))[0];
  expect(foldersIn('app/features').filter((name) => !row.includes(name))).toEqual([]);
});
