import { isLatest, type PodInjection, type Report, type Sidecar, sidecarFamilies } from '@slipway/core/view';
import { Tag } from 'lucide-react';
import type { ReactNode } from 'react';
import { setSettings } from '../../../session/workspace.ts';
import { Button } from '../../../ui/Button.tsx';
import { Callout } from '../../../ui/Callout.tsx';
import { Section } from '../../../ui/Card.tsx';
import { Message } from '../../../ui/Message.tsx';
import { Derived } from '../../../widgets/Derived.tsx';
import { ProblemNotes } from '../../../widgets/ProblemNotes.tsx';
import { RowMarks } from '../../../widgets/review/RowMarks.tsx';
import { OutcomeChip } from './chips.tsx';
import { PodSpec } from './PodSpec.tsx';
import { podTitle } from './pods.ts';
import { problemsIn } from './problems.ts';
import { showConfig, startTask } from './store.ts';

/** The newest version of a name whose `latest` the pod asks for in vain. */
function newestFor({ outcome, detail }: PodInjection, sidecars: readonly Sidecar[]): Sidecar | undefined {
  if (outcome !== 'not-found' || detail.config !== null) return undefined;
  const family = sidecarFamilies(sidecars).find(
    ({ name }) => `${name?.toLowerCase()}:latest` === detail.request?.identity,
  );
  return family?.versions.find(({ version, resolved }) => resolved && !isLatest(version));
}

export function PodDetail({ pod, report }: { pod: PodInjection; report: Report }): ReactNode {
  const { why, refusals, span, subject, extent, config, otherNamespace } = pod.detail;
  const sidecar = report.sidecars.find(({ detail }) => detail.id === config);
  const released = pod.outcome === 'injected' && sidecar?.detail.released;
  const newest = newestFor(pod, report.sidecars);
  const problems = problemsIn(report.problems, extent, 'pod');
  const isListed = (reason: string): boolean => problems.some(({ message }) => message.startsWith(reason.slice(0, -1)));
  const title = (
    <Derived why={{ reason: `The ${pod.kind} is declared here.`, span }} className="sidecar-title">
      {podTitle(pod)}
    </Derived>
  );
  const meta = (
    <>
      {pod.kind} <OutcomeChip pod={pod} /> <RowMarks subject={subject} />
    </>
  );
  const actions = sidecar ? (
    <Button size="small" onClick={() => showConfig(sidecar.detail.id)}>
      Show {sidecar.detail.label}
    </Button>
  ) : (
    newest && (
      <Button
        size="small"
        variant="primary"
        icon={Tag}
        onClick={() => startTask({ kind: 'latest', id: newest.detail.id })}
      >
        Point latest at {newest.version}…
      </Button>
    )
  );
  return (
    <>
      <Section title={title} meta={meta} actions={actions}>
        {!isListed(why.reason) && (
          <p>
            <Derived why={why}>
              <Message text={why.reason} />
            </Derived>
          </p>
        )}
        {refusals
          .filter(({ reason }) => !isListed(reason))
          .slice(0, 1)
          .map((refusal) => (
            <Callout key={refusal.reason} tone="error">
              <Derived why={refusal}>
                <Message text={refusal.reason} />
              </Derived>
            </Callout>
          ))}
        <ProblemNotes problems={problems} />
        {otherNamespace && (
          <div className="row">
            <Button size="small" onClick={() => setSettings({ annotationNamespace: otherNamespace })}>
              Preview with the annotation namespace {otherNamespace}
            </Button>
          </div>
        )}
        {released && <Callout tone="warning">{`This is the result as designed. ${released.reason}`}</Callout>}
      </Section>
      <PodSpec pod={pod} sidecar={sidecar ?? null} />
    </>
  );
}
