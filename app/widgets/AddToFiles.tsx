import { code, editsBetween, freeFileName, type Generated, type Rewrite } from '@slipway/core/view';
import { FilePlus } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { addFiles } from '../session/files.ts';
import { openFile } from '../session/view.ts';
import { textOf, useWorkspace } from '../session/workspace.ts';
import { Button } from '../ui/Button.tsx';
import { Segmented } from '../ui/Segmented.tsx';
import { useStale } from '../ui/stale.ts';
import { toast } from '../ui/toastStore.ts';
import { RewriteDialog } from './RewriteDialog.tsx';

const WAYS = [
  { value: 'replace', label: 'Replace it' },
  { value: 'keep', label: 'Keep both' },
] as const;

function ConflictDialog({ generated, onClose }: { generated: Generated; onClose: () => void }): ReactNode {
  const { fileName, text } = generated;
  const [way, setWay] = useState<'replace' | 'keep'>('replace');
  const files = useWorkspace((state) => state.files);
  const rewrite = useMemo((): Rewrite => {
    const path = way === 'keep' ? freeFileName(fileName, (one) => Object.hasOwn(files, one)) : fileName;
    const title = `${way === 'keep' ? 'Add' : 'Replace'} ${code(path)}`;
    const notes = way === 'keep' ? ['Both files then name the same objects. Merge them before you apply either.'] : [];
    return { ok: true, title, edits: editsBetween(files, { ...files, [path]: text }), notes };
  }, [way, files, fileName, text]);
  return (
    <RewriteDialog
      title={`${code(fileName)} is already in the files`}
      description="It differs from what is generated now. Replacing it also drops whatever you changed in it by hand."
      result={rewrite}
      onClose={onClose}
    >
      <div className="row">
        <Segmented label="What to do with the present file" value={way} options={WAYS} onChange={setWay} />
      </div>
    </RewriteDialog>
  );
}

/** Adds generated text as a file. A file of that name is never replaced before its diff has been shown. */
export function AddToFiles({ generated }: { generated: Generated }): ReactNode {
  const [asking, setAsking] = useState(false);
  const add = (): void => {
    const { fileName, text } = generated;
    const present = textOf(useWorkspace.getState().files, fileName);
    if (present === undefined) addFiles({ [fileName]: text }, { keepExample: true });
    else if (present !== text) setAsking(true);
    else {
      openFile(fileName);
      toast(`${code(fileName)} is up to date.`);
    }
  };
  return (
    <>
      <Button size="small" variant="ghost" icon={FilePlus} disabled={useStale()} onClick={add}>
        Add to files
      </Button>
      {asking && <ConflictDialog generated={generated} onClose={() => setAsking(false)} />}
    </>
  );
}
