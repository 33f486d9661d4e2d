import { execFileSync } from 'node:child_process';
import { chmodSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BIN, folderWith, reportOf, slipway } from '../testing/index.ts';
import { DESIGN, KAFKA, POOL, UNQUOTED } from '../testing/samples.ts';

const filesIn = (report) => Object.keys(report.detail.layout);
const utf16 = (text) => Buffer.from(text, 'utf16le');

test('a folder is read at any depth, and what is skipped is named', () => {
  const noise = {
    '.git/a.yaml': KAFKA,
    'x/node_modules/b.yaml': KAFKA,
    'README.md': KAFKA,
    'a.png': '',
    blob: '\0\0\0',
  };
  const { status, stdout, stderr } = slipway(['check', '.', '--format=json'], { files: { ...DESIGN, ...noise } });
  expect(filesIn(JSON.parse(stdout))).toEqual(Object.keys(DESIGN).sort());
  expect(stderr).toBe('Skipped: .git (1), Markdown (1), binary (2) and node_modules (1).\n');
  expect(status).toBe(0);
});

test('a file or folder that is named is read, whatever it is called, and only once', () => {
  const files = {
    'node_modules/chart/notes.md': `Run:\n\n\`\`\`yaml\n${KAFKA}\`\`\`\n`,
    'node_modules/chart/pool': POOL,
  };
  const report = reportOf(['node_modules/chart', './node_modules/chart/notes.md', 'node_modules/chart/pool'], {
    files,
  });
  expect(report.clusters.map(({ file, nodes }) => [file, nodes.length])).toEqual([['node_modules/chart/notes.md', 3]]);
});

test('paths outside the working folder count from the folder that holds them all', () => {
  const outside = folderWith({ ...DESIGN, 'kafka.yaml': UNQUOTED });
  const paths = [join(outside, 'sidecars'), join(outside, 'kafka.yaml')];
  expect(filesIn(reportOf(paths))).toEqual(['kafka.yaml', 'sidecars/base.yaml', 'sidecars/v2.yaml']);
  expect(slipway(['check', ...paths]).stdout).toContain(`${join(outside, 'kafka.yaml')}:14:`);
});

test.each([
  ['UTF-8 with a byte order mark and CRLF', `\uFEFF${KAFKA.replaceAll('\n', '\r\n')}`],
  ['UTF-16 from PowerShell', utf16(`\uFEFF${KAFKA.replaceAll('\n', '\r\n')}`)],
  ['big-endian UTF-16 with no mark', utf16(KAFKA).swap16()],
  ['Latin-1 in a comment', Buffer.from(`# Zürich\n${KAFKA}`, 'latin1')],
])('%s is read from a file and from standard input', (_, content) => {
  const files = { 'kafka.yaml': content, 'pool.yaml': POOL };
  for (const path of ['kafka.yaml', '-']) {
    const { clusters } = reportOf([path, 'pool.yaml'], { files, input: Buffer.from(content) });
    expect(clusters[0].listeners[0].brokers.map(({ port }) => port)).toEqual([9000, 9001, 9002]);
  }
});

test('standard input and files never share a name, and __proto__ is an ordinary one', () => {
  const report = reportOf(['.', '-'], { files: { 'stdin.yaml': POOL, ['__proto__']: KAFKA }, input: KAFKA });
  expect(report.clusters.map(({ file }) => file)).toEqual(['__proto__', '_stdin.yaml']);
});

test('a pipe from the shell is read like a file', () => {
  const script = '"$0" "$1" check --format=json <(cat kafka.yaml) pool.yaml';
  const json = execFileSync('bash', ['-c', script, process.execPath, BIN], { cwd: folderWith(DESIGN) });
  expect(JSON.parse(json).clusters[0].nodes).toHaveLength(3);
});

test('links are followed once, and loops, broken links and named pipes do not stall it', () => {
  const cwd = folderWith({ 'real/kafka.yaml': KAFKA });
  symlinkSync('real', join(cwd, 'alias'));
  symlinkSync('..', join(cwd, 'real/up'));
  symlinkSync('gone.yaml', join(cwd, 'broken.yaml'));
  symlinkSync(join(folderWith(DESIGN), 'pool.yaml'), join(cwd, 'pool.yaml'));
  execFileSync('mkfifo', [join(cwd, 'pipe.yaml')]);
  expect(filesIn(reportOf(['.'], { cwd }))).toEqual(['pool.yaml', 'real/kafka.yaml']);
});

test('a file past the size limit is reported, and the rest is still analysed', () => {
  const cwd = folderWith({ ...DESIGN, 'huge.yaml': '# padding\n'.repeat(3_200_000), 'disk.img': '' });
  truncateSync(join(cwd, 'disk.img'), 2 ** 32);
  const report = reportOf(['.'], { cwd });
  expect(report).toMatchObject({ complete: false, clusters: [{ name: 'main' }] });
  expect(report.problems.filter(({ area }) => area === 'limit').map(({ file }) => file)).toEqual(['huge.yaml']);
});

test.each([
  [['-'], {}, 'nothing to read in standard input'],
  [['.'], {}, 'nothing to read in .'],
  [['key.p12'], { 'key.p12': '\0\0\0' }, 'cannot read key.p12: it is not text'],
])('%j with nothing readable fails', (paths, files, message) => {
  expect(slipway(['check', ...paths], { files })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});

test('a sidecar config that is named alone brings its ancestors, but none from above its folder', () => {
  const files = {
    ...DESIGN,
    'sidecars/v3.yaml': 'name: logger:v3\ninherits: ./v2.yaml\n',
    'sidecars/up.yaml': 'name: up\ninherits: ../pool.yaml\n',
  };
  const report = reportOf(['sidecars/v3.yaml', 'sidecars/up.yaml'], { files });
  expect(report.sidecars.map(({ file, resolved }) => [file, resolved?.containers.length])).toEqual([
    ['sidecars/base.yaml', 1],
    ['sidecars/up.yaml', undefined],
    ['sidecars/v2.yaml', 1],
    ['sidecars/v3.yaml', 1],
  ]);
  expect(filesIn(report)).not.toContain('pool.yaml');
});

test('ignored, excluded and backup files are left out, and an overlay brings its base', () => {
  const files = {
    '.git/HEAD': '',
    '.gitignore': '*.gen.yaml\n',
    'base/kustomization.yaml': 'resources: [kafka.yaml]\n',
    'base/kafka.yaml': KAFKA,
    'prod/kustomization.yaml': 'resources:\n  - ../base\n',
    ...Object.fromEntries(['a.gen.yaml', 'a.yaml.orig', 'old/a.yaml', 'b.yaml'].map((name) => [`prod/${name}`, POOL])),
  };
  const report = reportOf(['prod', '--exclude', 'old/', '--exclude', './prod/b.yaml'], { files });
  expect(filesIn(report)).toEqual(['base/kafka.yaml', 'base/kustomization.yaml', 'prod/kustomization.yaml']);
});

test.skipIf(process.getuid?.() === 0)('an unreadable file stops the run only if it is YAML', () => {
  const cwd = folderWith({ ...DESIGN, 'tls.key': '', 'closed.yaml': '' });
  for (const name of ['tls.key', 'closed.yaml']) chmodSync(join(cwd, name), 0);
  expect(slipway(['check', '.'], { cwd })).toMatchObject({ status: 2, stderr: expect.stringContaining('--exclude') });
  const { status, stdout } = slipway(['check', '.', '--exclude=closed.yaml'], { cwd });
  expect([status, stdout]).toEqual([0, expect.stringContaining('Not read: `tls.key` (cannot be opened).')]);
});
