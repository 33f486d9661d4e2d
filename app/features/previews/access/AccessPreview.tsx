import { OnboardButton, Onboarding } from './onboard/Onboard.tsx';
import './access.css';
import { AccessGrid, accessHeadline, lineageOf, type Realm, realmsOf } from '@slipway/core/view';
import { KeyRound } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useMemo } from 'react';
import { useRevealedSubject } from '../../../session/revealedSubject.ts';
import { useView } from '../../../session/view.ts';
import { Message } from '../../../ui/Message.tsx';
import { Segmented } from '../../../ui/Segmented.tsx';
import { Select } from '../../../ui/Select.tsx';
import { Derived } from '../../../widgets/Derived.tsx';
import { EmptyState } from '../../../widgets/EmptyState.tsx';
import { HeadlineAnswer, UnreadNote } from '../../../widgets/HeadlineAnswer.tsx';
import { ProblemNotes } from '../../../widgets/ProblemNotes.tsx';
import { Stale } from '../../../widgets/Stale.tsx';
import type { PreviewProps } from '../types.ts';
import { ByTopic } from './ByTopic.tsx';
import { ByUser } from './ByUser.tsx';
import { Grid } from './Grid.tsx';
import { accessProblems } from './problems.ts';
import { useAccessView } from './store.ts';

const VIEWS = [
  { value: 'grid', label: 'Overview' },
  { value: 'topic', label: 'By topic' },
  { value: 'user', label: 'By user' },
] as const;

/** With more users than this, the overview no longer shows them at a glance. */
const MAX_AT_A_GLANCE = 12;

function labelOf({ environment, namespace, name, cluster }: Realm, realms: readonly Realm[]): string {
  const alike = realms.filter((other) => other.name === name && other.namespace === namespace);
  const place = alike.length > 1 ? (environment ?? cluster?.file) : undefined;
  return `${namespace}/${name || '(no cluster)'}${place ? ` (${place})` : ''}`;
}

/** A jump from the review, or opening a file, turns to the cluster and the view that show it. */
function useFollowing(realms: readonly Realm[], shown: Realm): void {
  const subject = useRevealedSubject((state) => state.subject);
  const jump = useEffectEvent((to: string): void => {
    const item = lineageOf(to).at(-1);
    for (const { key, users, topics } of realms) {
      if (users.some(({ detail }) => detail.subject === item))
        useAccessView.setState({ realm: key, view: 'user', user: item });
      if (topics.some(({ detail }) => detail.subject === item))
        useAccessView.setState({ realm: key, view: 'topic', topic: item });
    }
  });
  useEffect(() => {
    if (subject !== null) jump(subject);
  }, [subject]);

  const browsed = useView((state) => state.browsed);
  const holds = ({ cluster, users, topics }: Realm): boolean =>
    [cluster ? [cluster] : [], users, topics].some((items) => items.some(({ file }) => file === browsed));
  const offered = browsed === null || realms.length === 1 ? undefined : realms.find(holds)?.key;
  const turn = useEffectEvent((key: string): void => {
    if (!holds(shown)) useAccessView.setState({ realm: key });
  });
  useEffect(() => {
    if (offered !== undefined) turn(offered);
  }, [offered]);
}

function Realms({ report, realms }: PreviewProps & { realms: readonly Realm[] }): ReactNode {
  const chosen = useAccessView((state) => state.realm);
  const realm = realms.find(({ key }) => key === chosen) ?? (realms[0] as Realm);
  const grid = useMemo(() => new AccessGrid(realm), [realm]);
  const headline = useMemo(() => accessHeadline(report, realm), [report, realm]);
  const view = useAccessView((state) => state.view) ?? (grid.parties.length > MAX_AT_A_GLANCE ? 'topic' : 'grid');
  useFollowing(realms, realm);
  const { authorization } = realm.authorizer;
  const stale = [realm.cluster, ...realm.users, ...realm.topics].find((item) => item?.detail.stale)?.detail.stale;
  return (
    <>
      <HeadlineAnswer headline={headline} />
      <div className="row access-bar">
        <Segmented
          label="Show access"
          value={view}
          options={VIEWS}
          onChange={(next) => useAccessView.setState({ view: next })}
        />
        {realms.length > 1 && (
          <Select
            label="Cluster"
            hideLabel
            value={realm.key}
            options={realms.map((one) => ({ value: one.key, label: labelOf(one, realms) }))}
            onChange={(key) => useAccessView.setState({ realm: key })}
          />
        )}
        <OnboardButton report={report} cluster={realm.cluster} />
      </div>
      <Stale key={realm.key} span={stale}>
        {view === 'grid' && <Grid grid={grid} />}
        {view === 'topic' && <ByTopic grid={grid} report={report} />}
        {view === 'user' && <ByUser grid={grid} report={report} />}
        {view === 'grid' && (
          <ProblemNotes problems={accessProblems(report, [realm.cluster, ...realm.users, ...realm.topics])} />
        )}
      </Stale>
      <p className="caption">
        <Derived why={authorization} className="derived-sentence">
          <Message text={authorization.reason} />
        </Derived>
        {authorization.authorizer !== 'none' && ' ACLs that were made outside these files are not seen.'}
      </p>
    </>
  );
}

function Contents({ report }: PreviewProps): ReactNode {
  const { clusters, users, topics } = report;
  const realms = useMemo(
    () => realmsOf({ clusters, users, topics }).filter((realm) => realm.users.length + realm.topics.length > 0),
    [clusters, users, topics],
  );
  if (realms.length > 0) return <Realms report={report} realms={realms} />;
  return (
    <>
      <UnreadNote report={report} />
      <EmptyState
        icon={KeyRound}
        title="No user or topic yet"
        example="access"
        actions={<OnboardButton report={report} />}
      >
        Paste a `KafkaUser` or a `KafkaTopic` to see who can read or write it. Add the `Kafka` to see through which
        listener.
      </EmptyState>
    </>
  );
}

export default function AccessPreview(props: PreviewProps): ReactNode {
  return (
    <>
      <Contents {...props} />
      <Onboarding report={props.report} />
    </>
  );
}
