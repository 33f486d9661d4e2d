import { analyze, compare } from '@slipway/core';
import { expect, test } from 'vitest';
import { slipway } from '../testing/index.ts';
import { DESIGN, KAFKA, POOL } from '../testing/samples.ts';

const inFolder = (folder, files) => Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]);

const diff = (before, after, ...flags) =>
  slipway(['diff', 'old', 'new', ...flags], {
    files: Object.fromEntries([...inFolder('old', before), ...inFolder('new', after)]),
  });

const BROKER = POOL.replace(/name: \w+/, 'name: spare')
  .replace('replicas: 3', 'replicas: 1')
  .replace(/roles: \[.*\]/, 'roles: [broker]');
const scaled = { ...DESIGN, 'spare.yaml': BROKER };
const moved = { ...DESIGN, 'kafka.yaml': KAFKA.replace('9000 +', '9100 +') };

test('a moved address is disruptive', () => {
  const { status, stdout } = diff(DESIGN, moved);
  expect(stdout).toMatch(/^## Review of `new` against `old`.*### Cuts clients off.*9000.*9100/s);
  expect(status).toBe(1);
});

test('a new broker is listed, and is not', () => {
  const { status, stdout } = diff(DESIGN, scaled);
  expect(stdout).toContain('broker-3.kafka.example.com:9003');
  expect(status).toBe(0);
});

test('json is the result of compare', () => {
  const expected = compare(analyze({ files: DESIGN }), analyze({ files: moved }));
  expect(JSON.parse(diff(DESIGN, moved, '--format=json').stdout)).toEqual(JSON.parse(JSON.stringify(expected)));
});

test('the same resources in another file, or on standard input, are no change', () => {
  const options = { files: { 'old/kafka.yaml': KAFKA, 'old/pool.yaml': POOL }, input: `${POOL}---\n${KAFKA}` };
  const { status, stdout } = slipway(['diff', 'old', '-', '--format=json'], options);
  expect([status, JSON.parse(stdout)]).toEqual([0, { changes: [] }]);
});

test('an empty side adds or removes everything, under the settings given', () => {
  const options = { files: DESIGN };
  const added = slipway(['diff', '-', '.', '--namespace=shop'], options);
  expect([added.status, added.stdout]).toEqual([0, expect.stringContaining('shop/main')]);
  expect(slipway(['diff', '.', '-'], options).status).toBe(1);
});

test.each([[['.']], [['.', '.', '.']], [['-', '-']], [['missing', '.']]])('%j is a wrong call', (paths) => {
  expect(slipway(['diff', ...paths], { files: DESIGN })).toMatchObject({ status: 2, stdout: '' });
});

test('a changed file that was not understood is named, and does not pass', () => {
  const withTemplate = (size, files = DESIGN) => ({
    ...files,
    'extra.yaml': `{{- if .Values.on }}\nsize: ${size}\n{{- end }}\n`,
  });
  const { status, stdout } = diff(withTemplate(1), withTemplate(2));
  expect([status, stdout]).toEqual([2, expect.stringMatching(/### Not understood.*`extra.yaml` changes/s)]);
  expect(diff(withTemplate(1), withTemplate(1, scaled)).status).toBe(0);
  expect(diff(withTemplate(1), withTemplate(2, moved)).status).toBe(1);
});
