import {
  code,
  type ItemRef,
  type Problem,
  type SecretContext,
  secretStatus,
  type UserSecret,
} from '@slipway/core/view';
import { ShieldCheck } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { useQuery } from '../../../session/analysis/useQuery.ts';
import { useAnalysis } from '../../../session/analysis.ts';
import { useCommands } from '../../../session/commands.ts';
import { sessionStore } from '../../../session/session.ts';
import { reveal } from '../../../session/view.ts';
import { Button } from '../../../ui/Button.tsx';
import { Callout } from '../../../ui/Callout.tsx';
import { Card } from '../../../ui/Card.tsx';
import { Chip } from '../../../ui/Chip.tsx';
import { Message } from '../../../ui/Message.tsx';
import { Segmented } from '../../../ui/Segmented.tsx';
import { useStale } from '../../../ui/stale.ts';
import { Derived } from '../../../widgets/Derived.tsx';
import { Fixes } from '../../../widgets/Fixes.tsx';
import { RowMarks } from '../../../widgets/review/RowMarks.tsx';
import { openDialog } from './dialogs.ts';
import { LabelTable } from './LabelTable.tsx';
import { PatternField } from './PatternField.tsx';
import { SecretYaml } from './SecretYaml.tsx';

/** The Secret under the pattern that is being tried, for the headline to follow. */
export const useTrial = sessionStore<{ secret: UserSecret | null }>(() => ({ secret: null }));

export interface SecretProps {
  secret: UserSecret;
  /** Null for the assumed user. */
  user: ItemRef | null;
}

/** The table and the notes beside it say all that these do. */
const SHOWN_ALREADY = new Set(['tracking-label-survives', 'label-added-after-filter']);
const MAX_PROBLEMS = 5;

function ProblemNote({ problem: { severity, message, fixes, detail } }: { problem: Problem }): ReactNode {
  const { span } = detail;
  const actions = (
    <>
      <Fixes fixes={fixes} />
      <Button size="small" variant="ghost" onClick={() => span && reveal(span)}>
        Show the line
      </Button>
    </>
  );
  return (
    <Callout tone={severity} actions={actions}>
      {message}
    </Callout>
  );
}

function Pruning({ secret, user, urgent }: SecretProps & { urgent: boolean }): ReactNode {
  const { pruning } = secret.detail;
  const stale = useStale();
  if (pruning.stopped) {
    return (
      <Callout tone="ok">
        <Derived why={pruning}>Argo CD will not prune this Secret.</Derived>
      </Callout>
    );
  }
  const action = (
    <Button
      size="small"
      variant={urgent ? 'primary' : 'default'}
      icon={ShieldCheck}
      disabled={stale}
      onClick={() => openDialog({ kind: 'pruning', user, all: false })}
    >
      Stop Argo CD deleting it…
    </Button>
  );
  return (
    <Callout tone={urgent ? 'warning' : 'info'} title="Is Argo CD deleting this Secret?" actions={action}>
      Argo CD can prune by `app.kubernetes.io/instance`, and no pattern takes that label off a released Secret. Two
      annotations stop it.
    </Callout>
  );
}

function NoSecretReason({ secret: { detail } }: Pick<SecretProps, 'secret'>): ReactNode {
  const { outcome } = detail;
  if (outcome.state === 'made') return null;
  return (
    <p className="labels-outcome highlight-row">
      <Derived why={outcome}>
        <Message text={outcome.reason} />
      </Derived>
    </p>
  );
}

/** The labels below are then those that the Secret would get. */
function Blocked({ secret }: Pick<SecretProps, 'secret'>): ReactNode {
  const { blockedBy } = secret.detail;
  const problem = useAnalysis(
    ({ report }) => blockedBy && report?.problems.find(({ message }) => message === blockedBy.reason),
  );
  if (!blockedBy || secretStatus(secret) !== 'blocked') return null;
  return problem ? <ProblemNote problem={problem} /> : <Callout tone="error">{blockedBy.reason}</Callout>;
}

function titleOf({ name, user, detail }: UserSecret, context: SecretContext | undefined): ReactNode {
  const why = name === null ? detail.outcome : (context?.nameWhy ?? { reason: "The user's name.", span: detail.span });
  return (
    <>
      {name === null ? 'User' : 'Secret'}{' '}
      <Derived why={why} className="mono">
        {name ?? user}
      </Derived>
    </>
  );
}

const MODES = [
  { value: 'labels', label: 'Labels' },
  { value: 'yaml', label: 'YAML' },
] as const;

export function SecretView({ secret, user }: SecretProps): ReactNode {
  const [mode, setMode] = useState<'labels' | 'yaml'>('labels');
  const [draft, setDraft] = useState<string | null>(null);
  const stale = useStale();
  const context = useQuery('secretContext', { item: user }) ?? undefined;
  const trying = draft !== null && mode === 'labels' && !stale;
  const trial = useQuery('tryPattern', trying ? { item: user, pattern: draft || null } : null);
  const shown = trial?.secret ?? secret;
  useEffect(() => {
    useTrial.setState({ secret: trial?.secret ?? null });
    return () => useTrial.setState({ secret: null });
  }, [trial]);
  const problems = context?.problems ?? [];
  useCommands([
    {
      title: 'Build the exclusion pattern by ticking labels',
      group: 'Secret labels',
      run: () => openDialog({ kind: 'pattern-builder', user }),
    },
    { title: "Show the Secret's YAML", group: 'Secret labels', keywords: 'generate copy', run: () => setMode('yaml') },
  ]);

  const blocked = secretStatus(secret) === 'blocked';
  const meta = (
    <>
      <Message text={`in ${code(secret.namespace)}`} />
      {blocked && <Chip tone="error">blocked</Chip>}
      {user ? <RowMarks subject={secret.detail.subject} /> : <Chip tone="assumed">assumed</Chip>}
    </>
  );
  const modes = <Segmented label="Show the Secret as" value={mode} options={MODES} onChange={setMode} />;
  const urgent = problems.some(({ code }) => code === 'tracking-label-survives') && !secret.detail.pruning.stopped;
  const pruning = user && secret.name !== null && <Pruning secret={secret} user={user} urgent={urgent} />;
  return (
    <>
      <Blocked secret={secret} />
      {urgent && pruning}
      <Card flush title={titleOf(secret, context)} meta={meta} actions={modes}>
        {mode === 'yaml' ? (
          <SecretYaml user={user} />
        ) : (
          <>
            <PatternField {...{ secret, user, context, draft }} fault={trial?.fault} onDraft={setDraft} />
            <NoSecretReason secret={shown} />
            <LabelTable
              secret={shown}
              patternSpan={trial ? null : (context?.patternWhy.span ?? null)}
              marked={user !== null}
            />
          </>
        )}
      </Card>
      {!trial &&
        problems
          .filter(
            ({ code, message }) =>
              !SHOWN_ALREADY.has(code) && !(blocked && message === secret.detail.blockedBy?.reason),
          )
          .slice(0, MAX_PROBLEMS)
          .map((problem) => <ProblemNote key={problem.detail.fingerprint} problem={problem} />)}
      {shown.detail.differences.length > 0 && (
        <Callout title="Why the two differ">{shown.detail.differences.join(' ')}</Callout>
      )}
      {!urgent && pruning}
    </>
  );
}
