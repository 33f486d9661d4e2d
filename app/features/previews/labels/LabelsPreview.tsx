import './labels.css';
import { itemKey, itemRef, plural, type UserSecret } from '@slipway/core/view';
import { Plus, ShieldCheck, Tags } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useMemo } from 'react';
import { useQuery } from '../../../session/analysis/useQuery.ts';
import { applyEdits } from '../../../session/edits.ts';
import { Answer } from '../../../ui/Answer.tsx';
import { Button } from '../../../ui/Button.tsx';
import { Callout } from '../../../ui/Callout.tsx';
import { Chip } from '../../../ui/Chip.tsx';
import { EmptyState } from '../../../widgets/EmptyState.tsx';
import { Picker } from '../../../widgets/Picker.tsx';
import { RowBadge } from '../../../widgets/review/RowBadge.tsx';
import { Stale } from '../../../widgets/Stale.tsx';
import type { PreviewProps } from '../types.ts';
import { closeDialog, openDialog, useDialog } from './dialogs.ts';
import { SecretView } from './SecretView.tsx';
import { isExposed, sizeOf, standingOf, summarise } from './summary.ts';

const PruningDialog = lazy(() => import('./PruningDialog.tsx'));
const PatternBuilderDialog = lazy(() => import('./PatternBuilderDialog.tsx'));

const CHIPS = {
  differs: <Chip tone="accent">differs</Chip>,
  refused: <Chip tone="error">refused</Chip>,
  unknown: <Chip tone="assumed">not known</Chip>,
  none: <Chip>no Secret</Chip>,
};

function userRow(secret: UserSecret): ReactNode {
  const standing = standingOf(secret);
  return (
    <>
      <span className="mono truncate">{secret.user}</span>
      <span className="caption truncate grow">{secret.namespace}</span>
      <RowBadge subject={secret.detail.subject} />
      {standing === 'same' ? (
        <span className="caption">{plural(sizeOf(secret.releasedLabels), 'label')}</span>
      ) : (
        CHIPS[standing]
      )}
    </>
  );
}

/** A user is found by its names, its standing, and the labels that are written for it. */
function searchText(secret: UserSecret): string {
  const written = secret.detail.labels.filter(({ origin }) => origin !== 'operator');
  const labels = written.map(({ key, value }) => `${key}=${value}`).join(' ');
  return `${secret.namespace}/${secret.user} ${secret.name ?? ''} ${standingOf(secret)} ${labels}`;
}

function Users({ secrets }: { secrets: readonly UserSecret[] }): ReactNode {
  const { tone, text, exposed } = useMemo(
    () => ({ ...summarise(secrets), exposed: secrets.some(isExposed) }),
    [secrets],
  );
  const protect = secrets.length > 1 && exposed && (
    <Button size="small" icon={ShieldCheck} onClick={() => openDialog({ kind: 'pruning', user: null, all: true })}>
      Stop Argo CD deleting Secrets…
    </Button>
  );
  return (
    <>
      <Answer tone={tone} actions={protect}>
        {text}
      </Answer>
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
function NoUsers(): ReactNode {
  const sample = useQuery('sampleSecret', undefined);
  if (sample === undefined) return null;
  if (sample === null) {
    return (
      <EmptyState icon={Tags} title="No KafkaUser yet" example="labels">
        Paste a `KafkaUser` to see the labels of its Secret, and to stop Argo CD deleting it. Add its `Kafka` to try an
        exclusion pattern.
      </EmptyState>
    );
  }
  const { secret, rewrite } = sample;
  const { tone, text } = summarise([secret]);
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
      <Answer tone={tone}>{text}</Answer>
      <Callout actions={add}>
        The files have no `KafkaUser`, so this one is assumed. Paste your own to see its Secret.
      </Callout>
      <SecretView secret={secret} user={null} />
    </>
  );
}

export default function LabelsPreview({ report: { secrets } }: PreviewProps): ReactNode {
  const dialog = useDialog((state) => state.open);
  return (
    <>
      {secrets.length > 0 ? <Users secrets={secrets} /> : <NoUsers />}
      <Suspense>
        {dialog?.kind === 'pruning' && <PruningDialog {...dialog} secrets={secrets} onClose={closeDialog} />}
        {dialog?.kind === 'pattern-builder' && <PatternBuilderDialog user={dialog.user} onClose={closeDialog} />}
      </Suspense>
    </>
  );
}
