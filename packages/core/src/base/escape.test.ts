import fc from 'fast-check';
import { marked } from 'marked';
import { expect, test } from 'vitest';
import { htmlText, markdownBlock, markdownCode, markdownMessage, markdownText } from './escape.ts';

const PIECES = [
  ...'`*_[]()<>|\\#!~$&-+=:.@ \n\t',
  ...[
    '<b>',
    '</code>',
    '```',
    '&amp;',
    '1.',
    '---',
    '[a](b)',
    'https://example.com',
    'www.example.com',
    'a@example.com',
    '#1',
    'word',
  ],
];
const anyText = fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 8 });
const tagsIn = (markdown) => (marked.parse(markdown).match(/<\/?\w+/g) ?? []).filter((tag) => !tag.endsWith('code'));
const check = (assertion) =>
  fc.assert(
    fc.property(anyText, (text) => void assertion(text)),
    { seed: 3, numRuns: 3000 },
  );

test.each([markdownText, markdownCode, markdownMessage])('%o makes no markup, in a list or in a table', (write) => {
  const list = (text) => `- first  \n  ${write(text) || 'empty'}\n- second`;
  const table = (text) => `| a | b |\n| - | - |\n| ${write(text)} | last |`;
  const [inList, inTable] = [tagsIn(list('word')), tagsIn(table('word'))];
  check((text) => {
    expect(tagsIn(list(text))).toEqual(inList);
    expect(tagsIn(table(text))).toEqual(inTable);
    expect(marked.parse(table(text))).toContain('<td>last</td>');
  });
});

test('text reads as it was written', () => {
  const squeezed = (text) => text.replace(/\s/g, '');
  for (const text of ['1. *a* [b](c) <i> &amp; `d` \\ a|b', '- see https://example.com/a_b', 'a|b@example.com']) {
    expect(squeezed(marked.parse(markdownText(text)).replace(/<[^>]+>/g, ''))).toBe(squeezed(htmlText(text)));
  }
});

test('a block cannot be ended early', () => {
  check((text) => expect(tagsIn(markdownBlock(text))).toEqual(['<pre', '</pre']));
});
