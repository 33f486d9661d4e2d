import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'vite';
import { expect, test } from 'vitest';
import { folderWith, ROOT } from '../../cli/src/testing/index.ts';
import { licenceNotices } from './notices.ts';

const noticesIn = (folder) => readFileSync(join(folder, 'third-party-notices.txt'), 'utf8');
const namesIn = (notices) => [...notices.matchAll(/^== (\S+) \d/gm)].map(([, name]) => name);

function installed(name, manifest = {}, files = { LICENSE: `Terms of ${name}.` }) {
  const all = {
    'package.json': JSON.stringify({ name, version: '1.0.0', type: 'module', sideEffects: false, ...manifest }),
    'index.js': `export default () => console.log('${name}');`,
    ...files,
  };
  return Object.fromEntries(Object.entries(all).map(([path, text]) => [`node_modules/${name}/${path}`, text]));
}

async function built(files) {
  const root = folderWith({ 'index.html': '<script type="module" src="./main.js"></script>', ...files });
  const { plugin, inWorker } = licenceNotices();
  const options = { root, configFile: false, logLevel: 'silent', build: { assetsInlineLimit: 0 } };
  await build({ ...options, plugins: [plugin], worker: { plugins: inWorker } });
  return noticesIn(join(root, 'dist'));
}

test('a site has the notices of what its page, worker and styles took, and of nothing else', async () => {
  const notices = await built({
    'main.js': `import './main.css'; import used from '@scope/used'; import unused from 'unused';
      import copy from 'host/copies/copied/index.js';
      used(); copy(); import('late').then(console.log); new Worker(new URL('./worker.js', import.meta.url));`,
    'worker.js': "import run from 'in-worker'; run();",
    'main.css': '@font-face { font-family: F; src: url("font/f.woff2"); }',
    ...installed('@scope/used', {}, { 'LICENCE.md': 'Terms of use.', NOTICE: 'A notice too.' }),
    ...installed('unused'),
    ...installed('late', { license: 'MIT', author: { name: 'Someone' } }, {}),
    ...installed('in-worker'),
    ...installed('font', {}, { LICENSE: 'Terms of the font.', 'f.woff2': 'glyphs' }),
    ...installed('copied'),
    ...installed(
      'host',
      { dependencies: { copied: '1', unused: '1' } },
      { LICENSE: 'Terms of host.', 'copies/copied/index.js': 'export default () => console.log(1);' },
    ),
  });
  expect(namesIn(notices)).toEqual(['@scope/used', 'copied', 'font', 'host', 'in-worker', 'late']);
  expect(notices).toContain('Terms of use.\n\nA notice too.');
  expect(notices).toContain('Terms of the font.');
  expect(notices).toContain('It names the MIT licence. Its author is Someone.');
});

test('a package with no licence fails the build', async () => {
  const files = { 'main.js': "import run from 'bare'; run();", ...installed('bare', {}, {}) };
  await expect(built(files)).rejects.toThrow('bare is bundled, but names no licence');
});

test.each(['core', 'cli'])('dist/%s has the notices of the core’s dependencies, and none of the studio’s', (name) => {
  const notices = noticesIn(join(ROOT, 'dist', name));
  expect(namesIn(notices)).toEqual(expect.arrayContaining(['yaml', 'mathjs', '@babel/runtime', 're2js']));
  expect(namesIn(notices)).not.toContain('react');
  for (const file of ['yaml/LICENSE', 'mathjs/NOTICE']) {
    expect(notices).toContain(readFileSync(join(ROOT, 'node_modules', file), 'utf8').trim());
  }
});
