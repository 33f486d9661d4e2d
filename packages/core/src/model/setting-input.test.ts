import { expect, test } from 'vitest';
import { resolveSettings } from '../workspace/settings.ts';
import { parseNodeIds } from './setting-input.ts';

test.each([
  ['', []],
  ['10, 0 - 2,2', [0, 1, 2, 10]],
  ['3–4 7', [3, 4, 7]],
  ['[10-12]', [10, 11, 12]],
  [' [ 0, 3-4 ] ', [0, 3, 4]],
  ['[10-12', null],
  ['1, x', null],
  ['9999999999', null],
  ['2-1', null],
  ['-1', null],
  ['1.5', null],
  ['0-999999999', null],
])('%j', (text, ids) => {
  expect(parseNodeIds(text)).toEqual(ids);
});

test('a bad setting is named by its label', () => {
  const { findings } = resolveSettings({ dnsDomain: 'no domain', annotationNamespace: '!' });
  expect(findings.map(({ message }) => message.split(' is ')[0])).toEqual([
    'The setting “DNS domain”',
    'The setting “Injector annotation namespace”',
  ]);
});
