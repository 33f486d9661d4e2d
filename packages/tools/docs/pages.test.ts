/**
 * Keeps the README and the manual true. In a `console` block each `$` line is run, and what follows is its output, with
 * `…` for any text. A `js` block that imports the package is run, and must print its `// prints:` comments.
 */
import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { analyze } from '@slipway/core';
import { RELEASES } from '@slipway/core/view';
import { describe, expect, test } from 'vitest';
import { scripts } from '../../../package.json';
import { BIN, folderWith, ROOT, slipway } from '../../cli/src/testing/index.ts';

const FENCED = /^(`{3,})(\w*)([^\n]*)\n(.*?)^\1$/gms;

function readPage(path) {
  const text = readFileSync(join(ROOT, path), 'utf8');
  const blocks = [...text.matchAll(FENCED)].map(([, , language, note, body]) => ({ language, note, body }));
  return { path, text, blocks, prose: text.replace(FENCED, '') };
}

const PAGES = ['.', 'docs']
  .flatMap((folder) => readdirSync(join(ROOT, folder)).map((name) => join(folder, name)))
  .filter((path) => /^(README|docs\/.*)\.md$/.test(path))
  .map(readPage);

const anchorsOf = ({ prose }) =>
  [...prose.matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, '')
      .replaceAll(' ', '-'),
  );

function isBroken(page, link) {
  const [file, anchor] = link.split('#');
  const path = file ? join(dirname(page.path), file) : page.path;
  return !existsSync(join(ROOT, path)) || (anchor !== undefined && !anchorsOf(readPage(path)).includes(anchor));
}

/** A folder that is like the root of a clone, with the package installed. */
function sandbox() {
  const cwd = folderWith({ 'bin/slipway': `#!/bin/sh\nexec "${process.execPath}" "${BIN}" "$@"\n` });
  chmodSync(join(cwd, 'bin/slipway'), 0o755);
  cpSync(join(ROOT, 'docs/example'), join(cwd, 'docs/example'), { recursive: true });
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(ROOT, join(cwd, 'node_modules/slipway'));
  return { cwd, encoding: 'utf8', env: { PATH: `${cwd}/bin:${process.env.PATH}` } };
}

const patternOf = (shown) =>
  new RegExp(
    `^${shown
      .replace(/[.*+?^${}()|[\]\\]/g, '\\$&')
      .replace(/^…\n/gm, '(?:[^\\n]*\\n)*?')
      .replaceAll('…', '[^]*?')}$`,
  );

/** Blocks that start with a file name in a comment are judged together. */
const fileOf = (body) => /^# (\S+\.yaml)\n/.exec(body)?.[1];

const FLAGS = new Map();

function flagsOf(command) {
  if (!FLAGS.has(command)) FLAGS.set(command, slipway([command, '--help']).stdout.match(/(?<=^ {2})--[\w-]+/gm));
  return FLAGS.get(command);
}

describe.each(PAGES)('$path', (page) => {
  const blocksIn = (language) => page.blocks.filter((block) => block.language === language);

  test('its links lead somewhere', () => {
    const links = [...page.prose.replace(/`[^`\n]*`/g, '').matchAll(/\]\((?!https?:)([^)\s]+)\)/g)];
    expect(links.map(([, link]) => link).filter((link) => isBroken(page, link))).toEqual([]);
  });

  test('the npm scripts and flags that it names exist, and it never fetches the package by name', () => {
    const named = [...page.text.matchAll(/npm run ([\w:]+)/g)].map(([, script]) => script);
    expect(Object.keys(scripts)).toEqual(expect.arrayContaining(named));
    for (const [, command, rest] of page.text.matchAll(/slipway (check|generate|diff) ([^`|>\n]*)/g)) {
      expect([...flagsOf(command), '--help']).toEqual(expect.arrayContaining(rest.match(/--[\w-]+/g) ?? []));
    }
    expect(page.text).not.toMatch(/(npx|npm (i|install|exec))( -[\w-]+)* slipway(?![\w-])/);
  });

  for (const { body } of blocksIn('console')) {
    test(body.slice(0, body.indexOf('\n')), () => {
      const options = sandbox();
      for (const [, command, shown] of body.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm)) {
        const { stdout, status } = spawnSync('bash', ['-c', `exec 2>&1; ${command}`], options);
        expect(stdout).toMatch(patternOf(shown));
        expect(status, stdout).toBeLessThan(2);
      }
    });
  }

  for (const [at, { body }] of blocksIn('js')
    .filter(({ body }) => body.includes("from 'slipway'"))
    .entries()) {
    test(`program ${at + 1} prints what it says`, () => {
      const { stdout, stderr } = spawnSync(process.execPath, ['--input-type=module'], { ...sandbox(), input: body });
      const promised = [...body.matchAll(/\/\/ prints: (.*\n)/g)].map(([, line]) => line).join('');
      expect({ stdout, stderr }).toEqual({ stdout: promised, stderr: '' });
    });
  }

  // The rule catalog has its own test of the examples in the problem reference.
  for (const [at, { body, note }] of (page.path === 'docs/problems.md' ? [] : blocksIn('yaml')).entries()) {
    test(`YAML block ${at + 1} has no error but those that its fence names`, () => {
      const files = Object.fromEntries(
        blocksIn('yaml').flatMap((block) => (fileOf(block.body) ? [[fileOf(block.body), block.body]] : [])),
      );
      const { problems } = analyze({ files: fileOf(body) ? files : { 'example.yaml': body } });
      const errors = problems.filter(({ severity }) => severity === 'error').map(({ code }) => code);
      expect([...new Set(errors)]).toEqual(note.match(/\S+/g) ?? []);
    });
  }
});

test('the README and the limits name the releases that Slipway follows', () => {
  const range = `Strimzi ${RELEASES[0].id} to ${RELEASES.at(-1).id}`;
  for (const path of ['README.md', 'docs/limits.md']) expect(readPage(path).text).toContain(range);
});

test('the pages on the command line and on recipes name every flag', () => {
  const text = readPage('docs/command-line.md').text + readPage('docs/recipes.md').text;
  const flags = ['serve', 'check', 'generate', 'diff'].flatMap(flagsOf);
  expect(flags.filter((flag) => !text.includes(flag))).toEqual([]);
});
