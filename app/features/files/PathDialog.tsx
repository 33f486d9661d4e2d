import { code, folderOf, joinPath } from '@slipway/core/view';
import { type FocusEvent, type ReactNode, type SyntheticEvent, useState } from 'react';
import { closeDialog } from '../../session/dialogs.ts';
import { createFile, movePath, ownContents } from '../../session/files.ts';
import { freePath, pathFault, tidyPath, withoutSlash } from '../../session/paths.ts';
import { revealRange, useView } from '../../session/view.ts';
import { useWorkspace } from '../../session/workspace.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { TextField } from '../../ui/Field.tsx';

/** Selects the name without its folder and extension, which is the part that people change. */
function selectStem({ target }: FocusEvent<HTMLInputElement>): void {
  const start = target.value.lastIndexOf('/') + 1;
  const dot = target.value.lastIndexOf('.');
  target.setSelectionRange(start, dot > start ? dot : target.value.length);
}

function newPath(): string {
  const folder = folderOf(useView.getState().activeFile ?? '');
  return freePath(joinPath(folder, 'untitled.yaml'), Object.keys(ownContents().files));
}

/** Names a new file, or renames the file or folder `from`. */
export default function PathDialog({ from }: { from?: string }): ReactNode {
  const { files, example } = useWorkspace();
  const [typed, setTyped] = useState(() => (from === undefined ? newPath() : withoutSlash(from)));
  const path = tidyPath(typed);
  const fault = pathFault(path, from === undefined ? ownContents().files : files, from);
  const submit = (event: SyntheticEvent): void => {
    event.preventDefault();
    if (fault !== null) return;
    closeDialog();
    if (from === undefined) {
      createFile(path);
      revealRange({ file: path, start: 0, end: 0 });
    } else if (path !== withoutSlash(from)) movePath(from, path);
  };
  const footer = (
    <>
      <Button onClick={closeDialog}>Cancel</Button>
      <Button variant="primary" disabled={fault !== null} onClick={submit}>
        {from === undefined ? 'Create' : 'Rename'}
      </Button>
    </>
  );
  return (
    <Dialog
      size="small"
      title={from === undefined ? 'New file' : `Rename ${code(from)}`}
      description={from === undefined && example && 'It takes the place of the example.'}
      footer={footer}
      onClose={closeDialog}
    >
      <form onSubmit={submit}>
        <TextField
          mono
          autoFocus
          label="Path"
          hint="A slash puts it in a folder."
          error={fault}
          value={typed}
          onChange={setTyped}
          onFocus={selectStem}
        />
      </form>
    </Dialog>
  );
}
