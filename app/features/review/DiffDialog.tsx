import { changedFiles } from '@slipway/core/review';
import { plural } from '@slipway/core/view';
import { lazy, type ReactNode, Suspense, useMemo, useState } from 'react';
import { useReview } from '../../session/review.ts';
import { closeReviewDialog, usePane } from '../../session/reviewPane.ts';
import { useView } from '../../session/view.ts';
import { useWorkspace } from '../../session/workspace.ts';
import { Dialog } from '../../ui/Dialog.tsx';
import { Select } from '../../ui/Select.tsx';

const SideBySide = lazy(() => import('../editor/SideBySide.tsx'));

export default function DiffDialog(): ReactNode {
  const before = useReview((state) => state.baseline?.files);
  const after = useWorkspace((state) => state.files);
  const files = useMemo(() => changedFiles(before ?? {}, after), [before, after]);
  const [path, setPath] = useState(usePane.getState().diffFile ?? useView.getState().activeFile);
  const shown = files.find((file) => file.path === path) ?? files[0];
  const description = shown
    ? `${plural(files.length, 'file differs', 'files differ')} from the baseline, which is shown first.`
    : 'Every file is as it is in the baseline.';
  return (
    <Dialog title="Text diff" description={description} size={shown ? 'full' : 'small'} onClose={closeReviewDialog}>
      {shown && (
        <>
          <Select
            label="File"
            inline
            value={shown.path}
            options={files.map((file) => ({ value: file.path, label: `${file.path} (${file.state})` }))}
            onChange={setPath}
          />
          <Suspense fallback={<p className="loading">Loading the editor…</p>}>
            <SideBySide before={shown.before} after={shown.after} beforeLabel="Baseline" afterLabel="Present text" />
          </Suspense>
        </>
      )}
    </Dialog>
  );
}
