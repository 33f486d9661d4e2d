/** What a change to a Strimzi resource will do. The review, the scale what-if and the upgrade plan all ask here. */
import { valueAt } from '../../base/json.ts';
import { code } from '../../base/words.ts';
import type { ChangeKind, Consequence } from '../../model/consequence.ts';
import type { DeployedResource } from '../../model/deployed.ts';
import type { ClientKind, StrimziKind } from '../../model/releases/kinds.ts';
import { judgeConnector, judgeWorkers } from './clients.ts';
import { type Difference, describeDifference, differencesOf, textOf } from './differences.ts';
import {
  annotationIn,
  cutsOff,
  type Edit,
  type Effect,
  type Judge,
  PREVIEWED,
  refused,
  safe,
  unjudged,
} from './effect.ts';
import type { Inventory, Side } from './inventory.ts';
import { judgeKafka } from './kafka.ts';
import { judgeAddedPool, judgePool, judgeRemovedPool } from './pools.ts';
import { judgeRemovedTopic, judgeTopic } from './topics.ts';
import { judgeUser } from './users.ts';

export interface Judgement {
  readonly consequence: Consequence | 'previewed';
  readonly kind: ChangeKind;
  /** Empty for the resource as a whole. */
  readonly path: readonly string[];
  /** For a field, all that follows the resource's name. For a whole resource, what follows "appears" or "is removed". */
  readonly text: string;
  readonly remedy: string | null;
  readonly before: string | null;
  readonly after: string | null;
}

const JUDGES = new Map<string, Judge>(
  Object.entries({
    Kafka: judgeKafka,
    KafkaNodePool: judgePool,
    KafkaTopic: judgeTopic,
    KafkaUser: judgeUser,
    KafkaConnect: judgeWorkers,
    KafkaMirrorMaker: judgeWorkers,
    KafkaMirrorMaker2: judgeWorkers,
    KafkaBridge: judgeWorkers,
    KafkaConnector: judgeConnector,
  } satisfies Record<StrimziKind, Judge> & Partial<Record<ClientKind, Judge>>),
);

/** The labels of these kinds reach no pod. */
const PODLESS = new Set(['KafkaTopic', 'KafkaUser', 'KafkaConnector', 'KafkaRebalance']);

function judgeAnyKind({ field }: Difference, { after }: Edit): Effect {
  if (field === 'apiVersion') return safe('which names the same stored resource');
  const isPlainLabel = field.startsWith('metadata.labels.') && !field.includes('strimzi.io/');
  return isPlainLabel && PODLESS.has(after.resource.kind) ? safe() : unjudged();
}

const PAUSE = 'strimzi.io/pause-reconciliation';
const PAUSED = refused(
  'but its reconciliation is paused, so the operator does not act on that',
  `Remove the annotation \`${PAUSE}\`.`,
);

const clauseOf = ({ clause }: Effect): string => (clause ? `, ${clause}` : '');
const shown = (value: unknown): string | null => (value === undefined ? null : textOf(value));

function judgeEdit(edit: Edit): Judgement[] {
  const judge = JUDGES.get(edit.after.resource.kind);
  const isPaused = annotationIn(edit.after.content, PAUSE) === 'true';
  return differencesOf(edit.before.content, edit.after.content).map((difference) => {
    const { path, before, after } = difference;
    const own = judge?.(difference, edit) ?? judgeAnyKind(difference, edit);
    // What would do harm does it once the pause ends, so that is still told.
    const effect =
      isPaused && path[0] === 'spec' && ['safe', 'unjudged', 'restart'].includes(own.consequence) ? PAUSED : own;
    return {
      consequence: effect.consequence,
      kind: before === undefined ? 'added' : after === undefined ? 'removed' : 'changed',
      path,
      text: describeDifference(difference) + clauseOf(effect),
      remedy: effect.remedy ?? null,
      before: shown(before),
      after: shown(after),
    };
  });
}

/** Argo CD, Flux and Helm leave a resource with one of these in place when it leaves the files. */
const isKept = ({ content }: Side): boolean =>
  annotationIn(content, 'helm.sh/resource-policy') === 'keep' ||
  annotationIn(content, 'kustomize.toolkit.fluxcd.io/prune') === 'disabled' ||
  /\bPrune=false\b/.test(annotationIn(content, 'argocd.argoproj.io/sync-options') ?? '');

function judgeRemoval(side: Side, later: Side): Effect {
  const { kind } = side.resource;
  if (kind === 'Kafka') return PREVIEWED;
  if (isKept(side)) return unjudged('but an annotation tells the deploying tool to leave it in the cluster');
  if (kind === 'KafkaTopic') return judgeRemovedTopic(side);
  if (kind === 'KafkaNodePool') return judgeRemovedPool(side, later);
  if (kind === 'KafkaUser')
    return cutsOff('with the credentials, ACLs and quotas', 'Move the clients to another user first.');
  const isIdle = valueAt(side.content, 'spec', 'replicas') === 0;
  return JUDGES.has(kind) && !isIdle
    ? cutsOff('so no more records pass that way', 'Check that nothing depends on them.')
    : unjudged();
}

/** Before a new cluster was there, the nearest Kafka of its name was that of another namespace or environment. */
function isNewCluster({ cluster: now }: Side, { cluster: was }: Side, present: Inventory): boolean {
  if (!now || !was) return false;
  return now.namespace !== was.namespace || (now.environment !== was.environment && present.has(was));
}

function judgeAddition(side: Side, earlier: Side, present: Inventory): Effect {
  const { kind } = side.resource;
  if (kind === 'Kafka') return PREVIEWED;
  if (kind === 'KafkaNodePool') return isNewCluster(side, earlier, present) ? safe() : judgeAddedPool(side, earlier);
  return kind === 'KafkaTopic' || kind === 'KafkaUser' ? safe() : unjudged();
}

/** The fields that say most about a new resource. */
function briefOf({ content }: Side): string {
  const fields = ['topicName', 'partitions', 'replicas', 'roles', 'authentication', 'class', 'mode'].flatMap((key) => {
    const value = valueAt(content, 'spec', key);
    return value === undefined ? [] : `${key}: ${textOf(valueAt(value, 'type') ?? value)}`;
  });
  return fields.join(', ');
}

export interface Inventories {
  readonly before: Inventory;
  readonly after: Inventory;
}

/** Every difference between two versions of one resource. Null stands for a side that lacks it. */
export function judgeResource(
  before: DeployedResource | null,
  after: DeployedResource | null,
  inventories: Inventories,
): Judgement[] {
  const resource = after ?? before;
  if (!resource) return [];
  const edit = { before: inventories.before.sideOf(before ?? resource), after: inventories.after.sideOf(resource) };
  if (before && after) return judgeEdit(edit);
  const effect = after
    ? judgeAddition(edit.after, edit.before, inventories.after)
    : judgeRemoval(edit.before, edit.after);
  const brief = briefOf(edit.after);
  return [
    {
      consequence: effect.consequence,
      kind: after ? 'added' : 'removed',
      path: [],
      text: (after && brief ? ` (${code(brief)})` : '') + clauseOf(effect),
      remedy: effect.remedy ?? null,
      before: before && (brief || resource.kind),
      after: after && (brief || resource.kind),
    },
  ];
}
