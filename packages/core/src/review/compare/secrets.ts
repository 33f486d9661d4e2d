import { agree, code, listOf } from '../../base/words.ts';
import type { UserSecret } from '../../domains/secrets/types.ts';
import { buildSubject, rowSubject } from '../../model/subject.ts';
import { subjectOf } from '../subjects.ts';
import type { Change, Mark } from '../types.ts';
import { change, codes, groupsOf, kindOf, mark, quoteName } from './change.ts';
import { pairReportItems } from './namesakes.ts';
import type { Paired } from './pair.ts';

/** One difference in the Secret of one user. `view` is empty where the design and the release agree on it. */
interface Difference {
  /** The user's name, quoted for a message. */
  name: string;
  subject: string;
  /** Null for the Secret itself. */
  key: string | null;
  view: '' | 'as designed' | 'as released';
  before: string | null;
  after: string | null;
}

type Labels = Readonly<Record<string, string>>;

const VIEWS = [
  ['designedLabels', 'as designed'],
  ['releasedLabels', 'as released'],
] as const;

/** These take a new value with every release, so nothing selects by them. */
const VERSION_LABELS = new Set(['helm.sh/chart', 'chart', 'app.kubernetes.io/version']);

const valueIn = (labels: Labels, key: string): string | null =>
  Object.hasOwn(labels, key) ? (labels[key] ?? '') : null;
const secretSubject = (secret: UserSecret): string =>
  subjectOf(secret, buildSubject('secret', secret.namespace, secret.user));

function about(secret: UserSecret): Pick<Difference, 'name' | 'subject'> {
  const subject = secretSubject(secret);
  return { name: quoteName(`${secret.namespace}/${secret.user}`, subject), subject };
}

export const pairSecrets = (before: readonly UserSecret[], after: readonly UserSecret[]): Paired<UserSecret> =>
  pairReportItems(before, after, secretSubject, (secret) => [
    secret.name,
    secret.designedLabels,
    secret.releasedLabels,
  ]);

function labelDifferences(was: UserSecret, now: UserSecret): Difference[] {
  const found = new Map<string, Difference>();
  for (const [field, view] of VIEWS) {
    const [old, present] = [was[field], now[field]];
    if (!old || !present) continue;
    const record = (key: string): void => {
      const [before, after] = [valueIn(old, key), valueIn(present, key)];
      if (before === after) return;
      const id = JSON.stringify([key, before, after]);
      found.set(id, { ...about(now), key, view: found.has(id) ? '' : view, before, after });
    };
    for (const key of Object.keys(old)) record(key);
    for (const key of Object.keys(present)) if (!Object.hasOwn(old, key)) record(key);
  }
  return [...found.values()];
}

const usersOf = (group: readonly { name: string }[]): string =>
  `${agree(group, 'Secret of user', 'Secrets of users')} ${listOf(group.map(({ name }) => name))}`;

function summaryOf({ key, view, before, after }: Difference, group: readonly Difference[]): string {
  const values = codes(group.map((difference) => difference.before ?? difference.after ?? ''));
  const secrets = usersOf(group);
  if (key === null) {
    if (before === null) return `The ${secrets} ${agree(group, 'appears', 'appear')}, named ${values}.`;
    if (after === null) return `The ${secrets}, named ${values}, ${agree(group, 'is', 'are')} lost.`;
    return `The ${secrets} is renamed from ${code(before)} to ${code(after)}.`;
  }
  const only = view && `, ${view} only`;
  if (before === null)
    return `The ${secrets} ${agree(group, 'gains', 'gain')} the label ${code(key)} (${values})${only}.`;
  if (after === null)
    return `The ${secrets} ${agree(group, 'loses', 'lose')} the label ${code(key)} (was ${values})${only}.`;
  return `The label ${code(key)} on the ${secrets} changes from ${code(before)} to ${code(after)}${only}.`;
}

function markOf({ subject, key, view, before, after }: Difference): Mark {
  if (key === null) return mark(subject, 'Secret', before, after);
  return mark(rowSubject(subject, key), view || 'value', before, after);
}

/** Labels that cannot be worked out are neither kept nor lost, but the reviewer must know that they were not compared. */
function computability(both: readonly [UserSecret, UserSecret][]): Change[] {
  const stateOf = (secret: UserSecret): string =>
    secret.designedLabels && secret.releasedLabels ? 'known' : 'not computable';
  const flipped = both
    .filter(([was, now]) => stateOf(was) !== stateOf(now))
    .map(([was, now]) => ({ ...about(now), before: stateOf(was), after: stateOf(now) }));
  return groupsOf(flipped, ({ after }) => after).map(([{ before, after }, group]) => {
    const marks = group.map(({ subject }) => mark(subject, 'labels', before, after));
    return change(
      'labels',
      'changed',
      'unjudged',
      `The labels of the ${usersOf(group)} go from ${before} to ${after}.`,
      marks,
    );
  });
}

/** With the operator on one side only, its prefix and pattern are unknown on the other. Nothing is known to be renamed. */
const isHalfServed = ([was, now]: readonly [UserSecret, UserSecret]): boolean =>
  was.detail?.isServed !== undefined && now.detail?.isServed === !was.detail.isServed;

function serving(pairs: readonly [UserSecret, UserSecret][]): Change[] {
  const flipped = pairs
    .filter(([was, now]) => was.name !== now.name || was.pattern !== now.pattern)
    .map(([was, now]) => ({
      ...about(now),
      isServed: now.detail.isServed,
      secret: (now.detail.isServed ? now : was).name ?? '',
    }));
  return groupsOf(flipped, ({ isServed }) => isServed).map(([{ isServed }, group]) => {
    const [before, after] = isServed ? ['not in the files', 'in the files'] : ['in the files', 'not in the files'];
    const secrets = `The ${usersOf(group)}, named ${codes(group.map(({ secret }) => secret))},`;
    const operator = isServed
      ? 'a User Operator in the files, and had none before'
      : 'no User Operator in the files any more';
    const summary = `${secrets} ${agree(group, 'has', 'have')} ${operator}, so names and labels are not compared.`;
    const marks = group.map(({ subject }) => mark(subject, 'operator', before, after));
    return change('labels', 'changed', 'unjudged', summary, marks);
  });
}

export function compareSecrets(before: readonly UserSecret[], after: readonly UserSecret[]): Change[] {
  const made = (secrets: readonly UserSecret[]): UserSecret[] => secrets.filter(({ name }) => name !== null);
  const { both: paired, removed, added } = pairSecrets(made(before), made(after));
  const both = paired.filter((pair) => !isHalfServed(pair));
  const whole = (secret: UserSecret, before: string | null, after: string | null): Difference[] =>
    before === after ? [] : [{ ...about(secret), key: null, view: '', before, after }];
  const differences = [
    ...removed.flatMap((was) => whole(was, was.name, null)),
    ...added.flatMap((now) => whole(now, null, now.name)),
    ...both.flatMap(([was, now]) =>
      was === now ? [] : [...whole(now, was.name, now.name), ...labelDifferences(was, now)],
    ),
  ];
  const groups = groupsOf(differences, ({ name, key, view, before, after }) => {
    const kind = kindOf(before, after);
    return [key, view, kind, kind === 'changed' && [before, after, key === null && name]];
  });
  return [
    ...serving(paired.filter(isHalfServed)),
    ...computability(both),
    ...groups.map(([first, group]) => {
      const kind = kindOf(first.before, first.after);
      const isHarmless = kind === 'added' || (kind === 'changed' && VERSION_LABELS.has(first.key ?? ''));
      const remedy =
        first.key === null
          ? 'Move what mounts the Secret first.'
          : 'Check that nothing selects the Secret by this label.';
      return change(
        'labels',
        kind,
        isHarmless ? 'safe' : 'cut-off',
        summaryOf(first, group),
        group.map(markOf),
        remedy,
      );
    }),
  ];
}
