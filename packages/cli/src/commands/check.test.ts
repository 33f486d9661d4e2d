import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { analyze, compare } from '@slipway/core';
import { describe, expect, test } from 'vitest';
import { folderWith, reportOf, slipway } from '../testing/index.ts';
import { DESIGN, MENDED, POOL, UNQUOTED } from '../testing/samples.ts';

test('text shows the four previews', () => {
  const { status, stdout } = slipway(['check', '.'], { files: DESIGN });
  const lines = stdout.split('\n').map((line) => line.trim().replace(/ +/g, ' '));
  expect(lines).toEqual(
    expect.arrayContaining([
      'default/main gateway: cluster-ip, 3 brokers, IDs 0–2 predicted',
      '2 mixed broker-2.kafka.example.com 9002 template 9000 + 2 = 9002 main-mixed-gateway-2',
      'default/main: Strimzi 1.2 runs `main` on KRaft.',
      'app.kubernetes.io/instance alice operator removed kept',
      'logger:v2: from sidecars/v2.yaml, inherits logger:v1',
      'containers shipper inherited sidecars/base.yaml',
      'env LEVEL added sidecars/v2.yaml',
      'Pod default/web: gets logger:v2',
      'containers web web, shipper',
    ]),
  );
  expect(status).toBe(0);
});

test('an error gives status 1, its place, its code and its fix', () => {
  const { status, stdout } = slipway(['check', '.', '--quiet'], { files: { ...DESIGN, 'kafka.yaml': UNQUOTED } });
  expect(stdout).toMatch(/^kafka\.yaml:14:35: error: .*`\{nodeId\} \+ 9000`.* \[[a-z-]+\]\n {2}Safe fix: /m);
  expect(stdout).toMatch(/^1 error, .* --fix mends 1 safely\.$/m);
  expect(stdout).not.toContain('Listeners');
  expect(status).toBe(1);
});

test('json is the report of the library', () => {
  const files = { ...DESIGN, 'kafka.yaml': UNQUOTED };
  expect(reportOf(['.'], { files })).toEqual(JSON.parse(JSON.stringify(analyze({ files }))));
});

test('json leaves the credentials of resources out, and `compare` still sees one change', () => {
  const reportWith = (password) => {
    const config = {
      'database.password': password,
      'connection.url': `postgres://app:${password}@db/shop`,
      'producer.override.sasl.jaas.config': `PlainLoginModule required username="app" password="${password}";`,
      'api.token': '${secrets:kafka/api:token}',
      topics: 'orders',
    };
    const connector = { apiVersion: 'kafka.strimzi.io/v1', kind: 'KafkaConnector', metadata: { name: 'shop' } };
    return reportOf(['.'], { files: { 'shop.yaml': JSON.stringify({ ...connector, spec: { config } }) } });
  };
  const [before, after] = [reportWith('hunter2'), reportWith('hunter3')];
  expect(JSON.stringify(before)).not.toContain('hunter');
  expect(before.detail.deployed.resources[0].body.content.spec.config).toMatchObject({
    'database.password': 'REDACTED',
    'api.token': '${secrets:kafka/api:token}',
    topics: 'orders',
  });
  expect(compare(before, after).changes.map(({ summary }) => summary)).toEqual([expect.stringContaining('credential')]);
});

describe('--fix', () => {
  const windows = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;

  test.each([
    ['UTF-8', (text) => Buffer.from(`# Zürich 🚢\n${text}`)],
    ['a byte order mark and CRLF', (text) => Buffer.from(windows(text))],
    ['UTF-16', (text) => Buffer.from(windows(text), 'utf16le')],
    ['big-endian UTF-16 with no mark', (text) => Buffer.from(text, 'utf16le').swap16()],
    ['Latin-1', (text) => Buffer.from(`# Zürich \x80\n${text}`, 'latin1')],
    ['no last line end', (text) => Buffer.from(text.trimEnd())],
  ])('changes only the fault in a file with %s', (_, saved) => {
    const cwd = folderWith({ 'kafka.yaml': saved(UNQUOTED), 'pool.yaml': POOL });
    expect(slipway(['check', '.', '--fix'], { cwd })).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/^(Read as Latin-1.*\n)?Made 1 fix in 1 file\.\n$/),
    });
    expect(readFileSync(join(cwd, 'kafka.yaml'))).toEqual(saved(MENDED));
  });

  test('keeps links and modes, and touches nothing else', () => {
    const cwd = folderWith({ 'real.yaml': UNQUOTED, 'pool.yaml': POOL });
    symlinkSync('real.yaml', join(cwd, 'link.yaml'));
    chmodSync(join(cwd, 'real.yaml'), 0o660);
    const untouched = statSync(join(cwd, 'pool.yaml')).mtimeMs;
    slipway(['check', 'link.yaml', 'pool.yaml', '--fix'], { cwd });
    expect(readFileSync(join(cwd, 'real.yaml'), 'utf8')).toBe(MENDED);
    expect(lstatSync(join(cwd, 'link.yaml')).isSymbolicLink()).toBe(true);
    expect(statSync(join(cwd, 'real.yaml')).mode & 0o777).toBe(0o660);
    expect(statSync(join(cwd, 'pool.yaml')).mtimeMs).toBe(untouched);
    expect(readdirSync(cwd)).toEqual(['link.yaml', 'pool.yaml', 'real.yaml']);
  });

  test('changes no file if one would lose bytes', () => {
    const latin1 = Buffer.from(
      `# Zürich, and Z\xc3\xbcrich in UTF-8\n${UNQUOTED.replace('name: main', 'name: other')}`,
      'latin1',
    );
    const cwd = folderWith({ 'a.yaml': UNQUOTED, 'b.yaml': latin1 });
    const { status, stderr } = slipway(['check', '.', '--fix'], { cwd });
    expect([status, stderr]).toEqual([2, expect.stringMatching(/b\.yaml: it holds bytes that are not UTF-8/)]);
    expect(readFileSync(join(cwd, 'a.yaml'), 'utf8')).toBe(UNQUOTED);
    expect(readFileSync(join(cwd, 'b.yaml'))).toEqual(latin1);
  });

  test('refuses standard input', () => {
    const { status, stderr } = slipway(['check', '-', '--fix'], { input: UNQUOTED });
    expect([status, stderr]).toEqual([2, expect.stringContaining('cannot take standard input')]);
  });
});

test('a no-break space after a colon is named as the cause', () => {
  const { stdout } = slipway(['check', '-'], { input: POOL.replace('apiVersion: ', 'apiVersion:\u00a0') });
  expect(stdout).toContain('stdin.yaml:1:1: error: A no-break space');
});

test('the closing line says what was not read, and equal notes are printed once', () => {
  const template = '{{ if .Values.on }}\na: 1\n';
  const files = { 'values.yaml': 'a: 1\n' };
  expect(slipway(['check', '.'], { files }).stdout).toMatch(
    /\nNo problems in what was read\. Not read: `values\.yaml` \(no resource.*\n$/,
  );
  const { stdout } = slipway(['check', '.'], { files: { 'a.yaml': template, 'b.yaml': template } });
  expect(stdout).toMatch(/^Problems\na\.yaml:1:1: .*\n {2}Likewise at b\.yaml:1\.\n\n/);
  expect(stdout).toContain('Not read: `a.yaml` and `b.yaml` (an unrendered template).');
});
