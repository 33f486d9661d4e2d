import './labels.css';
import {
  itemKey,
  itemRef,
  labelCount,
  mayBePruned,
  plural,
  type Report,
  secretStatus,
  secretsHeadline,
  trialHeadline,
  type UserSecret,
} from '@slipway/core/view';
import { Plus, ShieldCheck, Tags } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useMemo } from 'react';
import { useQuery } from '../../../session/analysis/useQuery.ts';
import { applyEdits } from '../../../session/edits.ts';
import { Button } from '../../../ui/Button.tsx';
import { Callout } from '../../../ui/Callout.tsx';
import { Chip } from '../../../ui/Chip.tsx';
import { EmptyState } from '../../../widgets/EmptyState.tsx';
import { HeadlineAnswer, UnreadNote } from '../../../widgets/HeadlineAnswer.tsx';
import { Picker } from '../../../widgets/Picker.tsx';
import { RowBadge } from '../../../widgets/review/RowBadge.tsx';
import { Stale } from '../../../widgets/Stale.tsx';
import type { PreviewProps } from '../types.ts';
import { closeDialog, openDialog, useDialog } from './dialogs.ts';
import { SecretView, useTrial } from './SecretView.tsx';

const PruningDialog = lazy(() => import('./PruningDialog.tsx'));
const PatternBuilderDialog = lazy(() => import('./PatternBuilderDialog.tsx'));

const CHIPS = {
  differs: <Chip tone="accent">differs</Chip>,
  refused: <Chip tone="error">refused</Chip>,
  blocked: <Chip tone="error">blocked</Chip>,
  unknown: <Chip tone="assumed">not known</Chip>,
  none: <Chip>no Secret</Chip>,
};

function userRow(secret: UserSecret): ReactNode {
  const status = secretStatus(secret);
  return (
    <>
      <span className="mono truncate">{secret.user}</span>
      <span className="caption truncate grow">{secret.namespace}</span>
      <RowBadge subject={secret.detail.subject} />
      {status === 'same' ? (
        <span className="caption">{plural(labelCount(secret.releasedLabels), 'label')}</span>
      ) : (
        CHIPS[status]
      )}
    </>
  );
}

/** A user is found by its names, its status, and the labels that are written for it. */
function searchText(secret: UserSecret): string {
  const written = secret.detail.labels.filter(({ origin }) => origin !== 'operator');
  const labels = written.map(({ key, value }) => `${key}=${value}`).join(' ');
  return `${secret.namespace}/${secret.user} ${secret.name ?? ''} ${secretStatus(secret)} ${labels}`;
}

/** While a pattern is being tried, the headline is about the one Secret that it is tried on. */
function SecretsAnswer({
  report,
  secrets,
  actions,
}: {
  report: Report;
  secrets: readonly UserSecret[];
  actions?: ReactNode;
}): ReactNode {
  const tried = useTrial((state) => state.secret);
  const headline = useMemo(
    () => (tried ? trialHeadline(report, tried) : secretsHeadline(report, secrets)),
    [report, secrets, tried],
  );
  return <HeadlineAnswer headline={headline} actions={actions} />;
}

function Users({ report }: PreviewProps): ReactNode {
  const { secrets } = report;
  const exposed = useMemo(() => secrets.some(mayBePruned), [secrets]);
  const protect = secrets.length > 1 && exposed && (
    <Button size="small" icon={ShieldCheck} onClick={() => openDialog({ kind: 'pruning', user: null, all: true })}>
      Stop Argo CD deleting Secrets…
    </Button>
  );
  return (
    <>
      <SecretsAnswer report={report} secrets={secrets} actions={protect} />
      <Picker
        label="Users"
        items={secrets}
        itemKey={itemKey}
        searchText={searchText}
        row={userRow}
        subjectOf={({ detail }) => detail.subject}
        documentOf={({ detail }) => detail.span}
      >
        {(secret) => (
          <Stale span={secret.detail.stale}>
            <SecretView secret={secret} user={itemRef(secret)} />
          </Stale>
        )}
      </Picker>
    </>
  );
}

/** With a User Operator and no user, an assumed one shows what the pattern does. */
function NoUsers({ report }: PreviewProps): ReactNode {
  const sample = useQuery('sampleSecret', undefined);
  if (sample === undefined) return null;
  if (sample === null) {
    return (
      <>
        <UnreadNote report={report} />
        <EmptyState icon={Tags} title="No KafkaUser yet" example="labels">
          Paste a `KafkaUser` to see the labels of its Secret, and to stop Argo CD deleting it. Add its `Kafka` to try
          an exclusion pattern.
        </EmptyState>
      </>
    );
  }
  const { secret, rewrite } = sample;
  const add = (
    <Button
      size="small"
      icon={Plus}
      onClick={() => applyEdits(rewrite.edits, { message: `Applied: ${rewrite.title}` })}
    >
      Add this user to the files
    </Button>
  );
  return (
    <>
      <SecretsAnswer report={report} secrets={[secret]} />
      <Callout actions={add}>
        The files have no `KafkaUser`, so this one is assumed. Paste your own to see its Secret.
      </Callout>
      <SecretView secret={secret} user={null} />
    </>
  );
}

export default function LabelsPreview({ report }: PreviewProps): ReactNode {
  const { secrets } = report;
  const dialog = useDialog((state) => state.open);
  return (
    <>
      {secrets.length > 0 ? <Users report={report} /> : <NoUsers report={report} />}
      <Suspense>
        {dialog?.kind === 'pruning' && <PruningDialog {...dialog} secrets={secrets} onClose={closeDialog} />}
        {dialog?.kind === 'pattern-builder' && <PatternBuilderDialog user={dialog.user} onClose={closeDialog} />}
      </Suspense>
    </>
  );
}
