import { code } from '../../base/words.ts';
import { versionField } from '../../domains/kafka/cluster/kafka-versions.ts';
import { checkVersions } from '../../domains/kafka/cluster/resolve.ts';
import { unsupportedKafka } from '../../domains/kafka/cluster/rules.ts';
import type { Facts } from '../../domains/kafka/kraft/facts.ts';
import { withGate } from '../../domains/kafka/kraft/gates.ts';
import { decideKraft, designedMode } from '../../domains/kafka/kraft/resolve.ts';
import type { Kraft, KraftDetail, ReleasedMode } from '../../domains/kafka/kraft/types.ts';
import { checkResource } from '../../domains/schema/resource.ts';
import { notInRelease } from '../../domains/schema/rules/fields.ts';
import type { ItemRef } from '../../model/item.ts';
import { RELEASES, type Release } from '../../model/releases/table.ts';
import type { Analysis } from '../../report/analysis.ts';
import { findCluster } from '../../report/find-cluster.ts';

/** What is left out stays as the files have it. */
export interface KraftSwitches {
  /** `UseKRaft`. */
  readonly gate?: boolean | undefined;
  /** `KafkaNodePools`. */
  readonly poolsGate?: boolean | undefined;
  /** Null tries it without the annotation. */
  readonly annotation?: string | null | undefined;
}

export interface ReleaseVerdict {
  release: string;
  released: ReleasedMode;
  reason: string;
}

export interface KraftTrial {
  kraft: Kraft;
  detail: KraftDetail;
  /** The same files on every release, oldest first. */
  outcomes: ReleaseVerdict[];
}

function switched(facts: Facts, release: Release, switches: KraftSwitches): Facts {
  const { gate, poolsGate, annotation = facts.annotation } = switches;
  if (gate === undefined && poolsGate === undefined) return { ...facts, release, annotation };
  // A retired gate is on without being named. Naming it to turn it off stops the operator, and the trial shows that.
  const set = (text: string, name: string, on: boolean | undefined): string =>
    on === undefined ? text : withGate(text, name, !on ? '-' : release.gates[name] === undefined ? '' : '+');
  const text = set(set(facts.gates.text, 'UseKRaft', gate), 'KafkaNodePools', poolsGate);
  return { ...facts, release, annotation, gates: { text, origin: 'setting', env: undefined } };
}

/** The KRaft decision, and the other reasons for a refusal that depend on the release: versions and fields. */
function verdictOn(facts: Facts): ReleaseVerdict {
  const { kafka, release, pools } = facts;
  const decision = decideKraft(facts);
  const verdict = { release: release.id, released: decision.kraft.released, reason: decision.detail.released.reason };
  if (verdict.released === 'refused') return verdict;
  const resources = [kafka, ...(decision.poolsInUse ? pools.map((pool) => pool.resource) : [])];
  const absent = resources
    .flatMap((resource) => checkResource(resource, resource.strimziKind ?? 'Kafka', release, false))
    .filter(({ code }) => code === notInRelease.code);
  const error = [...checkVersions(facts, decision, false), ...absent].find(({ severity }) => severity === 'error');
  if (!error) return verdict;
  // Without the list of versions that each release runs, neighbours share a reason and fold into one line.
  const version = code(versionField(kafka).text ?? '');
  const reason =
    error.code === unsupportedKafka.code ? `Strimzi ${release.id} does not run Kafka ${version}.` : error.message;
  return { ...verdict, released: 'refused', reason };
}

/** The KRaft decision with the gate or the annotation changed. Null where the cluster is gone. */
export function tryKraft(
  analysis: Analysis,
  { item, ...switches }: { item: ItemRef } & KraftSwitches,
): KraftTrial | null {
  const facts = findCluster(analysis, item)?.facts;
  if (!facts) return null;
  const { kraft, detail } = decideKraft(switched(facts, facts.release, switches));
  const gate = switches.gate ?? kraft.gate;
  return {
    kraft: { ...kraft, gate, designed: designedMode(gate, kraft.annotation) },
    detail,
    outcomes: RELEASES.map((release) => verdictOn(switched(facts, release, switches))),
  };
}
