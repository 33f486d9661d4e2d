/** The plan starts from the state of the cluster that runs today, and no step but the migration changes that state. */

import { code } from '../../base/words.ts';
import { releasesRunning, versionField } from '../../domains/kafka/cluster/kafka-versions.ts';
import type { ClusterModel } from '../../domains/kafka/cluster/resolve.ts';
import { unknownRunningKafka, unsupportedKafka } from '../../domains/kafka/cluster/rules.ts';
import { dependsOnUnknownGates, mayRunOnZooKeeper } from '../../domains/kafka/kraft/state.ts';
import type { ItemRef } from '../../model/item.ts';
import { type Refusal, refuse } from '../../model/output.ts';
import { minorOf } from '../../model/releases/kafka.ts';
import {
  findRelease,
  LAST_WITH_V1BETA2,
  LAST_WITH_ZOOKEEPER,
  NEWEST,
  type Release,
} from '../../model/releases/table.ts';
import type { Analysis } from '../../report/analysis.ts';
import { findCluster, NO_CLUSTER } from '../../report/find-cluster.ts';
import { consequencesOf } from '../consequences.ts';
import { v1Items } from './convert-to-v1.ts';
import { gateItems, ignoredAnnotationItems } from './gates.ts';
import { releasesBetween, type UpgradeContext, type UpgradeItem } from './item.ts';
import { kafkaItems } from './kafka-versions.ts';
import { migrationItems } from './migration.ts';
import { createForecaster, type Forecaster, isError, problemItems } from './new-problems.ts';

export interface UpgradePlan {
  ok: true;
  from: string;
  to: string;
  /** In the order in which to do them. */
  items: UpgradeItem[];
  /** Errors that the files have before any upgrade. */
  errorsToday: number;
  /** Why the first release cannot be running this cluster, so that it is probably the wrong start. */
  startWarning: string | null;
  /** Where the files are ahead of the first release, as after some of the fixes: the earliest that takes them. */
  requiredRelease: string | null;
}

/** What runs today. The chosen release comes last, since it may be one that is only being previewed. */
function startOf({ facts, cluster }: ClusterModel, assumed: Release | undefined): Release {
  const { kafka, release, operator } = facts;
  const reconciledBy = kafka.root.get('status', 'operatorLastSuccessfulVersion').text ?? '';
  const observed = findRelease(minorOf(reconciledBy)) ?? operator?.release;
  const known = observed ?? assumed;
  if (known) return known;
  const latest = mayRunOnZooKeeper(facts) && release.order > LAST_WITH_ZOOKEEPER.order ? LAST_WITH_ZOOKEEPER : release;
  const last = cluster.detail.release.assumed ? releasesRunning(versionField(kafka).text ?? '').at(-1) : undefined;
  const served = last && (kafka.version === 'v1beta2' || last.order > LAST_WITH_V1BETA2.order);
  return served && last.order < latest.order ? last : latest;
}

function checkStart(
  { model, from, to, onZooKeeper }: UpgradeContext,
  forecast: Forecaster,
): Pick<UpgradePlan, 'errorsToday' | 'startWarning' | 'requiredRelease'> {
  const runsZooKeeper = ({ order }: Release): boolean => order <= LAST_WITH_ZOOKEEPER.order;
  // A later release would take a ZooKeeper cluster's files only by mistaking it for a new one.
  const candidates = releasesBetween(from, to).filter((release) => !onZooKeeper || runsZooKeeper(release));
  const ready = candidates.find((release) => !forecast(release).problems.some(isError));
  if (ready && ready !== from) return { errorsToday: 0, startWarning: null, requiredRelease: ready.id };
  const errors = forecast(from).problems.filter(isError);
  const startWarning =
    onZooKeeper && !runsZooKeeper(from)
      ? `Nothing shows that ${code(model.cluster.name)} has left ZooKeeper, which Strimzi ${from.id} cannot run. If it has, delete \`spec.zookeeper\` and any old \`status\` yourself.`
      : errors.find((error) => error.code === unsupportedKafka.code || error.code === unknownRunningKafka.code)
          ?.message;
  return { errorsToday: errors.length, startWarning: startWarning ?? null, requiredRelease: null };
}

export interface PlanRequest {
  item: ItemRef;
  from?: string | undefined;
  /** The start of an earlier plan, which holds unless the files name the release that runs. */
  assumedFrom?: string | undefined;
  to?: string;
}

/** A fix says what it will do to the running cluster, as a review of it would. */
function withConsequences(item: UpgradeItem, analysis: Analysis): UpgradeItem {
  const { fix } = item;
  if (!fix?.ok) return item;
  const notes = consequencesOf(analysis.report, analysis.withChanges({ edits: fix.edits }).report);
  return { ...item, fix: { ...fix, notes: [...fix.notes, ...notes] } };
}

export function planUpgrade(chosen: Analysis, args: PlanRequest): UpgradePlan | Refusal {
  const previewed = findCluster(chosen, args.item);
  if (!previewed) return NO_CLUSTER;
  const from = findRelease(args.from) ?? startOf(previewed, findRelease(args.assumedFrom));
  const to = findRelease(args.to) ?? NEWEST;
  const analysis = chosen.withChanges({ settings: { strimzi: from.id } });
  const model = findCluster(analysis, args.item);
  if (!model) return NO_CLUSTER;
  if (dependsOnUnknownGates(model.facts)) {
    return refuse(
      `On Strimzi ${from.id} the feature gates decide whether ${code(model.cluster.name)} runs on KRaft or on ZooKeeper, and the files do not give them. Open the operator’s Deployment, or set the gates in the settings.`,
    );
  }
  const context = { analysis, model, from, to, onZooKeeper: mayRunOnZooKeeper(model.facts) };
  const forecast = createForecaster(context, args.item);
  const items = [
    ...ignoredAnnotationItems(context),
    ...gateItems(context),
    ...migrationItems(context),
    ...kafkaItems(context),
    ...v1Items(context),
    ...problemItems(context, forecast),
  ].map((item) => withConsequences(item, analysis));
  const orderOf = ({ release }: UpgradeItem): number => findRelease(release)?.order ?? 0;
  items.sort((a, b) => orderOf(a) - orderOf(b));
  return { ok: true, from: from.id, to: to.id, items, ...checkStart(context, forecast) };
}
