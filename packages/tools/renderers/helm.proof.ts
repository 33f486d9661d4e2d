/** Holds the Helm renderer against the real helm, on seeded templates and values. */
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { render } from '@slipway/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { body, release, values } from './helm-cases.ts';

const SEED = Number(process.env.SLIPWAY_SEED ?? 11);

interface Case {
  readonly files: Record<string, string>;
  readonly values?: string[];
  readonly set?: Record<string, string>;
}

/** What each resource has under `out`, by its kind. */
type Outputs = Record<string, unknown>;

const outputsOf = (resources: readonly object[]): Outputs =>
  Object.fromEntries(resources.flatMap((one) => ('kind' in one && 'out' in one ? [[one.kind, one.out]] : [])));

function byHelm({ files, values = [], set = {} }: Case): Outputs | 'refused' {
  const cwd = mkdtempSync(join(tmpdir(), 'slipway-helm-'));
  try {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(cwd, path)), { recursive: true });
      writeFileSync(join(cwd, path), text);
    }
    const flags = [
      ...values.map((path) => `--values=${path}`),
      ...Object.entries(set).map(([key, value]) => `--set=${key}=${value}`),
    ];
    const env = { PATH: process.env.PATH, HOME: cwd, TZ: 'UTC' };
    const { error, status, stdout } = spawnSync('helm', ['template', './c', ...flags], { cwd, env, encoding: 'utf8' });
    if (error) throw new Error(`helm 4.2 must be on PATH: ${error.message}`);
    return status === 0 ? outputsOf(parseAllDocuments(stdout).map((doc) => doc.toJS() ?? {})) : 'refused';
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

function bySlipway({ files, ...flags }: Case): Outputs | 'refused' | 'declined' {
  const { resources, problems } = render({ files }, { name: 'case', chart: 'c', ...flags });
  const errors = problems.filter(({ severity }) => severity === 'error');
  const isUnknown = JSON.stringify(resources).includes('{helm.');
  if (isUnknown || errors.some(({ code }) => code === 'render-declined' || code === 'limit-reached')) return 'declined';
  return errors.length > 0 ? 'refused' : outputsOf(resources);
}

const chartOf = (bodies: readonly string[], defaults: object): Case => ({
  files: {
    'c/Chart.yaml': 'apiVersion: v2\nname: c\nversion: 1.0.0\n',
    'c/values.yaml': JSON.stringify(defaults),
    ...Object.fromEntries(
      bodies.map((text, at) => [
        `c/templates/${at}.yaml`,
        `{{ define "${at}" }}${text}{{ end }}kind: T${at}\nout: {{ include "${at}" . | toJson }}\n`,
      ]),
    ),
  },
});

/** One refusal ends a whole run of helm, so a batch that differs is halved until the cause stands alone. */
function differences(bodies: readonly string[], defaults: object): object[] {
  const chart = chartOf(bodies, defaults);
  const [helm, slipway] = [byHelm(chart), bySlipway(chart)];
  const sorted = (result: Outputs | string): string => JSON.stringify(Object.entries(result).sort());
  if (sorted(helm) === sorted(slipway)) return [];
  if (bodies.length === 1) return [{ template: bodies[0], values: JSON.stringify(defaults), helm, slipway }];
  const half = bodies.length >> 1;
  return [bodies.slice(0, half), bodies.slice(half)].flatMap((part) => differences(part, defaults));
}

test.for(fc.sample(values, { seed: SEED, numRuns: 12 }).map((defaults, at) => ({ defaults, at })))(
  'templates print or fail alike, with values $at',
  ({ defaults, at }) => {
    const bodies = fc.sample(body, { seed: SEED + at, numRuns: 200 });
    const results = bodies.map((text) => bySlipway(chartOf([text], defaults)));
    const printed = bodies.filter((_, index) => typeof results[index] === 'object');
    const refused = bodies.filter((_, index) => results[index] === 'refused');
    expect(printed.length).toBeGreaterThan(160);
    expect([printed, ...refused.map((text) => [text])].flatMap((batch) => differences(batch, defaults))).toEqual([]);
  },
);

test('values reach subcharts alike', () => {
  const check = (given: Case): void => {
    expect(bySlipway(given)).toEqual(byHelm(given));
  };
  fc.assert(fc.property(release, check), { seed: SEED, numRuns: 200, endOnFailure: true });
});
