import { expect, test } from 'vitest';
import { pathFault, tidyPath } from './paths.ts';

const FILES = { 'a.yaml': '', 'dir/b.yaml': '' };

test('a typed path becomes a relative POSIX path', () => {
  expect(tidyPath(' ./apps\\kafka// main.yaml ')).toBe('apps/kafka/main.yaml');
});

test.each([
  ['', undefined, 'Give a name'],
  ['../a.yaml', undefined, 'upwards'],
  ['a.yaml', 'dir/b.yaml', 'exists already'],
  ['dir', undefined, 'is a folder'],
  ['a.yaml/c.yaml', undefined, 'is a file'],
])('%j is refused', (path, from, reason) => {
  expect(pathFault(path, FILES, from)).toContain(reason);
});

test.each([['constructor'], ['dir/c.yaml'], ['a.yaml', 'a.yaml'], ['dir/inner', 'dir']])('%j is free', (path, from) => {
  expect(pathFault(path, FILES, from)).toBeNull();
});
