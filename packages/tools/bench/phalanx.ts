/** The Rubin Observatory's chart for Kafka, with 27 subcharts and a values file for each of 14 sites. */
import { ok } from 'node:assert';
import { parse, stringify } from 'yaml';
import { readFolder } from './inputs.ts';
import type { Files } from './workloads.ts';

export const CHART = 'applications/sasquatch';
export const SITE = 'idfdev';
export const VALUES = `${CHART}/values-${SITE}.yaml`;
/** The start of the first broker's host, which that file holds once. */
export const HOST = 'sasquatch-dev-kafka-0';
/** Argo CD supplies these. */
export const GLOBALS = { 'global.host': 'data.example.com', 'global.vaultSecretsPath': 'secret/site' };

export function readPhalanx(folder: string): Files {
  const files = readFolder(folder);
  ok(files[VALUES]?.split(HOST).length === 2, `${VALUES} in ${folder} must hold ${HOST} once.`);
  return files;
}

/** A checkout lacks the remote subcharts, and helm refuses a chart that names one which is absent. */
export function withoutRemoteCharts(files: Files): Files {
  const path = `${CHART}/Chart.yaml`;
  const chart: { dependencies: { repository?: string }[] } = parse(files[path] ?? '');
  const dependencies = chart.dependencies.filter(({ repository }) => !repository);
  return { ...files, [path]: stringify({ ...chart, dependencies }) };
}
