import { groupBy } from '../../base/collections.ts';
import { agree, brokersNamed, code } from '../../base/words.ts';
import { SECOND_LISTENER } from '../../domains/changes/listeners.ts';
import type { Cluster } from '../../domains/kafka/cluster/types.ts';
import type { BrokerAddress, Listener } from '../../domains/kafka/listeners/types.ts';
import {
  BOOTSTRAP_ROW,
  buildSubject,
  parentOf,
  parseSubject,
  plainSubject,
  rowSubject,
  scopeOf,
} from '../../model/subject.ts';
import type { Report } from '../../report/types.ts';
import { environmentOf, subjectOf, subjectWithin, withoutRepeat } from '../subjects.ts';
import type { Change, Mark } from '../types.ts';
import {
  type Address,
  addressesOf,
  bootstrapAddress,
  brokerAddress,
  portsOf,
  textOf,
  whereAre,
  works,
} from './addresses.ts';
import { change, mark, quoteName, wholeMark } from './change.ts';
import { pairBy, pairItems } from './pair.ts';

interface Named {
  subject: string;
  /** "`external` of `kafka/main`". */
  name: string;
  /** Its cluster has no authorizer. */
  isOpen: boolean;
}

interface Move {
  row: number | typeof BOOTSTRAP_ROW;
  was: Address;
  now: Address;
}

const brokers = (ids: readonly number[]): string => brokersNamed(ids).replace('b', 'B');

/** Only the part that moved, since hosts are long. */
function moveMark(subject: string, { row, was, now }: Move): Mark {
  if (was.host === now.host) return mark(rowSubject(subject, row), 'port', was.port, now.port);
  if (was.port === now.port) return mark(rowSubject(subject, row), 'host', was.host, now.host);
  return mark(rowSubject(subject, row), 'address', textOf(was), textOf(now));
}

function describeMoves({ subject, name }: Named, moves: readonly Move[]): Change[] {
  const moved = moves.filter(({ was, now }) => was.host !== now.host || was.port !== now.port);
  const groups = groupBy(moved, ({ row, was, now }) =>
    [row === BOOTSTRAP_ROW, was.host === now.host, works(was)].join(),
  );
  return [...groups.values()].map((group) => {
    const { row, was, now } = group[0] as Move;
    const who = row === BOOTSTRAP_ROW ? 'The bootstrap address' : brokers(group.map((move) => Number(move.row)));
    const words = was.host === now.host ? portsOf : addressesOf;
    const [from, to] = [words(group.map((move) => move.was)), words(group.map((move) => move.now))];
    const summary = `${who} on listener ${name} ${agree(group, 'moves', 'move')} from ${from} to ${to}.`;
    const marks = group.map((move) => moveMark(subject, move));
    return change('listener', 'changed', works(was) ? 'cut-off' : 'safe', summary, marks, SECOND_LISTENER);
  });
}

function rowMarks(subject: string, rows: readonly BrokerAddress[], kind: 'added' | 'removed'): Mark[] {
  return rows.map((row) => wholeMark(rowSubject(subject, row.id), 'address', kind, textOf(brokerAddress(row))));
}

const whereRowsAre = (rows: readonly BrokerAddress[]): string => whereAre(rows.map((row) => brokerAddress(row)));

function comeOrGo({ subject, name }: Named, rows: readonly BrokerAddress[], kind: 'added' | 'removed'): Change[] {
  if (rows.length === 0) return [];
  const verb = kind === 'added' ? agree(rows, 'appears on', 'appear on') : agree(rows, 'is lost from', 'are lost from');
  const summary = `${brokers(rows.map(({ id }) => id))} ${verb} listener ${name}, ${whereRowsAre(rows)}.`;
  return [
    change(
      'listener',
      kind,
      kind === 'removed' ? 'cut-off' : 'safe',
      summary,
      rowMarks(subject, rows, kind),
      'Check that no client is set up with only these brokers.',
    ),
  ];
}

function wholeListener({ subject, name }: Named, listener: Listener, kind: 'added' | 'removed'): Change {
  const bootstrap = textOf(bootstrapAddress(listener));
  const rows = listener.brokers;
  const served = rows.length > 0 ? ` and ${brokersNamed(rows.map(({ id }) => id))} ${whereRowsAre(rows)}` : '';
  const summary = `Listener ${name} ${kind === 'added' ? 'appears' : 'is removed'}, with bootstrap ${code(bootstrap)}${served}.`;
  return change(
    'listener',
    kind,
    kind === 'removed' ? 'cut-off' : 'safe',
    summary,
    [
      wholeMark(subject, 'listener', kind, listener.type),
      wholeMark(rowSubject(subject, BOOTSTRAP_ROW), 'address', kind, bootstrap),
      ...rowMarks(subject, rows, kind),
    ],
    'Move its clients to another listener first.',
  );
}

/** What clients must agree with, beside the address. Only the type is known without `detail`. */
function traitsOf({ type, detail }: Listener, detailed: boolean): Record<string, string> {
  if (!detailed) return { type };
  return { type, encryption: detail.tls ? 'TLS' : 'none', authentication: detail.authentication ?? 'none' };
}

function compareListener(named: Named, before: Listener, after: Listener): Change[] {
  const detailed = Boolean(before.detail && after.detail);
  const old = traitsOf(before, detailed);
  const traits = Object.entries(traitsOf(after, detailed)).flatMap(([what, now]) => {
    const was = old[what] ?? now;
    const summary = `The ${what} of listener ${named.name} changes from ${code(was)} to ${code(now)}.`;
    // A client's certificate is simply no longer asked for.
    const isHarmless = what === 'authentication' && was === 'tls' && now === 'none' && named.isOpen;
    return was === now
      ? []
      : change(
          'listener',
          'changed',
          isHarmless ? 'weakens' : 'cut-off',
          summary,
          [mark(named.subject, what, was, now)],
          isHarmless ? null : SECOND_LISTENER,
        );
  });
  const { both, removed, added } = pairBy(before.brokers, after.brokers, ({ id }) => id);
  const moves: Move[] = [
    { row: BOOTSTRAP_ROW, was: bootstrapAddress(before, detailed), now: bootstrapAddress(after, detailed) },
    ...both.map(([was, now]) => ({
      row: now.id,
      was: brokerAddress(was, detailed),
      now: brokerAddress(now, detailed),
    })),
  ];
  return [
    ...traits,
    ...describeMoves(named, moves),
    ...comeOrGo(named, removed, 'removed'),
    ...comeOrGo(named, added, 'added'),
  ];
}

export const listenerContent = ({ type, bootstrap, brokers }: Listener): unknown => [
  type,
  bootstrap,
  brokers.map(({ id, host, port }) => [id, host, port]),
];

export function compareListeners(cluster: Cluster, before: readonly Listener[], after: readonly Listener[]): Change[] {
  const named = (listener: Listener): Named => ({
    subject: subjectWithin(cluster, buildSubject('listener', cluster.namespace, cluster.name, listener.name)),
    name: `${code(listener.name)} of ${quoteName(`${cluster.namespace}/${cluster.name}`, subjectOf(cluster))}`,
    isOpen: cluster.detail?.authorization?.authorizer === 'none',
  });
  const { both, removed, added } = pairItems(before, after, ({ name }) => name, listenerContent);
  return [
    ...removed.map((listener) => wholeListener(named(listener), listener, 'removed')),
    ...added.map((listener) => wholeListener(named(listener), listener, 'added')),
    ...both.flatMap(([was, now]) => (was === now ? [] : compareListener(named(now), was, now))),
  ];
}

/** Where the brokers that appear on a listener are just those that have no route, their sentence says so too. */
export function withRoutes(changes: readonly Change[], { problems }: Report): Change[] {
  const unrouted = groupBy(
    problems.filter(({ code }) => code === 'broker-without-route'),
    ({ detail }) => withoutRepeat(detail?.fingerprint ?? ''),
  );
  return changes.map((change) => {
    const { subject, marks } = change.detail;
    if (change.area !== 'listener' || change.kind !== 'added') return change;
    const ids = marks.map((mark) => Number(parseSubject(mark.subject).row ?? Number.NaN));
    const about = rowSubject(plainSubject(parentOf(subject) ?? ''), brokersNamed(ids));
    const { environment, file } = scopeOf(subject);
    const isUnrouted = unrouted
      .get(`broker-without-route:${about}`)
      ?.some(
        (problem) => (environmentOf(problem) ?? environment) === environment && (file ?? problem.file) === problem.file,
      );
    if (!isUnrouted) return change;
    return { ...change, summary: `${change.summary.slice(0, -1)}, and ${agree(ids, 'has', 'have')} no route.` };
  });
}
