import {
  agree,
  type Cluster,
  type ClusterNode,
  code,
  type Headroom,
  itemRef,
  LIMITS,
  listOf,
  plural,
  type Rewrite,
  rangesOf,
  type ScaleTrial,
} from '@slipway/core/view';
import { type ReactNode, useState } from 'react';
import { useQueryState } from '../../../../session/analysis/useQuery.ts';
import { Answer } from '../../../../ui/Answer.tsx';
import { Callout } from '../../../../ui/Callout.tsx';
import { Card, Section } from '../../../../ui/Card.tsx';
import { Stepper } from '../../../../ui/Stepper.tsx';
import { Checkbox } from '../../../../ui/Switch.tsx';
import { StaleContext } from '../../../../ui/stale.ts';
import { Consequences } from '../../../../widgets/Consequences.tsx';
import { Notes } from '../../../../widgets/Fixes.tsx';
import { RewriteDialog } from '../../../../widgets/RewriteDialog.tsx';
import { AddressTable } from '../AddressTable.tsx';
import { endJob } from '../jobs.ts';
import { PortLine } from '../PortLine.tsx';

const TABLES_SHOWN = 8;

function changeOf(nodes: readonly ClusterNode[], one: string, many: string): string[] {
  const noun = nodes.every(({ roles }) => roles.includes('broker')) ? 'broker' : 'node';
  return nodes.length === 0
    ? []
    : [`${agree(nodes, noun, `${noun}s`)} ${rangesOf(nodes.map(({ id }) => id))} ${agree(nodes, one, many)}`];
}

function headroomOf({ listener, formula, overflow, clash }: Headroom): string {
  const limits = [
    ...(clash ? [`first clashes at ID ${clash.id}, whose port ${clash.port} belongs to ${clash.with}`] : []),
    ...(overflow ? [`overflows at ID ${overflow.id}, with port ${overflow.port}`] : []),
  ];
  return `On ${code(listener)}, ${code(formula)} ${limits.length > 0 ? listOf(limits) : 'never overflows or clashes'}.`;
}

function ScaleResult({ trial: { cluster, added, removed, problems, warnings } }: { trial: ScaleTrial }): ReactNode {
  const changes = listOf([...changeOf(added, 'appears', 'appear'), ...changeOf(removed, 'goes', 'go')]);
  if (changes === '' && problems.length === 0)
    return <Answer tone="info">Change a pool’s size to see what follows.</Answer>;
  const serious = problems.filter(({ severity }) => severity !== 'info');
  const isQuiet = serious.length + warnings.length === 0;
  const tone = serious.some(({ severity }) => severity === 'error') ? 'error' : isQuiet ? 'ok' : 'warning';
  const costs = [
    ...(serious.length > 0 ? [`${plural(serious.length, 'problem')} to mend`] : []),
    ...(warnings.length > 0 ? [`${plural(warnings.length, 'risk')} to the running cluster`] : []),
  ];
  const ids = new Set(added.map(({ id }) => id));
  const sentence = `${changes || 'no node is listed'}, with ${listOf(costs) || 'no new problem'}.`;
  return (
    <>
      <Answer tone={tone}>{sentence.charAt(0).toUpperCase() + sentence.slice(1)}</Answer>
      {warnings.map((warning) => (
        <Callout key={warning} tone="warning">
          {warning}
        </Callout>
      ))}
      <Consequences problems={problems} />
      {cluster.listeners.slice(0, TABLES_SHOWN).map((listener) => {
        const brokers = listener.brokers.filter(({ id }) => ids.has(id));
        return (
          brokers.length > 0 && (
            <Card key={listener.detail.span.start} flush level={3} title={`New on ${code(listener.name)}`}>
              <AddressTable trial nodes={cluster.nodes} listener={listener} brokers={brokers} />
            </Card>
          )
        );
      })}
    </>
  );
}

/** They stand under the headline instead. */
const withoutWarnings = ({ rewrite, warnings }: ScaleTrial): Rewrite => ({
  ...rewrite,
  notes: rewrite.notes.filter((note) => !warnings.includes(note)),
});

export function ScaleDialog({ cluster }: { cluster: Cluster }): ReactNode {
  const [sizes, setSizes] = useState<ReadonlyMap<string, number>>(new Map());
  const [extend, setExtend] = useState(false);
  const { result, pending } = useQueryState('tryScale', { item: itemRef(cluster), replicas: [...sizes], extend });
  const trial = result?.ok ? result : undefined;
  const pools = cluster.detail.pools.toSorted(
    (a, b) => Number(b.roles.includes('broker')) - Number(a.roles.includes('broker')),
  );
  return (
    <RewriteDialog
      title={`Scale ${code(cluster.name)}`}
      description="Present nodes keep their IDs, as on a running cluster. Nothing changes until you apply."
      result={result?.ok ? withoutWarnings(result) : result}
      pending={pending}
      onClose={endJob}
    >
      <div className="pool-steppers">
        {pools.map(({ name, replicas, roles }) => (
          <div key={name} className="pool-stepper">
            <div>
              <div className="mono">{name}</div>
              <div className="caption">now {plural(replicas, roles.length === 1 ? (roles[0] ?? 'node') : 'node')}</div>
            </div>
            <Stepper
              label={`replicas of ${name}`}
              value={sizes.get(name) ?? replicas}
              max={LIMITS.nodesPerCluster}
              onChange={(size) => setSizes(new Map(sizes).set(name, size))}
            />
          </div>
        ))}
      </div>
      {trial?.extendable && (
        <Checkbox
          label="Also write the addresses and routes that the new brokers lack"
          checked={extend}
          onChange={setExtend}
        />
      )}
      {trial && (
        <StaleContext value>
          <ScaleResult trial={trial} />
          <PortLine
            cluster={trial.cluster}
            frame={(line) => (
              <Section level={3} title="Advertised ports">
                {line}
              </Section>
            )}
          />
          {trial.headroom.length > 0 && (
            <Section level={3} title="Room to grow">
              <Notes notes={trial.headroom.map(headroomOf)} />
            </Section>
          )}
        </StaleContext>
      )}
    </RewriteDialog>
  );
}
