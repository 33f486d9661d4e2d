import { groupBy } from '../../base/collections.ts';
import { brokersNamed, code } from '../../base/words.ts';
import type { Cluster } from '../../domains/kafka/cluster/types.ts';
import type { BrokerAddress, Listener } from '../../domains/kafka/listeners/types.ts';
import { listenerSubject } from '../subjects.ts';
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
import { agree, change, mark, wholeMark } from './change.ts';
import { pairBy, pairItems } from './pair.ts';

interface Named {
  subject: string;
  /** "`external` of `kafka/main`". */
  name: string;
}

interface Move {
  row: number | 'bootstrap';
  was: Address;
  now: Address;
}

const brokers = (ids: readonly number[]): string => brokersNamed(ids).replace('b', 'B');

/** Only the part that moved, since hosts are long. */
function moveMark(subject: string, { row, was, now }: Move): Mark {
  if (was.host === now.host) return mark(`${subject}/${row}`, 'port', was.port, now.port);
  if (was.port === now.port) return mark(`${subject}/${row}`, 'host', was.host, now.host);
  return mark(`${subject}/${row}`, 'address', textOf(was), textOf(now));
}

function describeMoves({ subject, name }: Named, moves: readonly Move[]): Change[] {
  const moved = moves.filter(({ was, now }) => was.host !== now.host || was.port !== now.port);
  const groups = groupBy(moved, ({ row, was, now }) => [row === 'bootstrap', was.host === now.host, works(was)].join());
  return [...groups.values()].map((group) => {
    const { row, was, now } = group[0] as Move;
    const who = row === 'bootstrap' ? 'The bootstrap address' : brokers(group.map((move) => Number(move.row)));
    const words = was.host === now.host ? portsOf : addressesOf;
    const [from, to] = [words(group.map((move) => move.was)), words(group.map((move) => move.now))];
    const summary = `${who} on listener ${name} ${agree(group, 'moves', 'move')} from ${from} to ${to}.`;
    const marks = group.map((move) => moveMark(subject, move));
    return change('listener', 'changed', works(was), summary, marks);
  });
}

function rowMarks(subject: string, rows: readonly BrokerAddress[], kind: 'added' | 'removed'): Mark[] {
  return rows.map((row) => wholeMark(`${subject}/${row.id}`, 'address', kind, textOf(brokerAddress(row))));
}

const placesOf = (rows: readonly BrokerAddress[]): string => whereAre(rows.map((row) => brokerAddress(row)));

function comeOrGo({ subject, name }: Named, rows: readonly BrokerAddress[], kind: 'added' | 'removed'): Change[] {
  if (rows.length === 0) return [];
  const verb = kind === 'added' ? agree(rows, 'appears on', 'appear on') : agree(rows, 'is lost from', 'are lost from');
  const summary = `${brokers(rows.map(({ id }) => id))} ${verb} listener ${name}, ${placesOf(rows)}.`;
  return [change('listener', kind, kind === 'removed', summary, rowMarks(subject, rows, kind))];
}

function wholeListener({ subject, name }: Named, listener: Listener, kind: 'added' | 'removed'): Change {
  const bootstrap = textOf(bootstrapAddress(listener));
  const rows = listener.brokers;
  const served = rows.length > 0 ? ` and ${brokersNamed(rows.map(({ id }) => id))} ${placesOf(rows)}` : '';
  const summary = `Listener ${name} ${kind === 'added' ? 'appears' : 'is removed'}, with bootstrap ${code(bootstrap)}${served}.`;
  return change('listener', kind, kind === 'removed', summary, [
    wholeMark(subject, 'listener', kind, listener.type),
    wholeMark(`${subject}/bootstrap`, 'address', kind, bootstrap),
    ...rowMarks(subject, rows, kind),
  ]);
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
    return was === now ? [] : change('listener', 'changed', true, summary, [mark(named.subject, what, was, now)]);
  });
  const { both, removed, added } = pairBy(before.brokers, after.brokers, ({ id }) => id);
  const moves: Move[] = [
    { row: 'bootstrap', was: bootstrapAddress(before, detailed), now: bootstrapAddress(after, detailed) },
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
    subject: listenerSubject(cluster, listener),
    name: `${code(listener.name)} of ${code(`${cluster.namespace}/${cluster.name}`)}`,
  });
  const { both, removed, added } = pairItems(before, after, ({ name }) => name, listenerContent);
  return [
    ...removed.map((listener) => wholeListener(named(listener), listener, 'removed')),
    ...added.map((listener) => wholeListener(named(listener), listener, 'added')),
    ...both.flatMap(([was, now]) => (was === now ? [] : compareListener(named(now), was, now))),
  ];
}
