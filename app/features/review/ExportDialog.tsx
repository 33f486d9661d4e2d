import { plural } from '@slipway/core/view';
import { Download } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useQueryState } from '../../session/analysis/useQuery.ts';
import { useReview } from '../../session/review.ts';
import { closeReviewDialog } from '../../session/reviewPane.ts';
import { useLibrary } from '../../session/storage/library.ts';
import { Button } from '../../ui/Button.tsx';
import { Callout } from '../../ui/Callout.tsx';
import { CopyButton } from '../../ui/CopyButton.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { download } from '../../ui/download.ts';
import { Checkbox } from '../../ui/Switch.tsx';

export default function ExportDialog(): ReactNode {
  const { baseline, notes } = useReview();
  const label = useLibrary(({ workspaces, open }) => workspaces.find(({ key }) => key === open)?.name ?? 'this design');
  const [keepSecrets, setKeepSecrets] = useState(false);
  const { result, pending } = useQueryState('exportReview', { baseline, notes, label, keepSecrets });
  const markdown = result?.markdown ?? '';
  const secrets = result?.secrets.values ?? 0;
  const counted = `${plural(secrets, 'value')} of Kubernetes Secrets${result?.secrets.onlySecrets ? '' : ' or other credentials'}`;
  const saveHtml = (): void => result && download('review.html', result.html, 'text/html;charset=utf-8');
  const footer = (
    <>
      <Button icon={Download} disabled={pending} onClick={saveHtml}>
        Download HTML
      </Button>
      <Button icon={Download} disabled={pending} onClick={() => download('review.md', markdown)}>
        Download Markdown
      </Button>
      <CopyButton text={markdown} label="Copy Markdown" variant="primary" size="normal" disabled={pending} />
    </>
  );
  return (
    <Dialog
      title="Export the review"
      description="The Markdown fits a comment on a pull request. The HTML is one file that prints well, cuts nothing, and adds the text diff."
      size="large"
      footer={footer}
      onClose={closeReviewDialog}
    >
      {secrets > 0 && (
        <Callout
          tone={keepSecrets ? 'warning' : 'info'}
          actions={<Checkbox label="Include the values of Secrets" checked={keepSecrets} onChange={setKeepSecrets} />}
        >
          {keepSecrets
            ? `Anyone who gets the export may see ${counted}.`
            : `${counted} ${secrets === 1 ? 'is' : 'are'} left out. Detection is not complete: read the export before you send it.`}
        </Callout>
      )}
      <textarea className="input mono review-markdown" aria-label="Markdown" readOnly value={markdown} />
    </Dialog>
  );
}
