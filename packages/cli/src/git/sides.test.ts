import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { analyze, compare } from '@slipway/core';
import { decodeLink } from '@slipway/core/view';
import { createTar } from 'nanotar';
import { expect, test } from 'vitest';
import { folderWith, slipway } from '../testing/index.ts';
import { KAFKA, POOL } from '../testing/samples.ts';

const IDENTITY = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];
const STUDIO = 'https://tools.example.com/slipway/';

const topic = (name, partitions = 3) => `apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata: { name: ${name}, namespace: kafka, labels: { strimzi.io/cluster: main } }
spec: { partitions: ${partitions} }
`;

function cloneAt(cwd) {
  const git = (...args) => execFileSync('git', [...IDENTITY, ...args], { cwd, encoding: 'utf8', stdio: 'pipe' }).trim();
  function write(files) {
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(join(cwd, name)), { recursive: true });
      if (text === null) rmSync(join(cwd, name));
      else writeFileSync(join(cwd, name), text);
    }
  }
  function commit(files) {
    write(files);
    git('add', '--all', '--force');
    git('commit', '--allow-empty', '-m', 'Change');
  }
  const diff = (...args) => slipway(['diff', '--git', ...args], { cwd });
  const told = (...args) => JSON.parse(diff(...args, '--format=json').stdout).changes.map(({ summary }) => summary);
  return { cwd, git, write, commit, diff, told };
}

function repositoryWith(files) {
  const repository = cloneAt(folderWith());
  repository.git('init', '--initial-branch=main');
  repository.commit(files);
  repository.git('checkout', '-b', 'work');
  return repository;
}

/** Each branch has a topic that the other lacks. */
function forked() {
  const repository = repositoryWith({ 'kafka/a.yaml': topic('a') });
  repository.git('checkout', 'main');
  repository.commit({ 'kafka/theirs.yaml': topic('theirs') });
  repository.git('checkout', 'work');
  repository.commit({ 'more/mine ü.yaml': topic('mine') });
  return repository;
}

const about = (pattern) => expect.stringMatching(pattern);

test('three dots compare with the merge base, and two with the tip', () => {
  const { diff, told } = forked();
  expect(told('main...HEAD')).toEqual([about(/kafka\/mine` appears/)]);
  expect(told('main..')).toEqual([about(/kafka\/theirs` is removed/), about(/kafka\/mine` appears/)]);
  expect(diff('main...HEAD')).toMatchObject({ status: 0, stderr: '', stdout: about(/`more\/mine ü.yaml:\d+`/) });
  expect(diff('main..HEAD').status).toBe(1);
});

test('one revision is compared with the working tree, which two revisions never read or touch', () => {
  const { cwd, git, write, told } = repositoryWith({ 'a.yaml': topic('a'), 'b.yaml': topic('b'), '.gitignore': 'out' });
  write({ 'a.yaml': topic('a', 4), 'b.yaml': null, 'c.yaml': topic('c'), 'out/d.yaml': topic('d') });
  const state = () => [git('status', '--porcelain'), readFileSync(join(cwd, '.git/index'))];
  const earlier = state();
  expect(told('HEAD')).toEqual([about(/kafka\/b` is removed/), about(/kafka\/a`.*4/), about(/kafka\/c` appears/)]);
  expect(told('main...HEAD')).toEqual([]);
  expect(state()).toEqual(earlier);
});

test('a sparse checkout removes nothing', () => {
  const { git, told } = forked();
  git('sparse-checkout', 'set', 'more');
  expect(told('HEAD')).toEqual([]);
});

test('paths count from the working folder, and a side that lacks one is empty', () => {
  const { cwd, diff, told } = forked();
  expect(told('main..HEAD', 'more')).toEqual([about(/kafka\/mine` appears/)]);
  expect(cloneAt(join(cwd, 'kafka')).told('main..HEAD', 'theirs.yaml')).toEqual([about(/is removed/)]);
  expect(diff('main..HEAD', 'kafak')).toMatchObject({ status: 2, stderr: about(/`kafak` is in neither `main` nor/) });
  expect(diff('main..HEAD', '..')).toMatchObject({ status: 2, stderr: about(/outside the repository/) });
});

test('before the first commit there is nothing', () => {
  const { told } = repositoryWith({ 'a.yaml': topic('a') });
  for (const range of ['HEAD^..HEAD', `${'0'.repeat(40)}...HEAD`]) expect(told(range)).toEqual([about(/appears/)]);
  const unborn = cloneAt(folderWith({ 'a.yaml': topic('a') }));
  unborn.git('init');
  expect(unborn.told('HEAD')).toEqual([about(/appears/)]);
});

const overlay = (namespace) => `namespace: ${namespace}\nresources: [../../base]\n`;
const OVERLAYS = {
  'base/kustomization.yaml': 'resources: [a.yaml]\n',
  'base/a.yaml': topic('a'),
  'overlays/prod/kustomization.yaml': overlay('prod'),
};

test('an overlay brings its base from the same revision, and a new environment starts from nothing', () => {
  const { commit, write, told } = repositoryWith(OVERLAYS);
  commit({ 'base/a.yaml': topic('a', 6), 'overlays/dev/kustomization.yaml': overlay('dev') });
  write({ 'base/a.yaml': topic('a', 9) });
  expect(told('main...HEAD', 'overlays/prod')).toEqual([about(/prod\/a`.*`3` to `6`/)]);
  expect(told('main...HEAD', '--environment=overlays/dev')).toEqual([about(/dev\/a` appears/)]);
});

test('links are followed, a tracked file is never ignored, and what is passed over is named', () => {
  const { cwd, commit, diff, told } = repositoryWith({ 'shared/a.yaml': topic('a'), 'kafka/.gitignore': '*.yaml' });
  symlinkSync('../shared', join(cwd, 'kafka/linked'));
  commit({ 'kafka/b.yaml': topic('b'), 'kafka/make.py': 'print(1)', 'kafka/old/c.yaml': topic('c') });
  expect(told('main..HEAD', 'kafka', '--exclude=old')).toEqual([about(/kafka\/a`/), about(/kafka\/b`/)]);
  expect(diff('main..HEAD', 'kafka', '--exclude=old').stdout).toMatch(/1 changed file.*`kafka\/make.py`/);
});

test('a submodule that moves, or a link that leads out, is not understood', () => {
  const { cwd, git, commit, diff } = repositoryWith({ 'a.yaml': topic('a') });
  symlinkSync('../elsewhere.yaml', join(cwd, 'out.yaml'));
  commit({});
  git('update-index', '--add', '--cacheinfo', `160000,${'1'.repeat(40)},vendor`);
  git('commit', '-m', 'Add a submodule');
  expect(diff('main..HEAD')).toMatchObject({ status: 2, stdout: about(/Not understood \(2\).*`out.yaml`.*`vendor`/s) });
  expect(diff('HEAD..HEAD').status).toBe(0);
});

test('a fetched dependency serves each side that asks for its version', () => {
  const chart = (version) =>
    `apiVersion: v2\nname: top\nversion: 1.0.0\ndependencies:\n  - name: topics\n    version: "${version}"\n    repository: https://charts.example.com\n`;
  const { write, commit, told } = repositoryWith({
    'Chart.yaml': chart('2.0.0'),
    'values.yaml': 'topics: { count: 3 }\n',
    '.gitignore': '*.tgz',
  });
  commit({ 'values.yaml': 'topics: { count: 6 }\n' });
  expect(told('main..HEAD')).toEqual([about(/dependency `topics`.*effect is unknown/)]);
  const packed = createTar([
    { name: 'topics/Chart.yaml', data: 'apiVersion: v2\nname: topics\nversion: 2.0.0\n' },
    { name: 'topics/templates/a.yaml', data: topic('a', '{{ .Values.count }}') },
  ]);
  write({ 'charts/topics-2.0.0.tgz': gzipSync(packed), 'Chart.yaml': chart('2.1.0') });
  expect(told('main..HEAD')).toEqual([about(/`3` to `6`/)]);
  expect(told('HEAD')).toContainEqual(about(/dependency `topics`.*effect is unknown/));
  expect(told('HEAD')).not.toContainEqual(about(/deletes/));
});

test('each way to fail has its remedy', () => {
  const origin = forked();
  origin.git('config', 'uploadpack.allowFilter', 'true');
  function cloned(...flags) {
    const clone = cloneAt(folderWith());
    clone.git('clone', ...flags, pathToFileURL(origin.cwd).href, '.');
    return clone;
  }
  const shallow = cloned('--depth=1', '--no-single-branch');
  for (const [{ status, stdout, stderr }, message] of [
    [origin.diff('mian...HEAD'), /no revision `mian`. Check/],
    [origin.diff('HEAD', '--git=--all'), /Give `main...HEAD`/],
    [shallow.diff('main...HEAD'), /Did you mean `origin\/main`/],
    [shallow.diff('origin/main...HEAD'), /shallow.*fetch-depth: 0/],
    [shallow.diff('HEAD^..HEAD'), /shallow.*fetch-depth: 0/],
    [cloned('--bare').diff('HEAD'), /no working tree/],
    [slipway(['diff', '--git', 'HEAD']), /no git repository/],
    [slipway(['diff', '--git', 'HEAD'], { cwd: origin.cwd, env: { PATH: '' } }), /needs git/],
    [origin.diff('HEAD', '--format=link'), /needs --studio/],
    [origin.diff('HEAD', '--studio=tools.example.com'), /Give the studio's address/],
  ])
    expect({ status, stdout, stderr }).toEqual({ status: 2, stdout: '', stderr: about(message) });
});

test('the link holds the same review, without credentials', () => {
  const secret = (value) => `{ apiVersion: v1, kind: Secret, metadata: { name: s }, stringData: { key: ${value} } }\n`;
  const { commit, diff, told } = repositoryWith({ 'k.yaml': KAFKA, 'p.yaml': POOL, 's.yaml': secret('hunter2') });
  commit({ 'k.yaml': KAFKA.replace('9000 +', '9100 +'), 's.yaml': secret('hunter22') });
  const link = diff('main...HEAD', '--format=link', '--studio', STUDIO).stdout.trim();
  expect(link.startsWith(`${STUDIO}#v1.`)).toBe(true);
  const { value } = decodeLink(link);
  expect(JSON.stringify(value)).not.toContain('hunter2');
  expect(value.blanked.leftOut).toHaveLength(2);
  const { changes } = compare(analyze(value.baseline), analyze(value));
  const inTerminal = told('main...HEAD');
  expect(inTerminal.pop()).toMatch(/Secret.*changes in a credential/);
  expect(changes.map(({ summary }) => summary)).toEqual(inTerminal);
  expect(value.blanked.changed).toEqual([{ name: 's.yaml', line: 1 }]);
  expect(diff('main...HEAD', '--studio', STUDIO).stdout).toContain(`[Open this review in Slipway](<${STUDIO}#v1.`);
});
