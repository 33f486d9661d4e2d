import { NEWEST, type Settings } from '@slipway/core/view';
import { type ReactNode, useState } from 'react';
import { useProblems } from '../../session/analysis.ts';
import { closeDialog } from '../../session/dialogs.ts';
import { commit } from '../../session/history.ts';
import { setSettings, useWorkspace } from '../../session/workspace.ts';
import { Button } from '../../ui/Button.tsx';
import { Callout } from '../../ui/Callout.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { TextField } from '../../ui/Field.tsx';
import { Select } from '../../ui/Select.tsx';
import { parseNodeIds } from './nodeIds.ts';
import { chooseRelease, RELEASE_OPTIONS } from './releases.ts';

const TEXT_SETTINGS = [
  {
    name: 'featureGates',
    label: 'Feature gates',
    placeholder: 'from the operator or release',
    hint: 'Such as `+UseKRaft,+KafkaNodePools`.',
  },
  { name: 'namespace', label: 'Namespace', placeholder: 'default', hint: 'For resources that name none.' },
  { name: 'dnsDomain', label: 'DNS domain', placeholder: 'cluster.local', hint: 'It ends the full name of a Service.' },
  {
    name: 'annotationNamespace',
    label: 'Injector annotation namespace',
    placeholder: 'injector.tumblr.com',
    hint: 'Pods ask for a sidecar with this and `/request`.',
  },
] as const satisfies readonly ({ name: keyof Settings } & Record<string, string>)[];

function NodeIdsField({ ids }: { ids: readonly number[] }): ReactNode {
  const [draft, setDraft] = useState<string | null>(null);
  const onChange = (text: string): void => {
    setDraft(text);
    const parsed = parseNodeIds(text);
    if (parsed) setSettings({ previewNodeIds: parsed.length > 0 ? parsed : undefined });
  };
  const unreadable = draft !== null && parseNodeIds(draft) === null;
  return (
    <TextField
      mono
      label="Broker IDs to preview"
      placeholder="0-2"
      hint="Used only where the files declare no nodes, as in a pasted `listeners:`."
      error={unreadable ? 'Give whole numbers or ranges, such as `0-2, 10`. The last good list is in use.' : null}
      value={draft ?? ids.join(', ')}
      onChange={onChange}
      onBlur={() => !unreadable && setDraft(null)}
    />
  );
}

export default function SettingsDialog(): ReactNode {
  const settings = useWorkspace((state) => state.settings);
  const faults = useProblems().filter(({ area, file }) => area === 'settings' && file === null);
  const { variables, ...shown } = settings;
  const reset = (): void => commit({ settings: variables ? { variables } : {} }, 'Restored the default settings.');
  const footer = (
    <>
      <Button variant="ghost" disabled={Object.keys(shown).length === 0} onClick={reset}>
        Restore defaults
      </Button>
      <Button variant="primary" onClick={closeDialog}>
        Done
      </Button>
    </>
  );
  return (
    <Dialog
      title="Settings"
      description="What the files do not say. These belong to this workspace, and apply as you type."
      footer={footer}
      onClose={closeDialog}
    >
      <div className="settings-grid">
        <Select
          label="Strimzi release"
          hint={
            (settings.defaultRelease ?? NEWEST.id) === NEWEST.id
              ? 'Auto works it out from the files.'
              : `Where the files point to no release, Auto takes ${settings.defaultRelease}, as it did for whoever shared them.`
          }
          value={settings.strimzi ?? 'auto'}
          options={RELEASE_OPTIONS}
          onChange={chooseRelease}
        />
        {TEXT_SETTINGS.map(({ name, ...field }) => (
          <TextField
            key={name}
            mono
            {...field}
            value={settings[name] ?? ''}
            onChange={(text) => setSettings({ [name]: text.trim() || undefined })}
          />
        ))}
        <NodeIdsField ids={settings.previewNodeIds ?? []} />
      </div>
      {faults.map(({ severity, message }) => (
        <Callout key={message} tone={severity}>
          {message}
        </Callout>
      ))}
    </Dialog>
  );
}
