import './storage.css';
import { plural } from '@slipway/core/view';
import { ChevronDown, Layers } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useState } from 'react';
import { useCommands } from '../../session/commands.ts';
import { useLibrary } from '../../session/storage/library.ts';
import { openWorkspace } from '../../session/storage/workspaces.ts';
import { Button } from '../../ui/Button.tsx';
import { Menu, type MenuItem } from '../../ui/Menu.tsx';
import type { Prompt } from '../../ui/PromptDialog.tsx';
import { SeverityIcon } from '../../ui/SeverityIcon.tsx';
import { workspaceActions } from './actions.ts';

const PromptDialog = lazy(() => import('../../ui/PromptDialog.tsx'));

export function WorkspaceMenu(): ReactNode {
  const { workspaces, open: key, status } = useLibrary();
  const [prompt, setPrompt] = useState<Prompt | null>(null);
  const open = workspaces.find((summary) => summary.key === key);
  const choices = workspaces.map(
    (summary): MenuItem => ({
      label: summary.name,
      hint: plural(summary.files, 'file'),
      checked: summary === open,
      onSelect: () => void openWorkspace(summary.key),
    }),
  );
  const actions = open ? workspaceActions(open, workspaces, setPrompt) : [];
  const switches = choices
    .filter(({ checked }) => !checked)
    .map((item) => ({ ...item, label: `Switch to ${item.label}` }));
  useCommands(
    [...actions, ...switches].map(({ label, destructive, onSelect }) => ({
      title: label,
      group: 'Workspace',
      destructive,
      run: onSelect,
    })),
  );

  const failing = status === 'failing';
  const trigger = (
    <Button
      variant="ghost"
      icon={failing ? undefined : Layers}
      className="workspace-button"
      aria-label={`Workspace: ${open?.name ?? 'loading'}${failing ? ', not saved' : ''}`}
      data-tip={failing ? 'Not saved: the browser’s storage is full or blocked' : 'Saved in this browser as you type'}
      data-status={status}
      disabled={!open}
    >
      {failing && <SeverityIcon tone="error" />}
      <span className="truncate roomy-only">{open?.name}</span>
      <ChevronDown size={12} className="roomy-only" aria-hidden />
    </Button>
  );
  return (
    <>
      <Menu trigger={trigger} items={[...choices, ...actions]} align="start" />
      <Suspense>{prompt && <PromptDialog prompt={prompt} onClose={() => setPrompt(null)} />}</Suspense>
    </>
  );
}
