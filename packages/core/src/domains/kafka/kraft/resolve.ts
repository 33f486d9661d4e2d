import { code } from '../../../base/words.ts';
import type { Finding } from '../../../model/problem.ts';
import type { Why } from '../../../source/span.ts';
import { annotationOf } from '../../../workspace/resources.ts';
import { Checklist } from './checklist.ts';
import { type Facts, isHidden, KRAFT_ANNOTATION, POOLS_ANNOTATION } from './facts.ts';
import { type Gates, gateField, readGates } from './gates.ts';
import { decideMode } from './mode.ts';
import { checkPools } from './pool-prerequisites.ts';
import * as prerequisites from './prerequisites.ts';
import { isEnabled, metadataStateOf } from './state.ts';
import type { DesignedMode, Kraft, KraftDetail } from './types.ts';

export interface Decision {
  readonly kraft: Kraft;
  readonly detail: KraftDetail;
  /** The cluster is meant to have controllers, whether or not it is refused. */
  readonly needsControllers: boolean;
  readonly poolsInUse: boolean;
  readonly findings: readonly Finding[];
}

export function designedMode(gate: boolean, annotation: string | null): DesignedMode {
  if (annotation?.toLowerCase() !== 'enabled') return 'zookeeper';
  return gate ? 'kraft' : 'ignore-annotation';
}

function usesPools({ kafka, release, pools }: Facts, gates: Gates): boolean {
  if (!release.poolsNeedAnnotation) return true;
  if (isHidden(kafka, POOLS_ANNOTATION)) return pools.length > 0;
  return gates.isOn('KafkaNodePools') && isEnabled(kafka, POOLS_ANNOTATION);
}

function explainGate({ release, gates: source }: Facts, gates: Gates): Why {
  if (release.gates.UseKRaft === undefined) {
    return { reason: `Strimzi ${release.id} has retired the gate, and its feature is always on.`, span: null };
  }
  const state = gates.isOn('UseKRaft') ? 'on' : 'off';
  const span = gateField(source)?.span ?? null;
  if (gates.isNamed('UseKRaft')) {
    const where = source.origin === 'setting' ? 'The feature gates setting' : 'The operator Deployment';
    return { reason: `${where} turns it ${state}.`, span };
  }
  const hidden = source.origin === 'unknown' ? ' The files do not give the operator’s own gates.' : '';
  return { reason: `It is ${state} by default in Strimzi ${release.id}.${hidden}`, span };
}

/** What one release does with a cluster, which is taken to be new unless its `status` gives a state. */
export function decideKraft(facts: Facts): Decision {
  const { kafka, release, annotation } = facts;
  const list = new Checklist();
  const gates = readGates(facts.gates, release);
  const starts = 'The operator starts';
  if (gates.fault) list.fail(starts, gates.fault);
  else if (facts.gates.origin === 'unknown')
    list.unchecked(starts, 'The files do not give its feature gates.', gateField(facts.gates));
  else
    list.met(
      starts,
      facts.gates.origin === 'default'
        ? 'It has the default feature gates.'
        : `Strimzi ${release.id} takes its feature gates.`,
      gateField(facts.gates),
    );

  const poolsInUse = usesPools(facts, facts.gates.origin === 'unknown' ? { ...gates, isOn: () => true } : gates);
  prerequisites.checkApi(facts, poolsInUse, list);
  const { mode, reason } = decideMode(facts, gates, list);
  const needsControllers = mode === 'kraft' || mode === 'migration';
  const meantZooKeeper = mode === 'zookeeper' && prerequisites.checkZooKeeper(facts, poolsInUse, list);
  if (needsControllers) prerequisites.checkPoolsAnnotation(facts, poolsInUse, list);
  if (poolsInUse && (needsControllers || meantZooKeeper)) checkPools(facts, needsControllers, list);
  if (needsControllers) prerequisites.checkKraftSupport(facts, gates, list);
  if (mode === 'migration') prerequisites.checkMigration(facts, list);
  if (mode === 'kraft') prerequisites.noteLeftoverZooKeeper(facts, list);

  const field = annotationOf(kafka, KRAFT_ANNOTATION);
  const unmet = list.firstUnmet;
  const gate = gates.isOn('UseKRaft');
  const written = annotation === null ? 'has no' : `sets ${code(annotation)} for`;
  return {
    kraft: { gate, annotation, designed: designedMode(gate, annotation), released: unmet ? 'refused' : mode },
    detail: {
      gate: explainGate(facts, gates),
      annotation: { reason: `The Kafka ${written} \`${KRAFT_ANNOTATION}\`.`, span: field.span },
      released: unmet ? { reason: unmet.reason, span: unmet.span } : { reason, span: field.span },
      state: metadataStateOf(kafka) ?? null,
      poolsGate: release.gates.KafkaNodePools === undefined ? null : gates.isOn('KafkaNodePools'),
      prerequisites: list.items,
    },
    needsControllers,
    poolsInUse,
    findings: list.findings,
  };
}
