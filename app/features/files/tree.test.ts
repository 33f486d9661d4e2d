import { expect, test } from 'vitest';
import { closedFolders, treeRows } from './tree.ts';

const PATHS = ['z.yaml', 'apps/kafka/pool-10.yaml', 'apps/kafka/pool-2.yaml', 'apps/kafka/users/a.yaml', 'a.yaml'];
const drawn = (closed) => treeRows(PATHS, new Set(closed)).map(({ name, depth }) => '  '.repeat(depth) + name);

test('folders come first, numbers count up, and a lone folder shares its parent’s row', () => {
  expect(drawn([])).toEqual([
    'apps/kafka',
    '  users',
    '    a.yaml',
    '  pool-2.yaml',
    '  pool-10.yaml',
    'a.yaml',
    'z.yaml',
  ]);
});

test('a closed folder hides what it holds', () => {
  expect(drawn(['apps/kafka/'])).toEqual(['apps/kafka', 'a.yaml', 'z.yaml']);
});

test('a long list shows only the folders that were opened, and a short one all but those that were closed', () => {
  const names = (count, chosen) => treeRows(PATHS, closedFolders(count, new Map(chosen))).map(({ name }) => name);
  expect(names(500, [])).toEqual(['apps/kafka', 'a.yaml', 'z.yaml']);
  expect(names(500, [['apps/kafka/', true]])).toEqual(names(5, [['apps/kafka/users/', false]]));
  expect(names(5, [])).toHaveLength(7);
});
