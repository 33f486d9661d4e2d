import { readFileSync } from 'node:fs';
import { createEngine, RECIPES, RULES } from '@slipway/core/engine';
import { expect, test } from 'vitest';

const page = readFileSync(new URL('../../../docs/recipes.md', import.meta.url), 'utf8');

test('the listener in the recipes page gives the ports that the page names', () => {
  const analysis = createEngine().analyze({ files: { 'listener.yaml': /```yaml\n(.*?) *```/s.exec(page)[1] } });
  expect(analysis.report.problems).toEqual([]);
  const { text } = RECIPES.find(({ name }) => name === 'tls-routes').generate(analysis, {});
  expect([...text.matchAll(/port: (\d+)/g)].map((match) => Number(match[1]))).toEqual([443, 9094, 9094, 9094, 9094]);
});

test('the page lists every recipe and route check, and nothing else', () => {
  const listed = [...page.matchAll(/^\| `([\w-]+)` +\|/gm)].map((match) => match[1]);
  const checks = RULES.map(({ code }) => code).filter((code) =>
    /^(?:route|gateway|reference-grant)-|-route$/.test(code),
  );
  expect(listed.toSorted()).toEqual([...RECIPES.map(({ name }) => name), ...checks].toSorted());
});
