import { decodeLink } from '@slipway/core/view';
import { expect, test } from 'vitest';
import { CHART, OVERLAYS, replaced } from '../../../core/src/testing/repositories.ts';
import { slipway } from '../testing/index.ts';

test('environments lists what is found, and says so where nothing is', () => {
  expect(slipway(['environments', '.'], { files: OVERLAYS }).stdout).toMatch(
    /overlays\/prod .* kustomization overlays\/prod/,
  );
  const listed = JSON.parse(slipway(['environments', '.', '--format=json'], { files: CHART }).stdout);
  expect(listed.map(({ name }) => name)).toEqual(['kafka', 'kafka/values-dev.yaml', 'kafka/values-prod.yaml']);
  expect(slipway(['environments', 'base/kafka.yaml'], { files: OVERLAYS }).stdout).toContain('No environments');
});

test('render takes a name, a label or the path of an overlay, and will not guess among several', () => {
  for (const args of [['.', '--environment', 'overlays/prod'], ['.', '--environment', 'prod'], ['overlays/prod']]) {
    expect(slipway(['render', ...args], { files: OVERLAYS })).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('b{nodeId}.prod.example.com'),
    });
  }
  expect(slipway(['render', '.'], { files: OVERLAYS })).toMatchObject({ status: 2, stdout: '' });
  expect(slipway(['render', '.', '--environment', 'prd'], { files: OVERLAYS }).stderr).toContain(
    'Did you mean `prod`?',
  );
});

test('render prints what it could make of a chart that helm would refuse, and fails', () => {
  const files = replaced(CHART, 'kafka/templates/pool.yaml', '.Values.replicas', 'required "size" .Values.size');
  const { status, stdout, stderr } = slipway(['render', '.', '--environment', 'prod'], { files });
  expect([status, stdout.match(/^kind: .*/gm)]).toEqual([1, ['kind: Kafka']]);
  expect(stderr).toMatch(/pool.yaml:8:\d+: .*helm-value-required/);
});

test('check covers every environment, and tells a shared problem once', () => {
  const { status, stdout } = slipway(['check', '.'], {
    files: replaced(OVERLAYS, 'base/kafka.yaml', 'port: 9094', 'port: 80'),
  });
  expect(status).toBe(1);
  expect(stdout.match(/^Environment \S+/gm)).toEqual(['Environment overlays/dev', 'Environment overlays/prod']);
  expect(stdout.match(/base\/kafka.yaml:9:\d+: error.*\n.*/g)).toEqual([expect.stringContaining('In dev and prod.')]);
});

test('generate works in the environment that is named', () => {
  const { stdout } = slipway(['generate', 'tcp-routes', '.', '--environment=prod'], { files: OVERLAYS });
  expect(stdout).toContain('namespace: prod');
  expect(slipway(['generate', 'tcp-routes', '.'], { files: OVERLAYS }).stderr).toContain('Give --environment');
});

test('the project file also serves a check of one folder', () => {
  const project =
    'environments:\n  - { name: live, chart: kafka, set: { domain: live.example.org } }\n  - { name: far, kustomize: elsewhere }\n';
  const { status, stdout } = slipway(['check', 'kafka', '--environment=live'], {
    files: { ...CHART, '.slipway.yaml': project },
  });
  expect([status, stdout]).toEqual([0, expect.stringContaining('b0.live.example.org')]);
});

test('--compare prints the rows that differ, for all environments or the named ones', () => {
  const compare = (files, ...flags) => slipway(['environments', '.', '--compare', ...flags], { files });
  expect(compare(CHART).stdout).toMatch(
    /^Listeners\n.*FIELD +dev +prod\n.*dev.example.com +b\{nodeId\}.prod.example.com\n+$/,
  );
  expect(compare(OVERLAYS, '--environment=prod', '--environment=dev', '--format=csv').stdout).toContain(
    'Configuration,Kafka main,metadata.namespace,prod,dev\r\n',
  );
  const link = compare(OVERLAYS, '--format=link', '--studio=https://example.com/').stdout;
  expect(decodeLink(link).value.sideBySide).toEqual(['overlays/dev', 'overlays/prod']);
  expect(compare(OVERLAYS, '--environment=prod')).toMatchObject({ status: 2, stderr: expect.stringMatching(/two/) });
});
