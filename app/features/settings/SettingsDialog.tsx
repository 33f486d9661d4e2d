import { NEWEST, SETTING_LABELS, type Settings } from '@slipway/core/view';
import type { ReactNode } from 'react';
import { closeDialog } from '../../session/dialogs.ts';
import { useProblems } from '../../session/environment.ts';
import { commit } from '../../session/history.ts';
import { setSettings, useWorkspace } from '../../session/workspace.ts';
import { Button } from '../../ui/Button.tsx';
import { Callout } from '../../ui/Callout.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { TextField } from '../../ui/Field.tsx';
import { Select } from '../../ui/Select.tsx';
import { PreviewIdsField } from '../../widgets/PreviewIdsField.tsx';
import { chooseRelease, RELEASE_OPTIONS } from './releases.ts';

const TEXT_SETTINGS = [
  {
    name: 'featureGates',
    placeholder: 'from the operator or release',
    hint: 'Such as `+UseKRaft,+KafkaNodePools`.',
  },
  { name: 'namespace', placeholder: 'default', hint: 'For resources that name none.' },
  { name: 'dnsDomain', placeholder: 'cluster.local', hint: 'It ends the full name of a Service.' },
  {
    name: 'annotationNamespace',
    placeholder: 'injector.tumblr.com',
    hint: 'Pods ask for a sidecar with this and `/request`.',
  },
] as const satisfies readonly ({ name: keyof Settings } & Record<string, string>)[];

export default function SettingsDialog(): ReactNode {
  const settings = useWorkspace((state) => state.settings);
  const faults = useProblems().filter(({ area, file }) => area === 'settings' && file === null);
  const { variables, environments, ...shown } = settings;
  const kept = { ...(variables && { variables }), ...(environments && { environments }) };
  const reset = (): void => void commit({ settings: kept }, 'Restored the default settings.');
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
          label={SETTING_LABELS.strimzi}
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
            label={SETTING_LABELS[name]}
            {...field}
            value={settings[name] ?? ''}
            onChange={(text) => setSettings({ [name]: text.trim() || undefined })}
          />
        ))}
        <PreviewIdsField
          label={SETTING_LABELS.previewNodeIds}
          placeholder="0-2"
          hint="Used only where the files declare no nodes, as in a pasted `listeners:`."
        />
      </div>
      {faults.map(({ severity, message }) => (
        <Callout key={message} tone={severity}>
          {message}
        </Callout>
      ))}
      <p className="caption">
        <a className="muted" href="third-party-notices.txt" target="_blank" rel="noopener">
          Third-party licences
        </a>
      </p>
    </Dialog>
  );
}
