/** The steps that the rules find: problems that the files do not have today, and have on a later release. */

import { groupBy } from '../../base/collections.ts';
import * as versions from '../../domains/kafka/cluster/rules.ts';
import type { Cluster } from '../../domains/kafka/cluster/types.ts';
import { zooKeeperFields } from '../../domains/kafka/kraft/facts.ts';
import { ownerOf } from '../../domains/schema/index.ts';
import { versionDeprecated, versionNotServed } from '../../domains/schema/rules/objects.ts';
import type { ItemRef } from '../../model/item.ts';
import type { Rewrite } from '../../model/output.ts';
import type { Problem } from '../../model/problem.ts';
import { LAST_WITH_V1BETA2, LAST_WITH_ZOOKEEPER, type Release } from '../../model/releases/table.ts';
import { findCluster } from '../../report/find-cluster.ts';
import { type DocumentRef, isWithin, type TextEdit } from '../../source/span.ts';
import { newProblems } from '../whatif/problems.ts';
import { gatesAt } from './gates.ts';
import {
  during,
  itemAt,
  nowOrDuring,
  releasesBefore,
  releasesBetween,
  type Timing,
  trailing,
  type UpgradeContext,
  type UpgradeItem,
} from './item.ts';

/** One cluster under one release. */
export interface Forecast {
  readonly problems: readonly Problem[];
  readonly cluster: Cluster | undefined;
}

export type Forecaster = (release: Release, edits?: readonly TextEdit[]) => Forecast;

const keyOf = ({ file, doc }: DocumentRef): string => `${doc}:${file}`;

export const isError = ({ severity }: Problem): boolean => severity === 'error';

export function createForecaster(context: UpgradeContext, item: ItemRef): Forecaster {
  const { analysis, model } = context;
  const { index } = analysis;
  const members = [...index.users, ...index.ofStrimziKind('KafkaTopic')].filter(
    (member) => ownerOf(index, member) === model.facts.kafka,
  );
  const own = new Set([...model.cluster.detail.inputs, ...members.map(({ doc }) => doc)].map(keyOf));
  const forecast = (release: Release, edits: readonly TextEdit[]): Forecast => {
    const featureGates = gatesAt(context, release);
    const gates = featureGates === model.facts.gates.text ? {} : { featureGates };
    const trial = analysis.withChanges({ edits, settings: { strimzi: release.id, ...gates } });
    const problems = trial.report.problems.filter(({ detail: { span } }) => !span || own.has(keyOf(span)));
    return { problems, cluster: findCluster(trial, item)?.cluster };
  };
  const unedited = new Map(
    releasesBetween(context.from, context.to).map((release) => [release, forecast(release, [])]),
  );
  return (release, edits = []) => (edits.length === 0 && unedited.get(release)) || forecast(release, edits);
}

const nodesOf = (cluster: Cluster | undefined): string =>
  JSON.stringify(cluster?.nodes.map(({ pod, roles }) => [pod, roles]));

const addressesOf = (cluster: Cluster | undefined): string =>
  JSON.stringify(
    cluster?.listeners.map(({ bootstrap, brokers }) => [bootstrap, ...brokers].map(({ host, port }) => [host, port])),
  );

/** No new error, and the same nodes, addresses and mode, but for a refusal that is lifted. */
function isHarmless(before: Forecast, after: Forecast): boolean {
  if (newProblems(before.problems, after.problems).some(isError)) return false;
  const [was, is] = [before.cluster, after.cluster];
  const sameMode = was?.kraft.released === 'refused' || was?.kraft.released === is?.kraft.released;
  return sameMode && nodesOf(was) === nodesOf(is) && addressesOf(was) === addressesOf(is);
}

/** The first fix of each problem, but for those that touch an earlier one. */
function joinFixes(problems: readonly Problem[]): Rewrite | null {
  const edits: TextEdit[] = [];
  const fixes = problems.flatMap((problem) => problem.fixes[0] ?? []);
  for (const fix of fixes) {
    // Problems come in file order, so only recent edits can be near.
    const recent = edits.slice(-200);
    const touches = (a: TextEdit): boolean =>
      recent.some((b) => a.file === b.file && a.start <= b.end && b.start <= a.end);
    if (!fix.edits.some(touches)) edits.push(...fix.edits);
  }
  return fixes[0] ? { ok: true, title: fixes[0].title, edits, notes: [] } : null;
}

const VERSION_CODES = [versions.unsupportedKafka, versions.unknownRunningKafka, versions.metadataVersionDiffers].map(
  ({ code }) => code,
);

const isWatchSwitch = ({ code }: Problem): boolean => code === versions.watchedNamespaceDisabled.code;

/** Another step deals with it. Above all the migration, which the problems' own fixes would skip. */
function isPlannedElsewhere(context: UpgradeContext, problem: Problem, { cluster }: Forecast): boolean {
  const { model, to, onZooKeeper } = context;
  const { area, code, detail } = problem;
  if (VERSION_CODES.includes(code) || code === versionNotServed.code) return true;
  if (code === versionDeprecated.code) return to.order > LAST_WITH_V1BETA2.order;
  if (!onZooKeeper || isWatchSwitch(problem)) return false;
  if (area === 'listener') return nodesOf(cluster) !== nodesOf(model.cluster);
  const inLegacyField = zooKeeperFields(model.facts).some(
    (field) => field.exists && isWithin(detail.span, field.fullSpan),
  );
  return area === 'kraft' || area === 'nodes' || inLegacyField;
}

function toItem(context: UpgradeContext, forecast: Forecaster, at: Release, group: Problem[]): UpgradeItem[] {
  const [first] = group;
  if (!first) return [];
  const { code, message, detail } = first;
  const before = releasesBefore(context, at);
  const inCluster = context.model.cluster.detail.inputs.some((doc) => detail.span && keyOf(doc) === keyOf(detail.span));
  // What an edit does to a ZooKeeper cluster cannot be tried on a release that would not run it.
  const untestable = context.onZooKeeper && at.order > LAST_WITH_ZOOKEEPER.order && inCluster && !isWatchSwitch(first);
  const joined = untestable ? null : joinFixes(group);
  const harmless = (release: Release): boolean => isHarmless(forecast(release), forecast(release, joined?.edits));
  const fix = joined && harmless(at) ? joined : null;
  // Where the operator is not in the files the rule only warns, but its default does break the cluster.
  const severity = isWatchSwitch(first) ? 'error' : first.severity;
  const timing = (): Partial<Timing> => {
    if (!fix) return isWatchSwitch(first) ? nowOrDuring(context, before) : {};
    const window = trailing(before, harmless);
    if (window.length > 0) return nowOrDuring(context, window);
    return severity === 'error' ? during([]) : { window: [at.id], when: 'Do it after this upgrade.' };
  };
  const id = `${severity} ${code} ${at.id}`;
  return [itemAt(at, { id, code, severity, message, span: detail.span, others: group.length - 1, fix, ...timing() })];
}

export function problemItems(context: UpgradeContext, forecast: Forecaster): UpgradeItem[] {
  return releasesBetween(context.from, context.to)
    .slice(1)
    .flatMap((release) => {
      const earlier = releasesBefore(context, release).flatMap((one) => forecast(one).problems);
      const fresh = newProblems(earlier, forecast(release).problems).filter(
        (problem) => !isPlannedElsewhere(context, problem, forecast(release)),
      );
      const groups = groupBy(fresh, ({ severity, code }) => `${severity} ${code}`);
      return [...groups.values()].flatMap((group) => toItem(context, forecast, release, group));
    });
}
