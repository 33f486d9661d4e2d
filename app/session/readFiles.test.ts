import { expect, test } from 'vitest';
import { readOffered } from './readFiles.ts';

const offer = (path, content, inFolder = true) => ({ path, inFolder, open: async () => new Blob([content]) });

test('a folder gives its text files, and says what it skipped', async () => {
  const read = await readOffered([
    offer('repo/kafka.yaml', '\uFEFFa: 1\r\n'),
    offer('repo/windows.yml', Buffer.from('b: é', 'utf16le')),
    offer('repo/.git/HEAD', 'ref'),
    offer('repo/.git/config', ''),
    offer('repo/logo.png', 'x'),
    offer('repo/tool', new Uint8Array([127, 69, 76, 70, 0])),
    offer('repo/README.md', '# Title'),
    { path: 'repo/gone.yaml', inFolder: true, open: () => Promise.reject(new Error('gone')) },
  ]);
  expect(read).toEqual({
    files: { 'repo/kafka.yaml': '\uFEFFa: 1\r\n', 'repo/windows.yml': 'b: é' },
    onDisk: {
      'repo/kafka.yaml': { text: '\uFEFFa: 1\r\n' },
      'repo/windows.yml': { text: 'b: é', encoding: 'utf-16le' },
    },
    skipped:
      'Skipped `.git`, 2 binary files, the Markdown file `repo/README.md` and the unreadable file `repo/gone.yaml`.',
  });
});

test('a file chosen by name is read whatever it is called', async () => {
  const { files, skipped } = await readOffered([offer('notes.md', 'a', false), offer('__proto__', 'b', false)]);
  expect([Object.keys(files), skipped]).toEqual([['notes.md', '__proto__'], '']);
});

test('files of one name stay apart, and take no other’s name', async () => {
  const given = [
    ['k.yaml', 'dev'],
    ['k.yaml', 'prod'],
    ['k-2.yaml', 'other'],
  ];
  const { files } = await readOffered(given.map(([path, text]) => offer(path, text, false)));
  expect(files).toEqual({ 'k.yaml': 'dev', 'k-3.yaml': 'prod', 'k-2.yaml': 'other' });
});
