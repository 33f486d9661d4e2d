import { nearest } from '../../../base/nearest.ts';
import { code } from '../../../base/words.ts';
import type { DocumentFix, Finding } from '../../../model/problem.ts';
import { LAST_WITH_ZOOKEEPER } from '../../../model/releases/table.ts';
import { safeFix, suggestion } from '../../../model/rule.ts';
import { remove, setEntries, setValue } from '../../../source/edit.ts';
import { annotationOf } from '../../../workspace/resources.ts';
import type { Checklist } from './checklist.ts';
import { modeFromState, refuseUnmigrated } from './exported-mode.ts';
import { type Facts, isHidden, KRAFT_ANNOTATION, POOLS_ANNOTATION, zooKeeperOf } from './facts.ts';
import { type Gates, turnOn } from './gates.ts';
import { annotationWithoutGate, kraftValue, missingKraftAnnotation, zooKeeperRemoved } from './rules.ts';
import { dependsOnUnknownGates, MIGRATE_FIRST, mayRunOnZooKeeper, metadataStateOf } from './state.ts';
import type { Mode } from './types.ts';

const LABEL = 'The annotation suits this release';

/** `enabled` may be offered only to a cluster that is known to run KRaft, or shows no sign of ZooKeeper. */
function mayEnable(facts: Facts): boolean {
  const state = metadataStateOf(facts.kafka);
  return state ? state === 'KRaft' : !zooKeeperOf(facts).exists;
}

export function missingAnnotation(facts: Facts): Finding {
  const { kafka, release } = facts;
  const annotations = kafka.root.get('metadata', 'annotations');
  const pools: Record<string, string> = annotations.get(POOLS_ANNOTATION).exists
    ? {}
    : { [POOLS_ANNOTATION]: 'enabled' };
  const edits = mayEnable(facts) ? setEntries(annotations, { [KRAFT_ANNOTATION]: 'enabled', ...pools }) : undefined;
  const running = metadataStateOf(kafka) === 'KRaft';
  const message = `The Kafka ${code(kafka.name)} lacks \`${KRAFT_ANNOTATION}: enabled\`, so Strimzi ${release.id} takes it for a ZooKeeper cluster and refuses it. Add the annotation${running ? '' : ', to a new cluster only'}.`;
  return missingKraftAnnotation.at(kafka.root.get('metadata', 'name'), message, {
    fixes: [suggestion(`Add the KRaft annotations${running ? '' : ', for a new cluster'}`, edits)],
  });
}

function valueFix(facts: Facts, choices: readonly string[]): DocumentFix | undefined {
  const written = (facts.annotation ?? '').trim().toLowerCase();
  const meant = /^(true|yes|on)$/.test(written) ? 'enabled' : /^(false|no|off)$/.test(written) ? 'disabled' : written;
  const value = choices.length === 1 ? choices[0] : choices.includes(meant) ? meant : nearest(meant, choices);
  if (!value || value === facts.annotation || (value === 'enabled' && !mayEnable(facts))) return undefined;
  return suggestion(`Change to ${code(value)}`, setValue(annotationOf(facts.kafka, KRAFT_ANNOTATION), value));
}

/** From the release that drops ZooKeeper. */
function kraftOnly(facts: Facts, value: string | undefined, list: Checklist): Mode {
  const { kafka, release, annotation } = facts;
  const field = annotationOf(kafka, KRAFT_ANNOTATION);
  const zookeeper = zooKeeperOf(facts);
  const controlled = facts.pools.some((pool) => pool.roles.includes('controller') || pool.uncertain);
  const state = metadataStateOf(kafka);
  const unmigrated = state && state !== 'KRaft' && refuseUnmigrated(facts, state, list);
  if (unmigrated) return unmigrated;
  const unseen = kafka.fragment || (facts.visibility !== 'all' && value === 'enabled');
  if (zookeeper.exists && !controlled && !unseen && state !== 'KRaft') {
    const message = `The Kafka ${code(kafka.name)} has \`spec.zookeeper\` and no controller pool, and Strimzi ${release.id} cannot run ZooKeeper. Migrate it to KRaft on ${LAST_WITH_ZOOKEEPER.id} first, with \`${KRAFT_ANNOTATION}: migration\`.`;
    list.fail('The cluster does not need ZooKeeper', zooKeeperRemoved.at(zookeeper, message));
    return { mode: 'refused', reason: message };
  }
  if (release.kraftAnnotation === 'ignored') {
    if (annotation !== null && value !== 'enabled') {
      const keep = mayRunOnZooKeeper(facts);
      const message = `\`${KRAFT_ANNOTATION}\` is ${code(annotation)}, but Strimzi ${release.id} does not read it and runs KRaft. ${keep ? MIGRATE_FIRST : 'Remove the annotation.'}`;
      const fixes = keep ? [] : [safeFix('Remove the annotation', remove(field, { prune: 1 }))];
      list.findings.push(kraftValue.at(field, message, { fixes }));
    }
    return {
      mode: 'kraft',
      reason: `Strimzi ${release.id} runs every cluster on KRaft, and does not read the annotation.`,
    };
  }
  if (value === 'enabled') {
    list.met(LABEL, `Strimzi ${release.id} takes only \`enabled\`.`, field);
    return { mode: 'kraft', reason: 'The annotation is `enabled`.' };
  }
  const message = `\`${KRAFT_ANNOTATION}\` is ${code(annotation ?? '')}, and Strimzi ${release.id} refuses all but \`enabled\`. A ZooKeeper cluster must finish its migration on ${LAST_WITH_ZOOKEEPER.id} first.`;
  const finding =
    annotation === null
      ? missingAnnotation(facts)
      : kraftValue.at(field, message, { severity: 'error', fixes: [valueFix(facts, ['enabled'])] });
  list.fail(LABEL, finding);
  return { mode: 'refused', reason: finding.message };
}

function gateIsOff(facts: Facts, list: Checklist): Mode {
  const { kafka, release, annotation, gates } = facts;
  const refuses = release.kraftAnnotation === 'migrating';
  const outcome = refuses ? 'refuses the cluster' : 'ignores it and runs ZooKeeper';
  const reason = `\`${KRAFT_ANNOTATION}\` is ${code(annotation ?? '')} while \`UseKRaft\` is off, so Strimzi ${release.id} ${outcome}.`;
  // With the gate on, a cluster that runs on ZooKeeper would start afresh on KRaft.
  const fix = mayRunOnZooKeeper(facts)
    ? suggestion(
        'Remove the annotation, and stay on ZooKeeper',
        remove(annotationOf(kafka, KRAFT_ANNOTATION), { prune: 1 }),
      )
    : suggestion('Turn `UseKRaft` on, for a new cluster', turnOn(gates, release, 'UseKRaft', 'KafkaNodePools'));
  const finding = annotationWithoutGate.at(
    annotationOf(kafka, KRAFT_ANNOTATION),
    `${reason} For a new cluster, add \`+UseKRaft\` to the operator's feature gates.`,
    {
      severity: refuses ? 'error' : 'warning',
      fixes: dependsOnUnknownGates(facts) ? [] : [fix],
    },
  );
  if (refuses) list.fail(LABEL, finding);
  else list.findings.push(finding);
  return { mode: refuses ? 'refused' : 'zookeeper', reason };
}

/** While the operator can run both. */
function eitherMode(facts: Facts, value: string | undefined, gates: Gates, list: Checklist): Mode {
  const { kafka, release, annotation } = facts;
  const migrates = release.kraftAnnotation === 'migrating';
  const asksForKraft = value === 'enabled' || (migrates && value === 'migration');
  if (asksForKraft && !gates.isOn('UseKRaft') && facts.gates.origin !== 'unknown') return gateIsOff(facts, list);
  const state = metadataStateOf(kafka);
  if (state && migrates) return modeFromState(facts, state, list);
  if (asksForKraft) {
    return value === 'enabled'
      ? { mode: 'kraft', reason: '`UseKRaft` is on, and the annotation is `enabled`.' }
      : {
          mode: 'migration',
          reason: 'The annotation is `migration`, which is meant for a ZooKeeper cluster that already runs.',
        };
  }
  const reason = `The annotation is ${annotation === null ? 'missing' : code(annotation)}, so Strimzi ${release.id} runs ZooKeeper.`;
  if (annotation !== null && value !== 'disabled') {
    const choices = ['enabled', 'disabled', ...(migrates ? ['migration'] : [])];
    const remedy =
      migrates && value === 'rollback'
        ? '`rollback` only undoes a migration that is under way. Set `disabled` once that is done.'
        : `Use one of ${choices.map(code).join(', ')}.`;
    const fixes = [valueFix(facts, choices)];
    list.findings.push(kraftValue.at(annotationOf(kafka, KRAFT_ANNOTATION), `${reason} ${remedy}`, { fixes }));
  }
  return { mode: 'zookeeper', reason };
}

/** The mode that the release reads from the gate and the annotation. */
export function decideMode(facts: Facts, gates: Gates, list: Checklist): Mode {
  const { kafka, release, annotation } = facts;
  const field = annotationOf(kafka, KRAFT_ANNOTATION);
  const runsBoth = release.order <= LAST_WITH_ZOOKEEPER.order;
  if (isHidden(kafka, KRAFT_ANNOTATION) && annotation === (field.text ?? null)) {
    const state = metadataStateOf(kafka);
    if (release.kraftAnnotation === 'ignored' || (state && !runsBoth)) return kraftOnly(facts, 'enabled', list);
    if (state && release.kraftAnnotation === 'migrating') {
      const mode = state === 'KRaft' ? 'kraft' : state === 'ZooKeeper' ? 'zookeeper' : 'migration';
      return { mode, reason: `The state is ${code(state)}.` };
    }
    const reason = `The files do not give \`${KRAFT_ANNOTATION}\`, so the mode is taken from what the cluster holds.`;
    list.unchecked(LABEL, reason, field);
    return { mode: runsBoth && (zooKeeperOf(facts).exists || !gates.isOn('UseKRaft')) ? 'zookeeper' : 'kraft', reason };
  }
  const value = annotation?.toLowerCase();
  return runsBoth ? eitherMode(facts, value, gates, list) : kraftOnly(facts, value, list);
}
