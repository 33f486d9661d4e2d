import { fitPatch, type PatchFit } from '@slipway/core/review';
import { code, listOf, plural } from '@slipway/core/view';
import { FileDiff } from 'lucide-react';
import { type ReactNode, useMemo, useRef, useState } from 'react';
import { commit, toastWithUndo } from '../../session/history.ts';
import { patchAmong } from '../../session/patches.ts';
import { offerFiles, readOffered } from '../../session/readFiles.ts';
import { setBaseline, useReview } from '../../session/review.ts';
import { closeReviewDialog, openReview, usePane } from '../../session/reviewPane.ts';
import { currentWorkspace, useWorkspace } from '../../session/workspace.ts';
import { Button } from '../../ui/Button.tsx';
import { Callout } from '../../ui/Callout.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { Field } from '../../ui/Field.tsx';
import { Message } from '../../ui/Message.tsx';
import { Segmented } from '../../ui/Segmented.tsx';
import { toast } from '../../ui/toastStore.ts';
import { chooseBaseline } from './baseline.ts';

const UNNAMED = 'the patch';
const MAX_FAULTS = 5;

const SIDES = [
  { value: 'before', label: 'Before the patch' },
  { value: 'after', label: 'After the patch' },
] as const;

/** What was left out stays in the label, so that an export says it too. */
function take({ open, files, changed, leftOut }: PatchFit, name: string): void {
  const label = `the files before ${name}${leftOut.length > 0 ? `, less ${leftOut.length} that it changes` : ''}`;
  const present = currentWorkspace();
  closeReviewDialog();
  if (open === 'after') {
    chooseBaseline({ ...present, label, files });
    return;
  }
  const previous = useReview.getState().baseline;
  const undo = commit({ files }, null);
  setBaseline({ ...present, label });
  openReview({ tab: 'changes' });
  toastWithUndo(`Applied the patch to ${plural(changed.length, 'file')}. The baseline has their earlier text.`, () => {
    if (undo()) setBaseline(previous);
  });
}

function Outcome({ fit }: { fit: PatchFit }): ReactNode {
  const changed = listOf(fit.changed.map(code), 'and', 4);
  return (
    <>
      <Callout tone="ok" title={`The open files are as ${fit.open} the patch`}>
        {fit.open === 'before'
          ? `They become the baseline, and the patch is applied to ${changed}.`
          : `They stay as they are. The baseline has the patch undone in ${changed}.`}
      </Callout>
      {fit.leftOut.length > 0 && (
        <Callout tone="warning" title="The review will not cover all of the patch">
          {`It also changes ${listOf(fit.leftOut.map(code), 'and', 4)}. A file must be open, and be text, to be compared.`}
        </Callout>
      )}
    </>
  );
}

export default function PatchDialog(): ReactNode {
  const [{ name, text }, setPatch] = useState(() => usePane.getState().patch ?? { name: UNNAMED, text: '' });
  const files = useWorkspace((state) => state.files);
  const [side, setSide] = useState<PatchFit['open'] | null>(null);
  const picker = useRef<HTMLInputElement>(null);
  const { fits, faults } = useMemo(
    () => (text.trim() ? fitPatch(files, text) : { fits: [], faults: [] }),
    [files, text],
  );
  const fit = fits.find(({ open }) => open === side) ?? fits[0];

  async function open(chosen: readonly File[]): Promise<void> {
    const read = await readOffered(offerFiles(chosen));
    const patch = patchAmong(read.files);
    if (read.skipped) toast(read.skipped, { tone: 'warning' });
    else if (patch.text) setPatch(patch);
  }
  const footer = (
    <>
      <Button icon={FileDiff} onClick={() => picker.current?.click()}>
        Choose a file
      </Button>
      <Button variant="primary" className="push" disabled={!fit} onClick={() => fit && take(fit, name)}>
        {fit?.open === 'before' ? 'Apply and review' : 'Set as baseline'}
      </Button>
    </>
  );
  return (
    <Dialog title="Review a patch" footer={footer} onClose={closeReviewDialog}>
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        aria-label="Patch files"
        onChange={({ target }) => {
          void open([...(target.files ?? [])]);
          target.value = '';
        }}
      />
      <Field
        label="Patch"
        hint="Paste or drop the output of `git diff` or `git format-patch`. The open files may be either of its sides."
      >
        {(control) => (
          <textarea
            {...control}
            autoFocus
            className="input mono patch-text"
            rows={10}
            wrap="off"
            spellCheck={false}
            value={text}
            onChange={({ target }) => setPatch({ name: UNNAMED, text: target.value })}
            onDrop={({ dataTransfer }) => void open([...dataTransfer.files])}
          />
        )}
      </Field>
      <div className="stack" aria-live="polite">
        {fits.length > 1 && fit && (
          <div className="row">
            <span className="muted">It fits either way. The open files are:</span>
            <Segmented label="The open files are" value={fit.open} options={SIDES} onChange={setSide} />
          </div>
        )}
        {fit && <Outcome fit={fit} />}
        {faults.length > 0 && (
          <Callout tone="error" title="The patch does not fit, and nothing was changed">
            {faults.slice(0, MAX_FAULTS).map((fault) => (
              <p key={fault}>
                <Message text={fault} />
              </p>
            ))}
            {faults.length > MAX_FAULTS && (
              <p>{plural(faults.length - MAX_FAULTS, 'more file does', 'more files do')} not fit.</p>
            )}
          </Callout>
        )}
      </div>
    </Dialog>
  );
}
