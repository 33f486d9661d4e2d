import type { Refusal, Rewrite } from '@slipway/core/view';
import { FileDiff } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useMemo, useState } from 'react';
import { applyEdits, editedTexts } from '../session/edits.ts';
import { useReach, useShown } from '../session/environment.ts';
import { textOf, useWorkspace } from '../session/workspace.ts';
import { Button } from '../ui/Button.tsx';
import { Chip } from '../ui/Chip.tsx';
import { Dialog, type DialogProps } from '../ui/Dialog.tsx';
import { DiffView } from '../ui/DiffView.tsx';
import { withModifier } from '../ui/keys.ts';
import { Segmented } from '../ui/Segmented.tsx';
import { Notes, RefusalNote } from './Fixes.tsx';

const FILES_AT_ONCE = 20;

/** Each file that a rewrite touches, as a diff. */
function RewriteDiff({ rewrite }: { rewrite: Rewrite }): ReactNode {
  const [shown, setShown] = useState(FILES_AT_ONCE);
  // The files are read once for each rewrite: its offsets mean nothing in later text.
  const changes = useMemo(() => {
    const { files } = useWorkspace.getState();
    return [...editedTexts(files, rewrite.edits)].map(([path, after]) => ({
      path,
      before: textOf(files, path),
      after,
    }));
  }, [rewrite]);
  return (
    <>
      {changes.slice(0, shown).map(({ path, before, after }) => (
        <div key={path} className="code-frame">
          <div className="code-header">
            <FileDiff size={14} aria-hidden />
            <span className="mono truncate">{path}</span>
            {before === undefined && <Chip tone="accent">new file</Chip>}
          </div>
          <DiffView before={before ?? ''} after={after} label={`Changes to ${path}`} />
        </div>
      ))}
      {changes.length > shown && (
        <Button onClick={() => setShown(shown + 5 * FILES_AT_ONCE)}>Show more of the {changes.length} files</Button>
      )}
      <Notes notes={rewrite.notes} />
    </>
  );
}

/** Where other environments share what decides a change, the user says whether it is for them too. */
function ReachChoice({ sharedWith = [] }: { sharedWith?: readonly string[] }): ReactNode {
  const reach = useReach();
  const label = useShown(({ name, report }) => report?.detail.environments.find((one) => one.name === name)?.label);
  useEffect(() => () => useReach.setState('environment', true), []);
  if (sharedWith.length === 0 && reach === 'environment') return null;
  const options = [
    { value: 'environment', label: `Only ${label ?? 'here'}` },
    {
      value: 'shared',
      label: sharedWith.length > 1 ? `All ${sharedWith.length + 1} environments` : 'Both environments',
    },
  ] as const;
  return (
    <div className="row">
      <span className="field-label">Change</span>
      <Segmented
        label="Where it applies"
        value={reach}
        options={options}
        onChange={(next) => useReach.setState(next, true)}
      />
    </div>
  );
}

export interface RewriteDialogProps extends Pick<DialogProps, 'title' | 'description' | 'onClose' | 'size'> {
  /** Undefined while the first result is worked out. */
  result: Rewrite | Refusal | undefined;
  /** From `useQueryState`: the result is for earlier input, so it cannot be applied yet. */
  pending?: boolean;
  onApplied?: () => void;
  /** A form, shown above the diff. */
  children?: ReactNode;
}

/** Shows a rewrite as a diff, and applies it as one undo step. */
export function RewriteDialog({
  result,
  pending,
  onApplied,
  children,
  size = 'large',
  ...dialog
}: RewriteDialogProps): ReactNode {
  const ready = !pending && result?.ok && result.edits.length > 0;
  const apply = (): void => {
    if (!ready || !applyEdits(result.edits, { message: `Applied: ${result.title}` })) return;
    onApplied?.();
    dialog.onClose();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    apply();
  };
  const footer = (
    <>
      <Button onClick={dialog.onClose}>Cancel</Button>
      <Button
        variant="primary"
        disabled={!ready}
        aria-keyshortcuts="Control+Enter Meta+Enter"
        data-tip={withModifier('Enter')}
        onClick={apply}
      >
        Apply
      </Button>
    </>
  );
  return (
    <Dialog {...dialog} size={size} footer={footer} onKeyDown={onKeyDown}>
      {children}
      <ReachChoice sharedWith={result?.sharedWith} />
      {!result && <div className="placeholder" aria-busy="true" />}
      {result && (result.ok ? <RewriteDiff rewrite={result} /> : <RefusalNote refusal={result} />)}
    </Dialog>
  );
}
