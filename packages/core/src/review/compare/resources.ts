/** Every deployed resource: Strimzi's field by field, and other kinds as a whole. */
import { byCodeUnit, flatMap, groupBy } from '../../base/collections.ts';
import { valueAt } from '../../base/json.ts';
import { agree, listOf } from '../../base/words.ts';
import { pathText } from '../../domains/changes/differences.ts';
import { type Inventories, type Judgement, judgeResource } from '../../domains/changes/index.ts';
import { Inventory } from '../../domains/changes/inventory.ts';
import { sourceLineOf, sourceLinesOf } from '../../domains/changes/source-line.ts';
import type { Consequence } from '../../model/consequence.ts';
import { type DeployedResource, isStrimziGroup, type SourceLine } from '../../model/deployed.ts';
import { buildSubject, withScope } from '../../model/subject.ts';
import type { Report } from '../../report/types.ts';
import type { Change, ChangeSource, ResourceRef, ResourceSides } from '../types.ts';
import { change, quoteName } from './change.ts';
import { pairReportItems } from './namesakes.ts';

/** One resource that differs. Null stands for a side that lacks it. */
export interface ResourceEdit {
  readonly before: DeployedResource | null;
  readonly after: DeployedResource | null;
  /** The present one, or else the removed one. */
  readonly resource: DeployedResource;
  readonly subject: string;
  readonly judgements: readonly Judgement[];
  /** For a kind that is compared as a whole: its first line in a file that changed, such as a patch. */
  readonly cause?: SourceLine | undefined;
}

type Sides = [before: DeployedResource | null, after: DeployedResource | null];

const nameOf = ({ group, kind, namespace, name }: DeployedResource): string => `${group}/${kind}/${namespace}/${name}`;
const placeOf = (resource: DeployedResource): string => `${resource.environment}\n${nameOf(resource)}`;

/** A resource that leaves one environment for another, while both go on, is removed from the first. */
function pairResources(before: Report, after: Report): Sides[] {
  const [old, fresh] = [before.detail.deployed.resources, after.detail.deployed.resources];
  const unchanged = new Set(old);
  const shared = new Set(fresh.filter((resource) => unchanged.has(resource)));
  const rest = (all: readonly DeployedResource[]): DeployedResource[] =>
    all.filter((resource) => !shared.has(resource));
  const { both, removed, added } = pairReportItems(rest(old), rest(fresh), nameOf, ({ body }) => body.digest);
  const [earlier, later] = [before, after].map(
    ({ detail }) => new Set<string | null>(detail.environments.map(({ name }) => name)),
  );
  const leaves = (was: DeployedResource, now: DeployedResource): boolean =>
    was.environment !== now.environment && Boolean(later?.has(was.environment) && earlier?.has(now.environment));
  return [
    ...removed.map((was): Sides => [was, null]),
    ...both.flatMap(([was, now]): Sides[] =>
      leaves(was, now)
        ? [
            [was, null],
            [null, now],
          ]
        : [[was, now]],
    ),
    ...added.map((now): Sides => [null, now]),
  ];
}

const whole = (
  kind: Judgement['kind'],
  text = '',
  consequence: Consequence = 'unjudged',
  remedy: string | null = null,
): Judgement => ({
  consequence,
  kind,
  path: [],
  text,
  remedy,
  before: kind === 'added' ? null : 'present',
  after: kind === 'removed' ? null : kind === 'added' ? 'present' : 'changed',
});

/** Kubernetes deletes more along with these. */
function judgeOtherRemoval({ group, kind, name }: DeployedResource): Judgement {
  if (kind === 'CustomResourceDefinition' && name.endsWith('.strimzi.io'))
    return whole(
      'removed',
      ', so Kubernetes deletes every resource of that kind',
      'data-loss',
      'Keep the definitions, or have the deploying tool leave them in place.',
    );
  return group === '' && kind === 'Namespace'
    ? whole(
        'removed',
        ', so Kubernetes deletes all that is in there',
        'data-loss',
        'Check that it is empty, or deployed from elsewhere.',
      )
    : whole('removed');
}

function judge([before, after]: Sides, inventories: Inventories): Judgement[] {
  if (before && after && (before.body === after.body || before.body.digest === after.body.digest))
    return before.withheld === after.withheld ? [] : [whole('changed', ' in a credential, which is left out')];
  if (isStrimziGroup((after ?? before)?.group ?? '')) return judgeResource(before, after, inventories);
  return [before && !after ? judgeOtherRemoval(before) : whole(before ? 'changed' : 'added')];
}

export interface ResourceComparison {
  readonly edits: readonly ResourceEdit[];
  /** The resources that went from one environment to another, as in a rename. */
  readonly moves: readonly (readonly [before: DeployedResource, after: DeployedResource])[];
}

/** Not so for a report of an earlier version, or one that has lost its `detail`. */
export const hasResources = (...reports: readonly Report[]): boolean => reports.every(({ detail }) => detail?.deployed);

export function compareResources(before: Report, after: Report): ResourceComparison {
  if (!hasResources(before, after)) return { edits: [], moves: [] };
  const inventoryOf = ({ detail, clusters }: Report): Inventory => new Inventory(detail.deployed.resources, clusters);
  const inventories = { before: inventoryOf(before), after: inventoryOf(after) };
  const pairs = pairResources(before, after);
  const differing = flatMap(pairs, (sides) => {
    const judgements = judge(sides, inventories);
    return judgements.length > 0 ? [{ sides, judgements }] : undefined;
  });
  const places =
    differing.length > 0 ? [before, after].map(({ detail }) => groupBy(detail.deployed.resources, placeOf)) : [];
  const isEdited = (file: string): boolean =>
    valueAt(before.detail.deployed.digests, file) !== valueAt(after.detail.deployed.digests, file);
  const edits = differing.map(({ sides: [was, now], judgements }): ResourceEdit => {
    const resource = (now ?? was) as DeployedResource;
    const { environment, file, kind, namespace, name } = resource;
    const hasNamesake = places.some((all) => (all.get(placeOf(resource))?.length ?? 0) > 1);
    const subject = withScope(
      kind === 'KafkaTopic' ? buildSubject('topic', namespace, name) : buildSubject('resource', kind, namespace, name),
      {
        environment,
        file: hasNamesake ? file : null,
      },
    );
    const cause =
      was && now && !isStrimziGroup(now.group) ? sourceLinesOf(now).find(({ file }) => isEdited(file)) : undefined;
    return { before: was, after: now, resource, subject, judgements, cause };
  });
  return {
    edits,
    moves: flatMap(pairs, ([was, now]) =>
      was && now && was.environment !== now.environment ? [[was, now] as const] : undefined,
    ),
  };
}

const refOf = ({ environment, file, kind, namespace, name }: DeployedResource): ResourceRef => ({
  environment,
  file,
  kind,
  namespace,
  name,
});

export const sidesOf = ({ before, after }: ResourceEdit): ResourceSides => ({
  before: before && refOf(before),
  after: after && refOf(after),
});

/** What is removed is shown where it stood. */
export function sourceOf(
  { before, resource, cause }: ResourceEdit,
  { kind, path }: Pick<Judgement, 'kind' | 'path'>,
): ChangeSource {
  if (cause) return { ...cause, side: 'after' };
  const isGone = kind === 'removed' && before !== null;
  return { ...sourceLineOf(isGone ? before : resource, path), side: isGone ? 'before' : 'after' };
}

/** Up to this many resources with the same change get a sentence each. More share one. */
const MAX_APART = 3;
export const MAX_NAMES = 12;

const VERBS = {
  added: ['appears', 'appear'],
  removed: ['is removed', 'are removed'],
  changed: ['changes', 'change'],
} as const;

/** These kinds have no namespace. */
const CLUSTER_WIDE =
  /^(?:Namespace|Cluster\w+|CustomResourceDefinition|StorageClass|PersistentVolume|PriorityClass|GatewayClass|\w+WebhookConfiguration)$/;

export interface Told {
  readonly edit: ResourceEdit;
  readonly judgement: Judgement;
}

function toChange(group: readonly Told[]): Change {
  const { edit, judgement } = group[0] as Told;
  const { kind, path, text, remedy } = judgement;
  const named = group.map(({ edit: { resource, subject } }) =>
    quoteName(CLUSTER_WIDE.test(resource.kind) ? resource.name : `${resource.namespace}/${resource.name}`, subject),
  );
  const noun = group.length === 1 ? edit.resource.kind : `${group.length} ${edit.resource.kind} resources,`;
  const names = `${noun} ${listOf(named, 'and', MAX_NAMES)}`;
  const [one, many] = VERBS[kind];
  const summary =
    path.length > 0 ? `${names}: ${text}.` : `${names}${agree(group, '', ',')} ${agree(group, one, many)}${text}.`;
  const marks = group.map((told) => ({
    subject: told.edit.subject,
    kind: path.length > 0 ? ('changed' as const) : kind,
    what: pathText(path) || 'resource',
    before: told.judgement.before,
    after: told.judgement.after,
  }));
  const made = change('resource', kind, judgement.consequence as Consequence, summary, marks, remedy);
  return {
    ...made,
    source: sourceOf(edit, judgement),
    detail: { ...made.detail, resources: group.map((told) => sidesOf(told.edit)) },
  };
}

/** New resources that differ only in their brief share a sentence too, once there are many. */
export function tellResources(all: readonly Told[]): Change[] {
  const isNew = ({ judgement }: Told): boolean =>
    judgement.kind === 'added' && judgement.path.length === 0 && !judgement.remedy;
  const keyOf = (told: Told): string => {
    const { environment, group, kind } = told.edit.resource;
    return JSON.stringify([
      environment,
      group,
      kind,
      told.judgement.kind,
      told.judgement.consequence,
      isNew(told) || told.judgement.text,
    ]);
  };
  const sorted = all
    .filter(({ judgement }) => judgement.consequence !== 'previewed')
    .sort((a, b) => byCodeUnit(a.edit.subject, b.edit.subject));
  return [...groupBy(sorted, keyOf).values()].flatMap((group) => {
    const isCounted = !isStrimziGroup(group[0]?.edit.resource.group ?? '');
    if (group.length <= (isCounted ? 1 : MAX_APART)) return group.map((told) => toChange([told]));
    return toChange(
      group.map((told) => (isNew(told) ? { ...told, judgement: { ...told.judgement, text: '' } } : told)),
    );
  });
}
