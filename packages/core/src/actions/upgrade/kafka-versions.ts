/** Each Strimzi release runs two minor versions of Kafka, so a long upgrade raises Kafka on the way. */

import { code, listOf } from '../../base/words.ts';
import { canUpgradeFrom, supportedVersions, versionField } from '../../domains/kafka/cluster/kafka-versions.ts';
import { metadataVersionDiffers, unsupportedKafka } from '../../domains/kafka/cluster/rules.ts';
import { formatFields } from '../../domains/kafka/kraft/facts.ts';
import { compareMinors, compareVersions, minorOf, parseMetadataVersion } from '../../model/releases/kafka.ts';
import { LAST_WITH_ZOOKEEPER, type Release } from '../../model/releases/table.ts';
import { rewriteOf } from '../../report/transaction.ts';
import { combine, setValue } from '../../source/edit.ts';
import type { Field } from '../../source/field.ts';
import {
  during,
  itemAt,
  releasesBefore,
  releasesBetween,
  trailing,
  type UpgradeContext,
  type UpgradeItem,
} from './item.ts';

interface Hop {
  /** The first release that cannot go on from `old`. */
  readonly at: Release;
  /** The releases before it that run both versions. */
  readonly window: readonly Release[];
  readonly old: string;
  readonly next: string;
}

function findHops(context: UpgradeContext, written: string | undefined): Hop[] {
  const { operator } = context.model.facts;
  const versionsOf = (release: Release): readonly string[] => supportedVersions({ release, operator });
  const path = releasesBetween(context.from, context.to);
  // Files may be ahead of the operator, after some of the fixes.
  const start = written === undefined ? 0 : path.findIndex((release) => release.kafkaVersions.includes(written));
  const [first, ...rest] = start < 0 ? [] : path.slice(start);
  if (!first) return [];
  const hops: Hop[] = [];
  let [pinned, previous] = [written, first];
  for (const at of rest) {
    // Without a version, each release moves the cluster to its own default.
    const old = pinned ?? versionsOf(previous).at(-1) ?? '';
    const goesOn = pinned === undefined ? canUpgradeFrom(at, old) : at.kafkaVersions.includes(old);
    const next = goesOn ? undefined : versionsOf(previous).findLast((own) => at.kafkaVersions.includes(own));
    if (next) {
      const runsBoth = ({ kafkaVersions }: Release): boolean =>
        kafkaVersions.includes(old) && kafkaVersions.includes(next);
      hops.push({ at, window: trailing(releasesBefore(context, at), runsBoth), old, next });
      pinned = next;
    }
    previous = at;
  }
  return hops;
}

/** The fields that hold Kafka's features back until they are raised too. */
const heldBackBy = ({ model, onZooKeeper }: UpgradeContext): Field[] =>
  formatFields(model.facts).filter((field) => field.exists && (field.name === 'metadataVersion') !== onZooKeeper);

const namesOf = (fields: readonly Field[]): string => listOf(fields.map(({ name }) => code(name)));

function describe({ at, old, next }: Hop, first: boolean, unset: boolean): string {
  if (!first) return `Strimzi ${at.id} does not run Kafka ${old} either, so raise the version again, to ${code(next)}.`;
  if (compareVersions(next, old) > 0)
    return `Strimzi ${at.id} runs Kafka ${listOf(at.kafkaVersions)}, and not ${code(old)}. Raise \`spec.kafka.version\` to ${code(next)}.`;
  const runs = unset
    ? `With no \`spec.kafka.version\` the cluster runs Kafka ${code(old)}, the default`
    : `The cluster runs Kafka ${code(old)}`;
  return `${runs}. Strimzi ${at.id} does not know that version, so it can neither run it nor upgrade from it. Go down to ${code(next)}.`;
}

/** Finishes the last change of version, before the next. */
function catchUpItems(context: UpgradeContext, version: string, until: Release): UpgradeItem[] {
  const behind = heldBackBy(context).filter((field) => compareMinors(field.text ?? '', version) < 0);
  const window = releasesBefore(context, until).filter(({ kafkaVersions }) => kafkaVersions.includes(version));
  const value = context.onZooKeeper ? minorOf(version) : parseMetadataVersion(version);
  if (!behind[0] || !value || window.length === 0) return [];
  const edits = combine(...behind.map((field) => setValue(field, value)));
  const notes = ['Apply it only once every node runs that version. Kafka cannot be downgraded afterwards.'];
  return [
    itemAt(until, {
      code: metadataVersionDiffers.code,
      severity: 'warning',
      message: `The upgrade to Kafka ${code(version)} is not finished. Once every node runs it, raise ${namesOf(behind)} to ${code(value)}, which cannot be undone.`,
      span: behind[0].span,
      ...during(window),
      fix: rewriteOf(context.analysis, edits, { title: `Raise to ${code(value)}`, notes }),
    }),
  ];
}

export function kafkaItems(context: UpgradeContext): UpgradeItem[] {
  const { analysis, model, from, to, onZooKeeper } = context;
  const field = versionField(model.facts.kafka);
  if (field.unknown) {
    const next = releasesBetween(from, to)[1];
    const message =
      'The Kafka version is a placeholder, so the versions to pass through are not planned. Give it a value.';
    return next ? [itemAt(next, { code: unsupportedKafka.code, message, span: field.span })] : [];
  }
  const hops = findHops(context, field.text);
  const items = hops.map((hop, index): UpgradeItem => {
    const afterMigration = onZooKeeper && hop.at.order > LAST_WITH_ZOOKEEPER.order;
    const fields = afterMigration || minorOf(hop.old) === minorOf(hop.next) ? [] : heldBackBy(context);
    const followUp = fields.length > 0 ? ` Once every node runs it, raise ${namesOf(fields)} too.` : '';
    // Each hop starts from the result of the one before, so only the first has a fix.
    const edits = index === 0 && !afterMigration ? setValue(field, hop.next) : undefined;
    return itemAt(hop.at, {
      id: `kafka for ${hop.at.id}`,
      code: unsupportedKafka.code,
      message: describe(hop, index === 0 || compareVersions(hop.next, hop.old) < 0, !field.exists) + followUp,
      span: field.span,
      ...during(hop.window),
      fix: edits ? rewriteOf(analysis, edits, { title: `Set Kafka ${hop.next}`, notes: [] }) : null,
    });
  });
  const last = onZooKeeper && to.order > LAST_WITH_ZOOKEEPER.order ? undefined : to;
  const until = hops.find(({ at }) => !onZooKeeper || at.order <= LAST_WITH_ZOOKEEPER.order)?.at ?? last;
  return [...(field.text && until ? catchUpItems(context, field.text, until) : []), ...items];
}
