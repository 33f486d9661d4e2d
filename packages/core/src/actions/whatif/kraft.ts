import type { Facts } from '../../domains/kafka/kraft/facts.ts';
import { withGate } from '../../domains/kafka/kraft/gates.ts';
import { decideKraft, designedMode } from '../../domains/kafka/kraft/resolve.ts';
import type { Kraft, KraftDetail, ReleasedMode } from '../../domains/kafka/kraft/types.ts';
import type { ItemRef } from '../../model/item.ts';
import { RELEASES, type Release } from '../../model/releases/table.ts';
import type { Analysis } from '../../report/analysis.ts';
import { findCluster } from '../../report/find-cluster.ts';

/** What is left out stays as the files have it. */
export interface KraftSwitches {
  readonly gate?: boolean | undefined;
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

function switched(facts: Facts, release: Release, { gate, annotation = facts.annotation }: KraftSwitches): Facts {
  if (gate === undefined) return { ...facts, release, annotation };
  // A retired gate is on without being named. Naming it to turn it off stops the operator, and the trial shows that.
  const sign = !gate ? '-' : release.gates.UseKRaft === undefined ? '' : '+';
  const text = withGate(facts.gates.text, 'UseKRaft', sign);
  return { ...facts, release, annotation, gates: { text, origin: 'setting', env: undefined } };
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
    outcomes: RELEASES.map((release) => {
      const decision = decideKraft(switched(facts, release, switches));
      return { release: release.id, released: decision.kraft.released, reason: decision.detail.released.reason };
    }),
  };
}
