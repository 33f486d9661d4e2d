import { expect, test } from 'vitest';
import { Selectors } from './selectors.ts';

const operator = (selector) => ({ selector: new Map(Object.entries(selector)) });
const labels = (values) => Object.entries(values).map(([name, text]) => ({ name, text, unknown: text === '?' }));

test('the first operator whose selector takes the labels is chosen', () => {
  const all = [{ team: 'a', tier: 'gold' }, { tier: undefined }, { team: 'a' }, {}].map(operator);
  const indexOf = (values) => all.indexOf(new Selectors(all).first(labels(values)));
  const asked = [{ team: 'a', tier: 'gold' }, { team: 'a', tier: 'tin' }, { team: 'a' }, { team: '?' }, { team: 'b' }];
  expect(asked.map(indexOf)).toEqual([0, 1, 2, 2, 3]);
});

test('a member is not tried against the operators of others', () => {
  const count = 2000;
  const all = Array.from({ length: count }, (_, at) => operator({ shared: 'yes', team: `t${at}` }));
  const selectors = new Selectors(all);
  let tried = 0;
  for (const one of all) {
    const { selector } = one;
    Object.defineProperty(one, 'selector', { get: () => ++tried && selector });
  }
  for (const [at, one] of all.entries()) expect(selectors.first(labels({ shared: 'yes', team: `t${at}` }))).toBe(one);
  expect(tried).toBe(count);
});
