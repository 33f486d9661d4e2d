import { beforeEach, expect, test } from 'vitest';
import { addFiles } from './files.ts';
import { undoLast } from './history.ts';
import { keepBoth, recordOpening } from './reopen.ts';
import { load, setText, useWorkspace } from './workspace.ts';

const files = () => useWorkspace.getState().files;

function open(opened, skipped = []) {
  const offered = [...Object.keys(opened), ...skipped].map((path) => ({ path, inFolder: path.includes('/') }));
  const overlap = recordOpening(offered, opened);
  addFiles(opened, { fromDisk: overlap });
  return overlap;
}

beforeEach(() => {
  load({ files: { repo: 'file', 'repo2/a': 'other' } });
  open({ 'repo/a': 'a', 'repo/b': 'b', 'repo/sub/c': 'c' });
});

test('a folder that is opened again loses what is gone from disk, and nothing outside it', () => {
  const before = files();
  expect(open({ 'repo/a': 'new' }).edited).toEqual([]);
  expect(files()).toEqual({ repo: 'file', 'repo2/a': 'other', 'repo/a': 'new' });
  undoLast();
  expect(files()).toEqual(before);
});

test('what is on disk but could not be read is not gone', () => {
  expect(open({ 'repo/a': 'a' }, ['repo/b', 'repo/sub']).gone).toEqual([]);
});

test('edits and new files are told from what came from disk, and can be kept beside it', () => {
  setText('repo/a', 'edited');
  setText('repo/made', 'made here');
  const { edited, displaced } = open({ 'repo/a': 'a', 'repo/b': 'changed on disk' });
  expect(edited).toEqual(['repo/a', 'repo/made']);
  keepBoth(displaced);
  expect(files()).toMatchObject({ 'repo/a': 'edited', 'repo/a-2': 'a', 'repo/made': 'made here' });
});

test('after a reload, any file that differs may hold edits', () => {
  load({ files: files() });
  expect(open({ 'repo/a': 'a', 'repo/b': 'new' }).edited).toEqual(['repo/b', 'repo/sub/c']);
});
