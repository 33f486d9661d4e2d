import { beforeEach, expect, test } from 'vitest';
import { useToasts } from '../ui/toastStore.ts';
import { applyEdits } from './edits.ts';
import { addFiles, movePath, removePath } from './files.ts';
import { followStep, redoLast, undoLast } from './history.ts';
import { openFile, useView } from './view.ts';
import { load, setSettings, setText, useWorkspace } from './workspace.ts';

const FILES = { 'a.yaml': 'a', 'dir/b.yaml': 'b', 'dir/c.yaml': 'c', 'directory.yaml': 'd' };
const files = () => useWorkspace.getState().files;
const lastToast = () => useToasts.getState().toasts.at(-1);
const append = (file) => ({ file, start: 1, end: 1, text: '!' });
const now = () => ({ revision: useWorkspace.getState().revision });

beforeEach(() => load({ files: FILES }));

test('deleting a folder takes only what it holds, and Undo brings back the open file', () => {
  openFile('dir/c.yaml');
  removePath('dir');
  expect(Object.keys(files())).toEqual(['a.yaml', 'directory.yaml']);
  setText('a.yaml', 'typed since');
  lastToast().action.run();
  expect(files()).toEqual({ ...FILES, 'a.yaml': 'typed since' });
  expect(useView.getState().activeFile).toBe('dir/c.yaml');
});

test('Undo refuses where it would lose newer text', () => {
  addFiles({ 'new.yaml': 'one' });
  const { action } = lastToast();
  setText('new.yaml', 'two');
  action.run();
  expect(files()['new.yaml']).toBe('two');
  expect(lastToast().message).toContain('newer text would be lost');
});

test('actions are undone newest first, and redone oldest first', () => {
  movePath('dir', 'moved');
  removePath('moved/b.yaml');
  const after = files();
  undoLast();
  undoLast();
  expect(files()).toEqual(FILES);
  redoLast();
  redoLast();
  expect(files()).toEqual(after);
});

test('the editor’s undo and redo in one file move a change across all of its files', () => {
  applyEdits([append('a.yaml'), append('dir/b.yaml'), { file: 'new.yaml', start: 0, end: 0, text: 'n' }], now());
  const after = { ...FILES, 'a.yaml': 'a!', 'dir/b.yaml': 'b!', 'new.yaml': 'n' };
  expect(files()).toEqual(after);
  expect(followStep('a.yaml', 'a')).toBe(true);
  expect(files()).toEqual(FILES);
  expect(followStep('dir/b.yaml', 'b!')).toBe(true);
  expect(files()).toEqual(after);
});

test('edits for another revision change nothing', () => {
  const earlier = now();
  setText('a.yaml', 'longer');
  expect(applyEdits([append('a.yaml')], earlier)).toBe(false);
  expect(files()['a.yaml']).toBe('longer');
});

test('own files replace an untouched example and its settings, but not the user’s settings', () => {
  load({ files: FILES, settings: { strimzi: '0.38' } }, { id: 'old', settings: { strimzi: '0.38' } });
  setSettings({ namespace: 'mine' });
  addFiles({ constructor: 'x' });
  expect(useWorkspace.getState()).toMatchObject({ example: null });
  expect([files(), useWorkspace.getState().settings]).toEqual([{ constructor: 'x' }, { namespace: 'mine' }]);
  undoLast();
  expect(useWorkspace.getState()).toMatchObject({ files: FILES, example: { id: 'old' } });
});

test('an edited example is kept', () => {
  load({ files: FILES }, { id: 'starter', settings: {} });
  setText('a.yaml', 'mine');
  addFiles({ 'new.yaml': '' });
  expect(Object.keys(files())).toHaveLength(5);
});

test.each([
  ['envs', { 'envs/dev.yaml': 'dev' }, { moved: 'file', 'envs/dev.yaml': 'dev' }],
  ['envs/', { envs: 'file' }, { envs: 'file', 'moved/dev.yaml': 'dev' }],
])('deleting or renaming %s leaves its namesake alone', (target, left, renamed) => {
  load({ files: { envs: 'file', 'envs/dev.yaml': 'dev' } });
  removePath(target);
  expect(files()).toEqual(left);
  undoLast();
  movePath(target, 'moved');
  expect(files()).toEqual(renamed);
});

test('no undo brings an example back over a file once there is other work', () => {
  load({ files: FILES }, { id: 'starter', settings: {} });
  addFiles({ 'a.yaml': 'mine' });
  const { action } = lastToast();
  addFiles({ 'other.yaml': '' });
  setText('other.yaml', 'typed');
  undoLast('a.yaml');
  undoLast();
  action.run();
  expect(files()).toEqual({ 'a.yaml': 'mine', 'other.yaml': 'typed' });
});

test('the editor’s undo key never closes a file that was opened', () => {
  addFiles({ 'a.yaml': 'mine' }, { fromDisk: { gone: [] } });
  undoLast('a.yaml');
  expect(files()['a.yaml']).toBe('mine');
  undoLast();
  expect(files()).toEqual(FILES);
});
