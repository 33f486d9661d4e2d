/** The mode of an exported Kafka: `status.kafkaMetadataState` decides it, and the annotation only moves it on. */

import { code, listOf } from '../../../base/words.ts';
import { LAST_WITH_V1BETA2, LAST_WITH_ZOOKEEPER } from '../../../model/releases/table.ts';
import { suggestion } from '../../../model/rule.ts';
import { setValue } from '../../../source/edit.ts';
import { annotationOf } from '../../../workspace/resources.ts';
import type { Checklist } from './checklist.ts';
import { type Facts, KRAFT_ANNOTATION } from './facts.ts';
import { kraftValue, unfinishedMigration } from './rules.ts';
import { stateField } from './state.ts';
import type { MetadataState, Mode, ReleasedMode } from './types.ts';

interface Transitions {
  /** The annotation values that make sense in this state, the usual one first, with the mode that each gives. */
  readonly expected: readonly (readonly [value: string, mode: ReleasedMode])[];
  readonly otherwise: ReleasedMode;
}

const TRANSITIONS: Readonly<Record<MetadataState, Transitions>> = {
  ZooKeeper: {
    expected: [
      ['disabled', 'zookeeper'],
      ['migration', 'migration'],
    ],
    otherwise: 'zookeeper',
  },
  KRaftMigration: {
    expected: [
      ['migration', 'migration'],
      ['disabled', 'zookeeper'],
    ],
    otherwise: 'zookeeper',
  },
  KRaftDualWriting: {
    expected: [
      ['migration', 'migration'],
      ['rollback', 'migration'],
      ['disabled', 'zookeeper'],
    ],
    otherwise: 'refused',
  },
  KRaftPostMigration: {
    expected: [
      ['migration', 'migration'],
      ['enabled', 'kraft'],
      ['rollback', 'migration'],
    ],
    otherwise: 'migration',
  },
  PreKRaft: { expected: [['enabled', 'kraft']], otherwise: 'kraft' },
  KRaft: { expected: [['enabled', 'kraft']], otherwise: 'kraft' },
};

const EFFECTS: Readonly<Record<ReleasedMode, string>> = {
  zookeeper: 'keeps the brokers on ZooKeeper',
  migration: 'leaves the migration where it is',
  kraft: 'keeps the cluster on KRaft',
  refused: 'refuses the cluster',
};

/** On the releases that can migrate. */
export function modeFromState({ kafka, release, annotation }: Facts, state: MetadataState, list: Checklist): Mode {
  const { expected, otherwise } = TRANSITIONS[state];
  const value = annotation?.toLowerCase() ?? 'disabled';
  const given = `The state is ${code(state)} and the annotation is ${annotation === null ? 'missing' : code(annotation)}`;
  const mode = expected.find(([candidate]) => candidate === value)?.[1];
  if (mode) return { mode, reason: `${given}.` };

  const reason = `${given}, so Strimzi ${release.id} ${EFFECTS[otherwise]}.`;
  const values = expected.map(([candidate]) => candidate);
  const field = annotationOf(kafka, KRAFT_ANNOTATION);
  // Part of the way through a migration, only its owner knows which way it should go.
  const [usual = ''] = values;
  const fixes =
    state === 'ZooKeeper' || otherwise === 'kraft'
      ? [suggestion(`Set ${code(`${KRAFT_ANNOTATION}: ${usual}`)}`, setValue(field, usual))]
      : [];
  const message = `${reason} Set \`${KRAFT_ANNOTATION}\` to ${listOf(values.map(code), 'or')}.`;
  if (otherwise !== 'refused') list.findings.push(kraftValue.at(field, message, { fixes }));
  else list.fail('The annotation suits the state', kraftValue.at(field, message, { severity: 'error' }));
  return { mode: otherwise, reason };
}

/** On the releases without ZooKeeper, for any state but `KRaft`. Undefined where the operator does not look. */
export function refuseUnmigrated({ kafka, release }: Facts, state: MetadataState, list: Checklist): Mode | undefined {
  const looks = release.order <= LAST_WITH_V1BETA2.order;
  const effect = looks ? 'refuses the cluster' : 'would start it on KRaft without checking that its metadata is there';
  const message = `The state of ${code(kafka.name)} is ${code(state)}, not \`KRaft\`, so Strimzi ${release.id} ${effect}. Finish its migration on ${LAST_WITH_ZOOKEEPER.id} first.`;
  const finding = unfinishedMigration.at(stateField(kafka), message, { severity: looks ? 'error' : 'warning' });
  if (!looks) {
    list.findings.push(finding);
    return undefined;
  }
  list.fail('The migration to KRaft is finished', finding);
  return { mode: 'refused', reason: message };
}
