import { groupBy } from '../../base/collections.ts';
import { lastReleaseRunning } from '../../domains/kafka/cluster/kafka-versions.ts';
import type { ClusterModel } from '../../domains/kafka/cluster/resolve.ts';
import { unsupportedKafka } from '../../domains/kafka/cluster/rules.ts';
import { versionDeprecated, versionNotServed } from '../../domains/schema/rules/objects.ts';
import type { ItemRef } from '../../model/item.ts';
import type { Refusal, Rewrite } from '../../model/output.ts';
import type { Problem } from '../../model/problem.ts';
import {
  findRelease,
  LAST_WITH_V1BETA2,
  LAST_WITH_ZOOKEEPER,
  NEWEST,
  RELEASES,
  type Release,
} from '../../model/releases/table.ts';
import type { Analysis } from '../../report/analysis.ts';
import { findCluster, NO_CLUSTER } from '../../report/find-cluster.ts';
import { isWithin, type Span, type TextEdit } from '../../source/span.ts';
import { newProblems } from '../whatif/problems.ts';
import { convertToV1 } from './convert-to-v1.ts';
import { during, kafkaItems, migration, type UpgradeItem } from './steps.ts';

export interface UpgradePlan {
  ok: true;
  from: string;
  to: string;
  /** In the order of the releases. */
  items: UpgradeItem[];
  /** Errors that the files have before any upgrade. */
  errorsToday: number;
  /** Says so where the first release does not run the cluster's Kafka version, and is probably the wrong start. */
  doubt: string | null;
  /** Where the files are ahead of the first release, as after some of the fixes: the earliest that takes them. */
  needs: string | null;
}

/** Where the release is only assumed, the Kafka version says more about what runs today. */
function startOf({ facts: { kafka, release }, cluster }: ClusterModel): Release {
  const version = kafka.root.get('spec', 'kafka', 'version').text;
  const last = cluster.detail.release.assumed && version ? lastReleaseRunning(version) : undefined;
  const served = last && (kafka.apiVersion.endsWith('/v1beta2') || last.order > LAST_WITH_V1BETA2.order);
  return served && last.order < release.order ? last : release;
}

/** The first fix of each problem, but for those that touch an earlier one. */
function joinedFix(problems: readonly Problem[]): Rewrite | null {
  const edits: TextEdit[] = [];
  const fixes = problems.flatMap((problem) => problem.fixes[0] ?? []);
  for (const fix of fixes) {
    const recent = edits.slice(-200);
    const touches = (a: TextEdit): boolean =>
      recent.some((b) => a.file === b.file && a.start <= b.end && b.start <= a.end);
    if (!fix.edits.some(touches)) edits.push(...fix.edits);
  }
  return fixes[0] ? { ok: true, title: fixes[0].title, edits, notes: [] } : null;
}

/** Judges the files by each release on the way, and lists what is new at each. */
export function planUpgrade(
  analysis: Analysis,
  args: { item: ItemRef; from?: string | undefined; to?: string },
): UpgradePlan | Refusal {
  const model = findCluster(analysis, args.item);
  if (!model) return NO_CLUSTER;
  const from = findRelease(args.from) ?? startOf(model);
  const to = findRelease(args.to) ?? NEWEST;
  const { index } = analysis;
  const users = index.users.filter((user) => user.cluster === model.cluster.name).map((user) => user.doc);
  const own = new Set([...model.cluster.detail.inputs, ...users].map(({ file, doc }) => `${doc}:${file}`));
  const judge = (release: Release, edits: readonly TextEdit[] = []): Problem[] =>
    analysis
      .withChanges({ edits, settings: { strimzi: release.id } })
      .report.problems.filter(({ detail: { span } }) => !span || own.has(`${span.doc}:${span.file}`));

  const path = RELEASES.slice(from.order, to.order + 1);
  const found = path.map((release) => judge(release));
  const isError = ({ severity }: Problem): boolean => severity === 'error';
  const timing = (edits: readonly TextEdit[], step: number): string => {
    const harmless = (release: Release, at: number): boolean =>
      !newProblems(found[at] ?? [], judge(release, edits)).some(isError);
    const [first, last] = [path.slice(0, step).find(harmless), path[step - 1]];
    if (!first || !last) return 'Do it together with this upgrade.';
    return first === from ? 'It can be done now.' : during(first, last);
  };

  const zookeeper = model.facts.kafka.root.get('spec', 'zookeeper').exists;
  const mustMigrate =
    zookeeper &&
    findCluster(analysis.withChanges({ settings: { strimzi: from.id } }), args.item)?.cluster.kraft.released !==
      'kraft';
  const { root } = model.facts.kafka;
  const leftovers = [
    root.get('spec', 'zookeeper'),
    ...['replicas', 'storage'].map((key) => root.get('spec', 'kafka', key)),
  ]
    .filter((field) => field.exists)
    .map((field) => field.fullSpan);
  const isLeftover = (span: Span | null): boolean => leftovers.some((outer) => isWithin(span, outer));
  const hops = kafkaItems(analysis, model, from, to);
  const items = path.slice(1).flatMap((release, before): UpgradeItem[] => {
    const unmigrated = mustMigrate && release.order > LAST_WITH_ZOOKEEPER.order;
    // The migration deals with all of these, and their own fixes would skip it.
    const covered = ({ area, code, detail: { span } }: Problem): boolean =>
      unmigrated && (area === 'nodes' || (area === 'kraft' && !code.includes('gate')) || isLeftover(span));
    const foretold = ({ code }: Problem): boolean =>
      code === versionDeprecated.code && to.order > LAST_WITH_V1BETA2.order;
    const fresh = newProblems(found.slice(0, before + 1).flat(), found[before + 1] ?? []).filter(
      (problem) => !covered(problem) && !foretold(problem) && problem.code !== unsupportedKafka.code,
    );
    const listed = [...groupBy(fresh, (problem) => `${problem.severity} ${problem.code}`).values()].flatMap(
      (group): UpgradeItem[] => {
        const [first] = group;
        if (!first) return [];
        const converts = first.code === versionNotServed.code;
        const fix = converts ? convertToV1(analysis) : joinedFix(group);
        const when = fix?.ok ? timing(fix.edits, before + 1) : null;
        const { code, severity, detail } = first;
        const message = converts
          ? `Strimzi ${release.id} serves only \`v1\`, so the API server refuses every older version.`
          : first.message;
        return [
          {
            release: release.id,
            code,
            severity,
            message,
            span: detail.span,
            others: group.length - 1,
            when,
            fix,
            steps: [],
          },
        ];
      },
    );
    const migrates = unmigrated && release.order === LAST_WITH_ZOOKEEPER.order + 1;
    return [
      ...(migrates ? [migration(model, from, release)] : []),
      // A Kafka version that is due after the migration cannot run on ZooKeeper.
      ...hops
        .filter((hop) => hop.release === release.id)
        .map((hop) => (unmigrated && !migrates ? { ...hop, fix: null } : hop)),
      ...listed,
    ];
  });
  const isUnsupported = ({ code }: Problem): boolean => code === unsupportedKafka.code;
  const ready = found.findIndex((problems) => !problems.some((problem) => isError(problem) || isUnsupported(problem)));
  const needs = ready > 0 ? (path[ready]?.id ?? null) : null;
  const today = needs ? [] : (found[0] ?? []);
  const doubt = today.find(isUnsupported)?.message ?? null;
  return { ok: true, from: from.id, to: to.id, items, doubt, needs, errorsToday: today.filter(isError).length };
}
