import fc from 'fast-check';
import { gzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { toBase64 } from '../base/bytes.ts';
import { gitApply, inHex } from '../testing/git.ts';
import { decodeFile } from '../workspace/intake.ts';
import { type Disk, openFolders, unsavedPaths } from './disk.ts';
import { afterChanges, diskChanges, patchOf, toDiskFile } from './disk-changes.ts';
import { emptyDocument, readSaved, toDocument, toSaved, writeSaved } from './document.ts';

const decodeUtf8 = (bytes: Uint8Array): string => new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);

/** Opens the folder `repo`. */
function open(onDisk: Record<string, string | Uint8Array>): { disk: Disk; files: Record<string, string> } {
  const read = Object.entries(onDisk).map(([path, content]) => {
    const bytes = Buffer.from(content);
    const decoded = path.endsWith('.tgz')
      ? { text: toBase64(bytes), encoding: 'base64' as const }
      : decodeFile(bytes, decodeUtf8);
    if (!decoded) throw new Error(`${path} is binary.`);
    return [`repo/${path}`, toDiskFile(decoded, bytes)] as const;
  });
  return {
    disk: { folders: [{ name: 'repo', holdsGit: true }], files: Object.fromEntries(read) },
    files: Object.fromEntries(read.map(([path, { text }]) => [path, text])),
  };
}

const ENCODERS = {
  plain: (text: string) => Buffer.from(text),
  marked: (text: string) => Buffer.from(`\uFEFF${text}`),
  crlf: (text: string) => Buffer.from(text.replaceAll('\n', '\r\n')),
  latin1: (text: string) => Buffer.from(text, 'latin1'),
  utf16le: (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  utf16be: (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
};

test('a patch changes only what was edited, and keeps each file’s encoding through an edit and a rename', () => {
  const file = fc.record({
    encode: fc.constantFrom(...Object.values(ENCODERS)),
    action: fc.constantFrom('keep', 'edit', 'delete', 'rename', 'rename and edit', 'add'),
    end: fc.constantFrom('\n', ''),
  });
  const check = fc.property(fc.array(file, { minLength: 1, maxLength: 8 }), (all) => {
    const plans = all.map(({ encode, action, end }, at) => {
      const text = `# café ${at}\nname: n${at}\nkind: k${at}\nzone: z${at}\nport: old${at}${end}`;
      const edit = (it: string): string => (action.endsWith('edit') ? it.replace('old', 'nëw') : it);
      const [from, to] = [`a b/${at}.yaml`, action.startsWith('rename') ? `ü/${at}.yaml` : `a b/${at}.yaml`];
      return { action, text, edit, from, to, encode: action === 'add' ? ENCODERS.plain : encode };
    });
    const before = plans.flatMap(({ action, from, encode, text }) =>
      action === 'add' ? [] : [[from, encode(text)] as const],
    );
    const kept = plans.filter(({ action }) => action !== 'delete');
    const { disk, files } = open(Object.fromEntries(before));
    const edited = Object.fromEntries(
      kept.map(({ from, to, edit, text }) => [`repo/${to}`, edit(files[`repo/${from}`] ?? text)]),
    );
    const changes = diskChanges(disk, edited, 'repo');
    expect(gitApply(before, patchOf(changes))).toEqual(
      inHex(kept.map(({ to, encode, edit, text }) => [to, encode(edit(text))])),
    );
    expect(unsavedPaths(afterChanges(disk, changes), edited, 'repo')).toEqual([]);
  });
  fc.assert(check, { seed: 1, numRuns: 40 });
});

test('a patch of a folder below the top starts with the way there', () => {
  const { disk } = open({ 'k.yaml': 'a: 1\n' });
  const patch = patchOf(diskChanges(disk, { 'repo/k.yaml': 'a: 2\n' }, 'repo'), 'deploy/kafka');
  expect(gitApply([['deploy/kafka/k.yaml', 'a: 1\n']], patch)).toEqual(inHex([['deploy/kafka/k.yaml', 'a: 2\n']]));
});

test('a packed chart moves as its bytes', () => {
  const packed = gzipSync(Buffer.from('a chart'.repeat(9)));
  const { disk } = open({ 'a.tgz': packed });
  const patch = patchOf(diskChanges(disk, { 'repo/charts/a.tgz': toBase64(packed) }, 'repo'));
  expect(gitApply([['a.tgz', packed]], patch)).toEqual(inHex([['charts/a.tgz', packed]]));
});

describe('a change that would do damage is refused, and is in no patch', () => {
  const mixed = Buffer.concat([Buffer.from('a: é\nb: '), Buffer.from([0xe9])]);
  test.each([
    ['bytes that did not decode', { 'a.yaml': mixed }, { 'a.yaml': 'c: 1' }, 'could not be read exactly'],
    ['a character beyond Latin-1', { 'a.yaml': ENCODERS.latin1('a: é') }, { 'a.yaml': 'a: 😀' }, 'Windows-1252'],
    ['a blanked value', { 'a.yaml': 'password: x' }, { 'a.yaml': 'password: REDACTED' }, 'blanked'],
    ['an edited archive', { 'a.tgz': gzipSync(Buffer.from('a')) }, { 'a.tgz': 'a: 1' }, 'packed chart'],
    ['a path into .git', {}, { '.git/config': 'a' }, '`.git`'],
    ['a path out of the folder', {}, { '../a.yaml': 'a' }, 'out of the folder'],
  ])('%s', (_, onDisk, typed, reason) => {
    const files = Object.fromEntries(Object.entries(typed).map(([path, text]) => [`repo/${path}`, text]));
    const changes = diskChanges(open(onDisk).disk, files, 'repo');
    expect(changes.map(({ refusal }) => refusal)).toEqual([expect.stringContaining(reason)]);
    expect(patchOf(changes)).toBe('');
  });
});

test('a folder whose files were all removed is closed, so nothing offers to empty it', () => {
  const { disk, files } = open({ 'a.yaml': 'a: 1' });
  expect(openFolders(disk, files)).toHaveLength(1);
  expect(openFolders(disk, { 'other.yaml': '' })).toEqual([]);
});

test('what was read is stored once, comes back whole, and is in nothing that leaves the browser', () => {
  const { disk, files } = open({ 'same.yaml': 'kept: 1', 'edited.yaml': ENCODERS.latin1('é: 1'), 'gone.yaml': 'b: 1' });
  const now = { 'repo/same.yaml': files['repo/same.yaml'] ?? '', 'repo/edited.yaml': 'é: 2' };
  const saved = { ...toSaved({ ...emptyDocument('id', 'name'), files: now }), disk };
  const json = writeSaved(saved);
  expect(json.match(/kept: 1/g)).toHaveLength(1);
  expect(readSaved(json)).toEqual({ ok: true, value: saved });
  expect(toDocument(saved)).not.toHaveProperty('disk');
});
