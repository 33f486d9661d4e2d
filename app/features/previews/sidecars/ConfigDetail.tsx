import { code, isLatest, type PodInjection, type Report, type Sidecar } from '@slipway/core/view';
import { GitBranchPlus, Tag } from 'lucide-react';
import type { ReactNode } from 'react';
import { useCommands } from '../../../session/commands.ts';
import { reveal } from '../../../session/view.ts';
import { Button } from '../../../ui/Button.tsx';
import { Callout } from '../../../ui/Callout.tsx';
import { Section } from '../../../ui/Card.tsx';
import { useStale } from '../../../ui/stale.ts';
import { Derived } from '../../../widgets/Derived.tsx';
import { ProblemNotes } from '../../../widgets/ProblemNotes.tsx';
import { RowMarks } from '../../../widgets/review/RowMarks.tsx';
import { InheritanceTree } from './InheritanceTree.tsx';
import { problemsIn } from './problems.ts';
import { RequestedBy } from './RequestedBy.tsx';
import { ResolvedConfig } from './ResolvedConfig.tsx';
import { startTask } from './store.ts';

interface Props {
  sidecar: Sidecar;
  report: Report;
  askers: ReadonlyMap<string | null, readonly PodInjection[]>;
}

function VersionActions({ sidecar, report }: Omit<Props, 'askers'>): ReactNode {
  const stale = useStale();
  const { id, label } = sidecar.detail;
  const isCurrent =
    isLatest(sidecar.version) ||
    report.sidecars.some(
      ({ name, version, detail }) =>
        name === sidecar.name && isLatest(version) && detail.link && detail.inherits?.parent === id,
    );
  const start = (): void => startTask({ kind: 'version', id });
  const point = (): void => startTask({ kind: 'latest', id });
  useCommands(isCurrent ? [] : [{ group: 'Sidecars', title: `Point latest at ${code(label)}`, run: point }]);
  return (
    <>
      {!isCurrent && (
        <Button size="small" icon={Tag} disabled={stale} onClick={point}>
          Point latest here…
        </Button>
      )}
      <Button size="small" variant="primary" icon={GitBranchPlus} disabled={stale} onClick={start}>
        Start a new version…
      </Button>
    </>
  );
}

function nameReason({ name, version }: Sidecar): string {
  if (name === null || version === null) return 'This config has no name.';
  const how = isLatest(version) ? `${code(name)} or ${code(`${name}:${version}`)}` : code(`${name}:${version}`);
  return `The version is the last \`:\` field of the name, and \`latest\` where there is none. Pods ask for ${how}.`;
}

export function ConfigDetail({ sidecar, report, askers }: Props): ReactNode {
  const { file, entry, resolved, detail } = sidecar;
  const { failure, released } = detail;
  const problems = problemsIn(report.problems, detail.extent, 'sidecar');
  const cause = failure?.span && failure.span.file !== file ? failure.span : null;
  const unexplained = failure && (cause || !problems.some(({ message }) => message === failure.reason));
  const title = (
    <Derived why={{ reason: nameReason(sidecar), span: detail.span }} className="sidecar-title">
      {detail.label}
    </Derived>
  );
  const meta = (
    <>
      {entry === null ? file : `entry ${entry} of ConfigMap ${detail.configMap}`}
      <RowMarks subject={detail.subject} />
    </>
  );
  return (
    <>
      <Section title={title} meta={meta} actions={resolved && <VersionActions sidecar={sidecar} report={report} />}>
        {unexplained && (
          <Callout
            tone="error"
            actions={
              cause && (
                <Button size="small" onClick={() => reveal(cause)}>
                  Go to the cause
                </Button>
              )
            }
          >
            {failure.reason}
          </Callout>
        )}
        <ProblemNotes problems={problems.filter(({ message }) => !unexplained || message !== failure.reason)} />
        {released && released.span?.file !== file && (
          <Callout tone="warning">{`This is the result as designed. ${released.reason}`}</Callout>
        )}
      </Section>
      <InheritanceTree sidecar={sidecar} sidecars={report.sidecars} />
      <ResolvedConfig sidecar={sidecar} />
      <RequestedBy sidecar={sidecar} report={report} askers={askers} />
    </>
  );
}
