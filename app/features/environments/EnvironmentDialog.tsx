import { baseName, type Environment, folderOf, PROJECT_FILE } from '@slipway/core/view';
import { type FormEvent, type ReactNode, useId, useState } from 'react';
import { useAnalysis } from '../../session/analysis.ts';
import { closeDialog } from '../../session/dialogs.ts';
import { useWorkspace } from '../../session/workspace.ts';
import { Button } from '../../ui/Button.tsx';
import { Callout } from '../../ui/Callout.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { Field, type Labelled, TextField } from '../../ui/Field.tsx';
import { Select } from '../../ui/Select.tsx';
import { Checkbox } from '../../ui/Switch.tsx';
import { RELEASE_OPTIONS } from '../settings/releases.ts';
import { type EnvironmentForm, faultsOf, fromForm, type Tool, toForm } from './form.ts';
import { saveEnvironment } from './save.ts';

const TOOLS = [
  { value: 'kustomize', label: 'A kustomization' },
  { value: 'chart', label: 'A Helm chart' },
  { value: 'paths', label: 'Plain files' },
] as const;

const MARKERS = { kustomize: /^(?:kustomization\.ya?ml|Kustomization)$/, chart: /^Chart\.yaml$/ };

const foldersFor = (tool: Tool, paths: readonly string[]): string[] =>
  tool === 'paths' ? [] : paths.flatMap((path) => (MARKERS[tool].test(baseName(path)) ? folderOf(path) || '.' : []));

function LinesField(
  props: Labelled & { value: string; onChange: (value: string) => void; autoFocus?: boolean },
): ReactNode {
  const { value, onChange, autoFocus, ...field } = props;
  return (
    <Field {...field}>
      {(control) => (
        <textarea
          className="input mono environment-lines"
          rows={Math.min(6, Math.max(2, value.split('\n').length))}
          spellCheck={false}
          // biome-ignore lint/a11y/noAutofocus: the user came to fill in this very field.
          autoFocus={autoFocus}
          onFocus={({ target }) => autoFocus && target.setSelectionRange(value.length, value.length)}
          value={value}
          onChange={({ target }) => onChange(target.value)}
          {...control}
        />
      )}
    </Field>
  );
}

export interface EnvironmentDialogProps {
  /** The environment to adjust. Without one, a new one is added. */
  of?: string;
  /** A key of a chart's values that the user wants to fill in. */
  fill?: string;
}

export default function EnvironmentDialog({ of, fill }: EnvironmentDialogProps): ReactNode {
  const id = useId();
  const [{ all, files }] = useState(() => ({
    all: useAnalysis.getState().report?.detail.environments ?? [],
    files: useWorkspace.getState().files,
  }));
  const paths = Object.keys(files).sort();
  const old = all.find(({ name }) => name === of);
  const [form, setForm] = useState((): EnvironmentForm => {
    const tool = TOOLS.find(({ value }) => foldersFor(value, paths).length > 0)?.value ?? 'paths';
    if (!old) return { ...toForm({ name: '', paths: [] }), tool, folder: foldersFor(tool, paths)[0] ?? '' };
    const shown = toForm(old.environment);
    const pairs = [shown.pairs, fill && `${fill}=`].filter(Boolean).join('\n');
    // The release of one that was found follows the files, and must go on doing so.
    return { ...shown, pairs, ...(old.declaredIn === 'files' && { strimzi: 'auto' }) };
  });
  const [shared, setShared] = useState(old?.declaredIn === 'project-file');
  const [tried, setTried] = useState(false);
  const [refusal, setRefusal] = useState<string | null>(null);
  const set = (change: Partial<EnvironmentForm>): void => setForm({ ...form, ...change });
  const taken = all.flatMap(({ name }) => (name === of ? [] : name));
  const faults = faultsOf(form, taken, paths);
  const errors = tried ? faults : undefined;

  /** A chart keeps what a found one assumes of the cluster, if it asks about that. */
  function likeness(): Environment | undefined {
    const found = old ?? all.find(({ environment }) => 'chart' in environment && environment.chart === form.folder);
    if (!found || !('chart' in found.environment) || found.declaredIn !== 'files') return found?.environment;
    const asks = found.files.some((path) => files[path]?.includes('.Capabilities.APIVersions'));
    return asks ? found.environment : undefined;
  }
  async function save(declared: Environment | null): Promise<void> {
    const reason = await saveEnvironment(declared, old, shared).catch(String);
    if (reason === null) closeDialog();
    else setRefusal(reason);
  }
  function submit(event: FormEvent): void {
    event.preventDefault();
    setTried(true);
    if (Object.values(faults).every((fault) => fault === null)) void save(fromForm(form, likeness()));
  }

  const footer = (
    <>
      {old && old.declaredIn !== 'files' && (
        <Button variant="ghost" onClick={() => void save(null)}>
          Remove
        </Button>
      )}
      <Button onClick={closeDialog}>Cancel</Button>
      <Button variant="primary" type="submit" form={id}>
        Save
      </Button>
    </>
  );
  const isChart = form.tool === 'chart';
  return (
    <Dialog
      title={old ? `Adjust \`${old.label}\`` : 'Add an environment'}
      description="One thing that gets deployed, as your pipeline would build it."
      footer={footer}
      onClose={closeDialog}
    >
      <form id={id} className="stack" onSubmit={submit}>
        <div className="settings-grid">
          <TextField label="Name" value={form.name} error={errors?.name} onChange={(name) => set({ name })} />
          <Select
            label="It deploys"
            value={form.tool}
            options={TOOLS.map((one) => ({
              ...one,
              disabled: one.value !== 'paths' && foldersFor(one.value, paths).length === 0,
            }))}
            onChange={(tool) => set({ tool, folder: foldersFor(tool, paths)[0] ?? '' })}
          />
          {form.tool !== 'paths' && (
            <Select
              label="Folder"
              value={form.folder}
              error={errors?.folder}
              options={[...new Set([...foldersFor(form.tool, paths), form.folder])].map((value) => ({
                value,
                label: value,
              }))}
              onChange={(folder) => set({ folder })}
            />
          )}
          {isChart && (
            <TextField
              mono
              label="Release name"
              placeholder="release-name"
              value={form.release}
              onChange={(release) => set({ release })}
            />
          )}
          <TextField
            mono
            label="Namespace"
            placeholder="default"
            value={form.namespace}
            error={errors?.namespace}
            onChange={(namespace) => set({ namespace })}
          />
          <Select
            label="Strimzi release"
            value={form.strimzi}
            options={RELEASE_OPTIONS}
            onChange={(strimzi) => set({ strimzi })}
          />
        </div>
        {form.tool !== 'kustomize' && (
          <LinesField
            label={isChart ? 'Values files' : 'Files and folders'}
            hint={isChart ? 'One path to a line. A later file wins.' : 'One path to a line.'}
            error={errors?.files}
            value={form.files}
            onChange={(text) => set({ files: text })}
          />
        )}
        <LinesField
          label={isChart ? 'Values to set' : 'Placeholders'}
          hint={
            isChart
              ? 'One `key=value` to a line, as with `--set`.'
              : 'One `NAME=value` to a line, for `${NAME}` in its output.'
          }
          error={errors?.pairs}
          autoFocus={fill !== undefined}
          value={form.pairs}
          onChange={(pairs) => set({ pairs })}
        />
        <Checkbox label={`Keep it in ${PROJECT_FILE}, for the team and for CI`} checked={shared} onChange={setShared} />
        {refusal && <Callout tone="error">{refusal}</Callout>}
      </form>
    </Dialog>
  );
}
