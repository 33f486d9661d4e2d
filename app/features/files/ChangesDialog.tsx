import {
  code,
  type DiskChange,
  type DiskFolder,
  diskChanges,
  listOf,
  patchOf,
  pathInFolder,
  plural,
} from '@slipway/core/view';
import { Download, RefreshCw, Save } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { closeDialog } from '../../session/dialogs.ts';
import type { Saving } from '../../session/disk/folder.ts';
import { unsavedFolders, updateDisk } from '../../session/disk/record.ts';
import { toastWithUndo } from '../../session/history.ts';
import { tidyPath } from '../../session/paths.ts';
import { manager } from '../../session/storage/library.ts';
import { useWorkspace } from '../../session/workspace.ts';
import { Button } from '../../ui/Button.tsx';
import { Callout } from '../../ui/Callout.tsx';
import { CopyButton } from '../../ui/CopyButton.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { download } from '../../ui/download.ts';
import { TextField } from '../../ui/Field.tsx';
import { Message } from '../../ui/Message.tsx';
import { toast } from '../../ui/toastStore.ts';
import { ChangeItem } from './ChangeItem.tsx';
import { markAsSaved, reloadFromDisk, saveToFolder } from './diskActions.ts';

/** With more changes than this, each shows its lines only when asked. */
const MAX_OPEN = 4;

const namesOf = (changes: readonly DiskChange[]): string =>
  listOf(
    changes.map(({ path, before }) => code(pathInFolder(before?.path ?? path))),
    'and',
    4,
  );

function Setback({ folder, outcome }: { folder: DiskFolder; outcome: Saving | string }): ReactNode {
  if (typeof outcome === 'string') {
    return (
      <Callout tone="error" title="Nothing was saved">
        {outcome}
      </Callout>
    );
  }
  const { saved, conflicts, failures } = outcome;
  const reload = (): void => {
    closeDialog();
    void reloadFromDisk([folder]);
  };
  const sentences = [
    ...(conflicts.length > 0
      ? [`${namesOf(conflicts)} changed on disk since the folder was read. Reload first, or untick and save the rest.`]
      : []),
    ...failures.slice(0, 3).map(({ change, reason }) => `${namesOf([change])} could not be written: ${reason}`),
  ];
  return (
    <Callout
      tone="error"
      title={saved.length > 0 ? `Only ${plural(saved.length, 'file')} could be saved` : 'Nothing was saved'}
      actions={
        conflicts.length > 0 && (
          <Button size="small" icon={RefreshCw} onClick={reload}>
            Reload from disk
          </Button>
        )
      }
    >
      {sentences.join(' ')}
    </Callout>
  );
}

function FolderChanges({ folder, picker }: { folder: DiskFolder; picker: ReactNode }): ReactNode {
  const { disk, files } = useWorkspace();
  const { name, prefix = '' } = folder;
  const changes = useMemo(
    () => (disk ? diskChanges(disk, files, name, manager.active?.now.blanked) : []),
    [disk, files, name],
  );
  const [unticked, setUnticked] = useState<readonly string[]>([]);
  const [outcome, setOutcome] = useState<Saving | string | null>(null);
  const [isSaving, setSaving] = useState(false);
  const [isTaken, setTaken] = useState(false);
  const chosen = changes.filter(({ path, refusal }) => !refusal && !unticked.includes(path));
  const outside = Object.keys(files).filter((path) => !disk?.folders.some((it) => path.startsWith(`${it.name}/`)));
  const hasCarriageReturns = chosen.some(({ before, after }) =>
    [before, after].some((it) => it?.file.text.includes('\r')),
  );

  function takePatch(): string {
    setTaken(true);
    return patchOf(chosen, tidyPath(prefix));
  }
  async function save(): Promise<void> {
    setSaving(true);
    const result = await saveToFolder(folder, chosen);
    setSaving(false);
    if (typeof result === 'string' || result.saved.length < chosen.length) return setOutcome(result);
    closeDialog();
    toast(`Saved ${plural(chosen.length, 'change')} to ${code(name)}.`);
  }
  function markAsApplied(): void {
    markAsSaved(chosen);
    closeDialog();
    toastWithUndo('The next patch starts from here.', () => updateDisk((now) => disk ?? now));
  }
  const setPrefix = (typed: string): void =>
    updateDisk((now) => ({
      ...now,
      folders: now.folders.map((it) => (it.name === name ? { ...it, prefix: typed } : it)),
    }));

  const disabled = chosen.length === 0 || isSaving;
  const footer = (
    <>
      {isTaken && (
        <Button variant="ghost" disabled={disabled} onClick={markAsApplied}>
          Mark as applied
        </Button>
      )}
      <Button icon={Download} disabled={disabled} onClick={() => download(`${name}.patch`, takePatch())}>
        Download patch
      </Button>
      <CopyButton
        text={takePatch}
        label="Copy patch"
        size="normal"
        variant={folder.handle ? 'default' : 'primary'}
        disabled={disabled}
      />
      {folder.handle && (
        <Button variant="primary" icon={Save} disabled={disabled} onClick={() => void save()}>
          Save to the folder
        </Button>
      )}
    </>
  );
  const how = folder.handle ? 'Save them to the folder, or take' : 'This browser gave no way to write there, so take';
  return (
    <Dialog
      title={`Unsaved changes to ${code(name)}`}
      description={`${how} a patch and run \`git apply\` on it at the repository’s top.`}
      size="large"
      footer={footer}
      onClose={closeDialog}
    >
      {picker}
      <div role="alert" hidden={!outcome}>
        {outcome && <Setback folder={folder} outcome={outcome} />}
      </div>
      {changes.map((change) => (
        <ChangeItem
          key={change.path}
          change={change}
          isChosen={!unticked.includes(change.path)}
          startsOpen={changes.length <= MAX_OPEN && change.kind !== 'deleted'}
          onChoose={(is) => setUnticked(is ? unticked.filter((it) => it !== change.path) : [...unticked, change.path])}
        />
      ))}
      {outside.length > 0 && (
        <Callout>
          {`Outside the folder, and so left out: ${listOf(outside.map(code), 'and', 3)}. To take a file along, rename it to start with ${code(`${name}/`)}.`}
        </Callout>
      )}
      {!folder.holdsGit && (
        <TextField
          mono
          label="This folder’s path in the repository"
          hint="For the patch, since no .git was found in the folder. Leave it empty if the folder is the top."
          placeholder={`deploy/${name}`}
          value={prefix}
          onChange={setPrefix}
        />
      )}
      {hasCarriageReturns && (
        <p className="caption">
          <Message text="Some lines end in CRLF, which pasting may change. For `git apply`, download the patch." />
        </p>
      )}
    </Dialog>
  );
}

export default function ChangesDialog(): ReactNode {
  const state = useWorkspace();
  const [name, setName] = useState(() => unsavedFolders(state)[0]?.name);
  const folder = state.disk?.folders.find((it) => it.name === name);
  const others = unsavedFolders(state).filter((it) => it !== folder);
  const picker = others.length > 0 && (
    <div className="row">
      <span className="muted">Also changed:</span>
      {others.map((other) => (
        <Button key={other.name} size="small" onClick={() => setName(other.name)}>
          {other.name}
        </Button>
      ))}
    </div>
  );
  return folder && <FolderChanges key={folder.name} folder={folder} picker={picker} />;
}
