import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseFully, parseSimply } from './parse.ts';

const VARIABLES = new Map([['A', '3']]);

const SAMPLE = `--- # first
kind: Kafka
"quoted key": 'it''s'
empty:
blank:   # none
escaped: "a\\tb \\/ \${A}"
ports: [1, "2", { name: a b, url: http://x/y#z }, []]
list:
- a
-   b: 010
    c:
      {}
- - -1
  - x # note

# between
-
  d: yes
nested:
  text: |
    one

      # two
  folded: >-
    one
    two

  long: goes
    - on

    and on
  said: "goes
    on"
last: “curly”
`;

function agrees(text: string): boolean {
  const simple = parseSimply(text, VARIABLES);
  if (simple) expect(simple, JSON.stringify(text)).toEqual(parseFully(text, VARIABLES));
  return simple !== undefined;
}

test('the usual forms take the short way, to the same tree', () => {
  expect(agrees(SAMPLE)).toBe(true);
  expect(agrees('# nothing\n')).toBe(true);
});

test.each([
  'a: &x 1\nb: *x\n',
  'a: !!str 1\n',
  'a: 1\na: 2\n',
  'a:\n\tb: 1\n',
  'a: [1,\n  2]\n',
  'a: b: c\n',
  'a: "b\n',
])('%j is left to the full parser', (text) => expect(parseSimply(text, VARIABLES)).toBeUndefined());

test('after any small edits, it gives the tree of the full parser or none', () => {
  const pieces = [
    ...' \n:-#"\'[]{},|>?&*!\\%.x\u00a0',
    '',
    '  ',
    '\n  ',
    '\n    ',
    ': ',
    '- ',
    ' #',
    '\n#\n',
    '---',
    '~',
  ];
  const edit = fc.tuple(fc.noBias(fc.nat(SAMPLE.length)), fc.nat(3), fc.constantFrom(...pieces));
  const verdicts = fc
    .sample(fc.array(edit, { minLength: 1, maxLength: 3 }), { seed: 7, numRuns: 600 })
    .map((edits) => edits.reduce((text, [at, cut, piece]) => text.slice(0, at) + piece + text.slice(at + cut), SAMPLE))
    .map(agrees);
  expect(verdicts.filter(Boolean).length).toBeGreaterThan(60);
});
