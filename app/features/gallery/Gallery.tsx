import './gallery.css';
import { plural } from '@slipway/core/view';
import type { ReactNode } from 'react';
import { closeDialog } from '../../session/dialogs.ts';
import { EXAMPLES, type Example } from '../../session/examples/index.ts';
import { ownContents } from '../../session/files.ts';
import { openExample } from '../../session/openExample.ts';
import { useLibrary } from '../../session/storage/library.ts';
import { createWorkspace, openWorkspace } from '../../session/storage/workspaces.ts';
import { Section } from '../../ui/Card.tsx';
import { Chip } from '../../ui/Chip.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { Message } from '../../ui/Message.tsx';
import { toast } from '../../ui/toastStore.ts';
import { PREVIEWS } from '../previews/index.ts';

const GROUPS = [
  ['feature', 'Working examples'],
  ['mistake', 'Classic mistakes'],
] as const;

const hasOwnFiles = (): boolean => Object.keys(ownContents().files).length > 0;

function ExampleCard({ example }: { example: Example }): ReactNode {
  const { title, summary, preview, files } = example;
  const choose = (): void => {
    closeDialog();
    const left = useLibrary.getState().open;
    if (hasOwnFiles()) {
      createWorkspace(title);
      const action = left === null ? undefined : { label: 'Go back', run: () => void openWorkspace(left) };
      toast('The example is in a new workspace. Your files are as you left them.', { action });
    }
    openExample(example);
  };
  return (
    <button type="button" className="example" onClick={choose}>
      <strong>
        <Message text={title} />
      </strong>
      <span className="muted">
        <Message text={summary} />
      </span>
      <span className="row caption">
        <Chip>{PREVIEWS.find(({ id }) => id === preview)?.title ?? preview}</Chip>
        {plural(Object.keys(files).length, 'file')}
      </span>
    </button>
  );
}

export default function Gallery(): ReactNode {
  return (
    <Dialog
      size="large"
      title="Examples"
      description={
        hasOwnFiles()
          ? 'An example opens in a new workspace, so your files stay as they are.'
          : 'Open one, then change it and watch the previews.'
      }
      onClose={closeDialog}
    >
      {GROUPS.map(([group, title]) => (
        <Section key={group} level={3} title={title}>
          <div className="examples">
            {EXAMPLES.filter(({ kind }) => kind === group).map((example) => (
              <ExampleCard key={example.id} example={example} />
            ))}
          </div>
        </Section>
      ))}
    </Dialog>
  );
}
