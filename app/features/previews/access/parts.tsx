/** The values that all three views draw. */
import {
  type AccessGrid,
  describePattern,
  type Figure,
  type Grant,
  isLockedOut,
  OPERATIONS_ON,
  type Party,
  plural,
  type Topic,
  type TopicRow,
  type Verdict,
  verdictWord,
} from '@slipway/core/view';
import { Ban, Check, CircleHelp, MapPin, Minus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Chip } from '../../../ui/Chip.tsx';
import { classes } from '../../../ui/classes.ts';
import { Derived } from '../../../widgets/Derived.tsx';
import { useAccessView } from './store.ts';

const ICONS = { allowed: Check, 'some-hosts': MapPin, unknown: CircleHelp, denied: Ban };

export const isPlainNo = ({ cause }: Verdict): boolean => cause === 'no-acl';

export interface VerdictValueProps {
  verdict: Verdict;
  /** What is asked, such as `Read`. It is drawn in place of the answer, which the icon then gives. */
  operation?: string;
  /** No listener lets the user in, so what it is allowed is of no use. */
  idle?: boolean;
}

export function VerdictValue({ verdict, operation, idle }: VerdictValueProps): ReactNode {
  const Icon = isPlainNo(verdict) ? Minus : ICONS[verdict.state];
  const unusable = idle && verdict.state !== 'denied';
  const word = verdictWord(verdict) + (unusable ? ', but cannot log in' : '');
  const reason = unusable ? `${verdict.reason} But no listener lets this user in.` : verdict.reason;
  const look = isPlainNo(verdict) ? 'none' : unusable ? 'idle' : verdict.state;
  return (
    <Derived
      why={{ reason, span: verdict.span }}
      label={operation ? `${operation}: ${word}` : word}
      className={classes('access-verdict', `access-${look}`)}
    >
      <Icon size={12} aria-hidden />
      <span>{operation ?? verdictWord(verdict)}</span>
    </Derived>
  );
}

export function Grants({ grants, party }: { grants: readonly Grant[]; party: Party }): ReactNode {
  return (
    <span className="access-list">
      {grants.map(({ operation, verdict }) => (
        <VerdictValue key={operation} verdict={verdict} operation={operation} idle={isLockedOut(party)} />
      ))}
    </span>
  );
}

/** What a party may do to a topic besides reading and writing it. */
export function OtherGrants({ grid, party, row }: { grid: AccessGrid; party: Party; row: TopicRow }): ReactNode {
  const all = grid.grants(party, 'topic', row.name);
  const others = all.filter(({ operation }) => operation !== 'Read' && operation !== 'Write');
  const [first] = others;
  const alike =
    others.length > 2 &&
    all.length === OPERATIONS_ON.topic.length &&
    others.every(({ verdict }) => verdict.span === first?.verdict.span);
  if (first && alike) return <VerdictValue verdict={first.verdict} operation="all others" idle={isLockedOut(party)} />;
  return others.length > 0 ? <Grants grants={others} party={party} /> : <span className="caption">none</span>;
}

export function Entrances({ party: { entrances } }: { party: Party }): ReactNode {
  if (entrances === null) return <span className="caption">listener not known</span>;
  if (entrances.length === 0) return <Chip tone="warning">no listener</Chip>;
  return (
    <span className="access-list">
      {entrances.map((entrance, at) => (
        <span key={at}>
          <Derived why={entrance} className="mono">
            {entrance.listener}
            {!entrance.certain && '?'}
          </Derived>
          {at < entrances.length - 1 && ','}
        </span>
      ))}
    </span>
  );
}

export function Through({ party }: { party: Party }): ReactNode {
  return (
    <span className="caption">
      {party.entrances?.[0] && 'through '}
      <Entrances party={party} />
    </span>
  );
}

/** What sets a party apart, if anything. */
export function PartyChip({ grid, party }: { grid: AccessGrid; party: Party }): ReactNode {
  const { obstacle } = party.client.detail;
  if (obstacle?.state === 'refused') return <Chip tone="error">refused</Chip>;
  if (obstacle) return <Chip tone="assumed">not known</Chip>;
  if (grid.realm.authorizer.blanket(party.client)?.cause === 'super-user') return <Chip tone="accent">super user</Chip>;
  return grid.lacksGroup(party) && <Chip tip="It may read a topic, and may join no consumer group.">no group</Chip>;
}

export function PartyLink({ party }: { party: Party }): ReactNode {
  const open = (): void => useAccessView.setState({ view: 'user', user: party.key });
  return (
    <button type="button" className="access-link mono" onClick={open}>
      {party.name}
    </button>
  );
}

export function TopicLink({ row }: { row: TopicRow }): ReactNode {
  const open = (): void => useAccessView.setState({ view: 'topic', topic: row.key });
  return (
    <button type="button" className="access-link mono" onClick={open}>
      {row.label}
    </button>
  );
}

/** What a row that is no declared topic stands for. */
export function describeUndeclared({ label, pattern }: TopicRow): string {
  if (label === '*') return 'any other topic';
  return pattern.prefix ? `other ${describePattern('topic', pattern)}` : 'named by an ACL, and not declared';
}

function FigureValue({
  figure,
  known,
  unknown,
}: {
  figure: Figure;
  known: (value: number) => string;
  unknown: string;
}) {
  return (
    <Derived why={figure} className="nowrap">
      {figure.value === null ? unknown : known(figure.value)}
    </Derived>
  );
}

export function Figures({ topic: { detail } }: { topic: Topic }): ReactNode {
  return (
    <span className="access-figures">
      <FigureValue figure={detail.partitions} known={(n) => plural(n, 'partition')} unknown="partitions not known" />
      <FigureValue figure={detail.replicas} known={(n) => plural(n, 'replica')} unknown="replicas not known" />
      <FigureValue
        figure={detail.tolerance}
        known={(n) => `can lose ${n === 0 ? 'no broker' : plural(n, 'broker')}`}
        unknown="brokers to spare not known"
      />
    </span>
  );
}

export function TopicChip({ topic }: { topic: Topic | null }): ReactNode {
  const state = topic?.detail.state;
  if (!state || state.value === 'served' || state.value === 'unknown') return null;
  const tone = state.value === 'refused' ? 'error' : state.value === 'unserved' ? 'warning' : 'neutral';
  return (
    <Chip tone={tone} tip={state.reason}>
      {state.value === 'unserved' ? 'not served' : state.value}
    </Chip>
  );
}

export const searchTopic = ({ label, topic }: TopicRow): string => `${label} ${topic?.name ?? ''}`;

export const searchParty = ({ name, client, entrances }: Party): string =>
  `${name} ${client.principal} ${entrances?.map(({ listener }) => listener).join(' ') ?? ''}`;
