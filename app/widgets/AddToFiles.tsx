import { code, type Generated } from '@slipway/core/view';
import { FilePlus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { runQuery } from '../session/analysis/client.ts';
import { useQueryState } from '../session/analysis/useQuery.ts';
import { applyEdits } from '../session/edits.ts';
import { openFile } from '../session/view.ts';
import { Button } from '../ui/Button.tsx';
import { Segmented } from '../ui/Segmented.tsx';
import { useStale } from '../ui/stale.ts';
import { toast } from '../ui/toastStore.ts';
import { RewriteDialog } from './RewriteDialog.tsx';

const WAYS = [
  { value: 'replace', label: 'Replace it' },
  { value: 'keep', label: 'Keep both' },
] as const;

function PlaceDialog({ generated, onClose }: { generated: Generated; onClose: () => void }): ReactNode {
  const { fileName, text } = generated;
  const [way, setWay] = useState<'replace' | 'keep'>('replace');
  const { result, pending } = useQueryState('placeFile', { fileName, text, keepBoth: way === 'keep' });
  const isTaken = way === 'keep' || (result?.ok && result.replaces);
  return (
    <RewriteDialog
      title={isTaken ? `${code(fileName)} is already in the files` : `Add ${code(fileName)}`}
      description={
        isTaken && 'It differs from what is generated now. Replacing it also drops whatever you changed in it by hand.'
      }
      result={result}
      pending={pending}
      onClose={onClose}
    >
      {isTaken && (
        <div className="row">
          <Segmented label="What to do with the present file" value={way} options={WAYS} onChange={setWay} />
        </div>
      )}
    </RewriteDialog>
  );
}

/**
 * Adds generated text as a file that the shown environment deploys. Whatever replaces a file, or reaches other
 * environments, is first shown as a diff.
 */
export function AddToFiles({ generated }: { generated: Generated }): ReactNode {
  const [asking, setAsking] = useState(false);
  async function add(): Promise<void> {
    const { fileName, text } = generated;
    const placed = await runQuery('placeFile', { fileName, text }).catch(() => null);
    if (!placed?.ok || placed.replaces || placed.notes.length > 0) return setAsking(true);
    const { edits, path } = placed;
    if (edits.length === 0) toast(`${code(path)} is up to date.`);
    else if (!applyEdits(edits, { message: `Added ${code(path)}.` })) return;
    openFile(path);
  }
  return (
    <>
      <Button size="small" variant="ghost" icon={FilePlus} disabled={useStale()} onClick={() => void add()}>
        Add to files
      </Button>
      {asking && <PlaceDialog generated={generated} onClose={() => setAsking(false)} />}
    </>
  );
}
