import { code, listOf } from '@slipway/core/view';
import { FileDiff } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { registerCommands } from '../../session/commands.ts';
import { unsavedFolders } from '../../session/disk/record.ts';
import { useWorkspace } from '../../session/workspace.ts';
import { Button } from '../../ui/Button.tsx';
import { Message } from '../../ui/Message.tsx';
import { diskCommands, showChanges } from './diskCommands.ts';

/** Shown only while the files of an opened folder differ from what was read. */
export function UnsavedBar(): ReactNode {
  const folders = useWorkspace(useShallow(unsavedFolders));
  useEffect(() => registerCommands(diskCommands), []);
  if (folders.length === 0) return null;
  const names = folders.map(({ name }) => code(name));
  return (
    <div className="row unsaved-bar">
      <FileDiff size={14} aria-hidden />
      <span className="grow truncate" role="status">
        <Message text={`Unsaved changes to ${listOf(names, 'and', 2)}`} />
      </span>
      <Button size="small" onClick={showChanges}>
        {folders.some(({ handle }) => handle) ? 'Save…' : 'Get a patch…'}
      </Button>
    </div>
  );
}
