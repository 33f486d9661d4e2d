import { code, itemRef, type Report, type Sidecar } from '@slipway/core/view';
import { type ReactNode, useState } from 'react';
import { useQueryState } from '../../../session/analysis/useQuery.ts';
import { openFile } from '../../../session/view.ts';
import { TextField } from '../../../ui/Field.tsx';
import { Checkbox } from '../../../ui/Switch.tsx';
import { RewriteDialog } from '../../../widgets/RewriteDialog.tsx';
import { RequestDialog } from './RequestDialog.tsx';
import { endTask, showConfig, type Task } from './store.ts';

function VersionDialog({ sidecar }: { sidecar: Sidecar }): ReactNode {
  const { name, entry } = sidecar;
  const [version, setVersion] = useState('');
  const [pointLatest, setPointLatest] = useState(true);
  const { result, pending } = useQueryState('startSidecarVersion', { item: itemRef(sidecar), version, pointLatest });
  const showNewVersion = (): void => {
    if (!result?.ok) return;
    showConfig(result.id);
    openFile(result.file);
  };
  return (
    <RewriteDialog
      title={`Start a new version of ${code(name ?? '')}`}
      description={`It ${entry === null ? 'inherits' : 'is a copy of'} the present version, so it starts out the same. Then edit or override what should differ.`}
      size="medium"
      {...{ result, pending }}
      onApplied={showNewVersion}
      onClose={endTask}
    >
      <div className="form-grid">
        <TextField
          mono
          label="New version"
          placeholder={result?.ok ? result.version : undefined}
          value={version}
          onChange={setVersion}
        />
      </div>
      <Checkbox label="Point latest at it" checked={pointLatest} onChange={setPointLatest} />
    </RewriteDialog>
  );
}

function LatestDialog({ sidecar }: { sidecar: Sidecar }): ReactNode {
  const { name, detail } = sidecar;
  return (
    <RewriteDialog
      title={`Point ${code(`${name}:latest`)} at ${code(detail.label)}`}
      description="Workloads that ask for no version get this one from then on."
      size="medium"
      {...useQueryState('pointLatestAt', { item: itemRef(sidecar) })}
      onClose={endTask}
    />
  );
}

function OverrideDialog({
  sidecar,
  task: { list, name },
}: {
  sidecar: Sidecar;
  task: Extract<Task, { kind: 'override' }>;
}): ReactNode {
  return (
    <RewriteDialog
      title={`Override ${code(name)}`}
      description="It is copied into this config, where you can change it and leave the parent as it is."
      size="medium"
      {...useQueryState('overrideSidecarItem', { item: itemRef(sidecar), list, name })}
      onClose={endTask}
    />
  );
}

export default function TaskDialog({ task, report }: { task: Task; report: Report }): ReactNode {
  const sidecar = report.sidecars.find(({ detail }) => detail.id === task.id);
  if (!sidecar) return null;
  if (task.kind === 'override') return <OverrideDialog sidecar={sidecar} task={task} />;
  if (task.kind === 'request') return <RequestDialog sidecar={sidecar} pods={report.pods} />;
  return task.kind === 'version' ? <VersionDialog sidecar={sidecar} /> : <LatestDialog sidecar={sidecar} />;
}
