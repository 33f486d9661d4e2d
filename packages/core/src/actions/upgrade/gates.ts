/** Feature gates that must go, and annotations that a gate will switch on. */

import { code } from '../../base/words.ts';
import { gatesAreGiven, KRAFT_ANNOTATION, POOLS_ANNOTATION } from '../../domains/kafka/kraft/facts.ts';
import { gateField, itemsOf, readGates, withGate, writeGates } from '../../domains/kafka/kraft/gates.ts';
import { annotationWithoutGate, unknownGate } from '../../domains/kafka/kraft/rules.ts';
import { isEnabled } from '../../domains/kafka/kraft/state.ts';
import type { Release } from '../../model/releases/table.ts';
import { rewriteOf } from '../../report/transaction.ts';
import { remove } from '../../source/edit.ts';
import { annotationOf } from '../../workspace/resources.ts';
import {
  itemAt,
  nowOrDuring,
  releasesBefore,
  releasesBetween,
  trailing,
  type UpgradeContext,
  type UpgradeItem,
} from './item.ts';

interface Retirement {
  readonly name: string;
  readonly on: boolean;
  /** The first release that does not start with it. */
  readonly at: Release;
}

function retirements({ model: { facts }, from, to }: UpgradeContext): Retirement[] {
  return [...new Set(itemsOf(facts.gates.text))].flatMap((item) => {
    const [name, on] = [item.slice(1), item.startsWith('+')];
    const knows = (release: Release): boolean => Object.hasOwn(release.gates, name);
    if (!/^[+-]/.test(item) || !knows(from)) return [];
    // `UseKRaft` needs node pools, so this one must go as soon as that is on by default.
    const clashes = (release: Release): boolean =>
      item === '-KafkaNodePools' && readGates(facts.gates, release).isOn('UseKRaft');
    const at = releasesBetween(from, to).find((release) => release !== from && (!knows(release) || clashes(release)));
    return at ? { name, on, at } : [];
  });
}

/** The operator's gates on a release, once the plan has been followed that far. */
export const gatesAt = (context: UpgradeContext, release: Release): string =>
  retirements(context)
    .filter(({ at }) => at.order <= release.order)
    .reduce((text, { name }) => withGate(text, name, ''), context.model.facts.gates.text);

/** A gate may go only on releases whose default is what it says. Before those, removing it would switch its feature. */
export function gateItems(context: UpgradeContext): UpgradeItem[] {
  const { analysis, model, from } = context;
  const source = model.facts.gates;
  return retirements(context).map(({ name, on, at }) => {
    const gate = code(`${on ? '+' : '-'}${name}`);
    const window = trailing(releasesBefore(context, at), (release) => release.gates[name] === on);
    const due = window[0] === from;
    const fault = Object.hasOwn(at.gates, name)
      ? `turns \`UseKRaft\` on, which needs ${code(name)}`
      : `has no feature gate ${code(name)}`;
    const where = source.origin === 'setting' ? ' from the operator, and from the settings here' : '';
    const early =
      due || window.length === 0
        ? ''
        : `, but not before ${window[0]?.id}: until then that would turn its feature ${on ? 'off' : 'on'}`;
    // Made early, the edit would also change what the plan takes the cluster to be today.
    const edits = due ? writeGates(source, withGate(source.text, name, '')) : undefined;
    return itemAt(at, {
      id: `gate ${name}`,
      code: unknownGate.code,
      message: `Strimzi ${at.id} ${fault}, so its operator does not start. Remove ${gate}${where}${early}.`,
      span: gateField(source)?.span ?? null,
      ...nowOrDuring(context, window),
      fix: edits ? rewriteOf(analysis, edits, { title: `Remove ${gate}`, notes: [] }) : null,
    });
  });
}

/** An annotation that is ignored today takes effect with a later release, and would then replace the cluster. */
export function ignoredAnnotationItems(context: UpgradeContext): UpgradeItem[] {
  const { analysis, model, from, to, onZooKeeper } = context;
  const { facts } = model;
  const { kafka } = facts;
  const later = releasesBetween(from, to).slice(1);
  const item = (key: string, at: Release | undefined, effect: string, certain: boolean): UpgradeItem[] => {
    if (!at) return [];
    const field = annotationOf(kafka, key);
    const written = code(`${key}: ${field.text}`);
    const message = certain
      ? `Strimzi ${from.id} ignores ${written}, and ${at.id} would ${effect}. Remove the annotation.`
      : `The files do not give the operator’s feature gates. With \`+KafkaNodePools\` the pools are in use, and nothing needs to change. Without it, ${at.id} would ${effect}, so remove ${written}. Open the operator’s Deployment, or set the gates in the settings.`;
    const fix = certain
      ? rewriteOf(analysis, remove(field, { prune: 1 }), { title: `Remove ${code(key)}`, notes: [] })
      : null;
    const timing = nowOrDuring(context, releasesBefore(context, at));
    const when = certain ? timing.when : null;
    return [itemAt(at, { id: key, code: annotationWithoutGate.code, message, span: field.span, ...timing, when, fix })];
  };
  const poolsOn = (release: Release): boolean =>
    readGates({ ...facts.gates, text: gatesAt(context, release) }, release).isOn('KafkaNodePools');
  const poolsIgnored = onZooKeeper && isEnabled(kafka, POOLS_ANNOTATION) && !poolsOn(from);
  const kraftIgnored =
    onZooKeeper && from.kraftAnnotation === 'gated' && /^(enabled|migration)$/i.test(facts.annotation ?? '');
  return [
    ...item(
      KRAFT_ANNOTATION,
      kraftIgnored ? later.find((release) => release.kraftAnnotation !== 'gated') : undefined,
      'act on it, although the metadata is in ZooKeeper',
      true,
    ),
    ...item(
      POOLS_ANNOTATION,
      poolsIgnored ? later.find(poolsOn) : undefined,
      'replace the brokers with those of the pools',
      gatesAreGiven(facts),
    ),
  ];
}
