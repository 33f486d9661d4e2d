import {
  AccessGrid,
  accessHeadline,
  audienceOf,
  describePattern,
  formatCount,
  isGranted,
  listOf,
  type Party,
  type Realm,
  type Report,
  realmsOf,
  type TopicRow,
} from '@slipway/core/view';
import { paint } from '../../terminal.ts';
import { type Cell, entry, section, table } from './layout.ts';

/** Past this many pairs of a user and a topic, topics are listed without their users. */
const MAX_CELLS = 50_000;

const UNKNOWN: Cell = ['not known', 'dim'];

const figure = (value: number | null | undefined): Cell =>
  value === undefined ? '' : value === null ? UNKNOWN : `${value}`;

function audienceCells(grid: AccessGrid, row: TopicRow): Cell[] {
  const { authorizer } = grid.realm;
  const { readers, writers, unknown } = audienceOf(grid, row);
  return (['Write', 'Read'] as const).map((operation) => {
    const stateOf = ({ client }: Party) => authorizer.decideUse(client, operation, row.name).state;
    const names = [
      ...(operation === 'Read' ? readers : writers).map((party) =>
        stateOf(party) === 'some-hosts' ? `${party.name} (some hosts)` : party.name,
      ),
      ...unknown.filter((party) => stateOf(party) === 'unknown').map(({ name }) => `${name} (not known)`),
    ];
    return names.length > 0 ? listOf(names) : ['no user', 'dim'];
  });
}

function topicLines(grid: AccessGrid): string[] {
  const { authorizer } = grid.realm.authorizer.authorization;
  const same = authorizer === 'none' ? 'whoever gets in' : authorizer === 'unknown' ? UNKNOWN : undefined;
  let [room, left] = [MAX_CELLS, 0];
  const who = (row: TopicRow): Cell[] => {
    if (same) return [same, same];
    if (room <= 0) left++;
    else room -= grid.partiesOn([row]).length;
    return left > 0 ? ['', ''] : audienceCells(grid, row);
  };
  const rows = grid.rows.map((row): Cell[] => {
    const { topic, label } = row;
    const state = topic?.detail.state.value ?? 'not declared';
    const figures = [topic?.partitions, topic?.replicas, topic?.detail.tolerance.value].map(figure);
    return [state === 'served' || state === 'unknown' ? label : `${label} (${state})`, ...figures, ...who(row)];
  });
  return [
    ...table(['TOPIC', 'PARTITIONS', 'REPLICAS', 'CAN LOSE', 'WRITE', 'READ'], rows),
    ...(left > 0
      ? [paint(`The users of the last ${formatCount(left)} topics are left out. The studio has them.`)]
      : []),
  ];
}

function standingOf(grid: AccessGrid, party: Party): Cell {
  const { obstacle } = party.client.detail;
  if (obstacle) return obstacle.state === 'refused' ? ['refused', 'red'] : [obstacle.reason, 'dim'];
  const blanket = grid.realm.authorizer.blanket(party.client);
  if (blanket) return blanket.cause === 'super-user' ? 'anything, as a super user' : '';
  const granted = grid.resourcesOf(party).flatMap(({ resource, pattern, grants }) => {
    const operations = grants.filter(({ verdict }) => isGranted(verdict)).map(({ operation }) => operation);
    return operations.length > 0 ? `${operations.join(', ')} on ${describePattern(resource, pattern)}` : [];
  });
  return [...granted, ...(grid.lacksGroup(party) ? ['no group'] : [])].join('; ').replaceAll('`', '');
}

function userRow(grid: AccessGrid, party: Party): Cell[] {
  const { name, client, entrances } = party;
  const listeners = entrances?.map(({ listener, certain }) => (certain ? listener : `perhaps ${listener}`)).join(', ');
  const through = listeners === undefined ? UNKNOWN : listeners || (['none', 'yellow'] as const);
  return [name, client.principal ?? UNKNOWN, through, standingOf(grid, party)];
}

function realmEntry(report: Report, realm: Realm): string[] {
  const grid = new AccessGrid(realm);
  const { sentence, caveat, blocker } = accessHeadline(report, realm);
  const { authorizer, reason } = realm.authorizer.authorization;
  const why = authorizer === 'assumed' || authorizer === 'unknown' ? reason : null;
  const users = grid.parties.map((party) => userRow(grid, party));
  const name = `${realm.namespace}/${realm.name}${realm.environment === null ? '' : ` (${realm.environment})`}`;
  return entry(name, [sentence, blocker?.reason, why, caveat].filter(Boolean).join(' '), [
    ...topicLines(grid),
    ...(users.length > 0 ? ['', ...table(['USER', 'PRINCIPAL', 'LISTENERS', 'BESIDE TOPICS'], users)] : []),
  ]);
}

export const accessSection = (report: Report): string[] =>
  section(
    'Access',
    realmsOf(report)
      .filter(({ users, topics }) => users.length + topics.length > 0)
      .map((realm) => realmEntry(report, realm)),
  );
