import { type Cluster, type Kraft, type KraftDetail, type KraftSwitches, MODE_NAMES } from '@slipway/core/view';
import { Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../../ui/Button.tsx';
import { Card } from '../../../ui/Card.tsx';
import { Chip } from '../../../ui/Chip.tsx';
import { Message } from '../../../ui/Message.tsx';
import { Select } from '../../../ui/Select.tsx';
import { Switch } from '../../../ui/Switch.tsx';
import { useStale } from '../../../ui/stale.ts';
import { Derived } from '../../../widgets/Derived.tsx';

const ROWS = [
  { gate: false, designed: 'ignore-annotation', annotation: '`enabled`', outcome: 'The annotation is ignored' },
  { gate: false, designed: 'zookeeper', annotation: 'missing, or anything else', outcome: 'ZooKeeper' },
  { gate: true, designed: 'kraft', annotation: '`enabled`', outcome: 'KRaft' },
  { gate: true, designed: 'zookeeper', annotation: 'missing, `disabled` or invalid', outcome: 'ZooKeeper' },
] as const;

const VALUES = [null, 'enabled', 'disabled', 'migration', 'rollback'];

export interface MatrixProps {
  cluster: Cluster;
  /** With the switches applied. */
  kraft: Kraft;
  detail: KraftDetail;
  switches: KraftSwitches;
  onChange: (switches: KraftSwitches) => void;
}

/** The design's four rows with the live one highlighted, and switches that try the others without touching the files. */
export function Matrix({ cluster, kraft, detail, switches, onChange }: MatrixProps): ReactNode {
  const stale = useStale();
  const written = cluster.kraft;
  const values = VALUES.includes(written.annotation) ? VALUES : [...VALUES, written.annotation];
  const annotation = switches.annotation === undefined ? written.annotation : switches.annotation;
  const trying = Object.values(switches).some((value) => value !== undefined);
  const { poolsGate } = cluster.detail.kraft;
  const differs = kraft.released !== (kraft.designed === 'kraft' ? 'kraft' : 'zookeeper');
  return (
    <Card flush title="As designed">
      <table className="table" aria-label="The design’s matrix">
        <thead>
          <tr>
            <th scope="col">Feature gate</th>
            <th scope="col">strimzi.io/kraft</th>
            <th scope="col">Outcome</th>
          </tr>
        </thead>
        <tbody>
          {ROWS.map((row) => {
            const live = row.gate === kraft.gate && row.designed === kraft.designed;
            const gate = <code>{row.gate ? '+' : '-'}UseKRaft</code>;
            const value = <Message text={row.annotation} />;
            return (
              <tr
                key={`${row.gate} ${row.designed}`}
                className={live ? 'row-selected' : 'row-muted'}
                aria-current={live || undefined}
              >
                <td>{live && !trying ? <Derived why={detail.gate}>{gate}</Derived> : gate}</td>
                <td>{live && !trying ? <Derived why={detail.annotation}>{value}</Derived> : value}</td>
                <td>
                  {live ? <strong>{row.outcome}</strong> : row.outcome}{' '}
                  {live && differs && (
                    <Chip tone="accent">
                      {cluster.strimzi} differs: {MODE_NAMES[kraft.released]}
                    </Chip>
                  )}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
      <div className="kraft-switches">
        <span className="muted">Try</span>
        <Switch
          label="UseKRaft gate"
          disabled={stale}
          checked={switches.gate ?? written.gate}
          onChange={(gate) => onChange({ ...switches, gate: gate === written.gate ? undefined : gate })}
        />
        {poolsGate !== null && (
          <Switch
            label="KafkaNodePools gate"
            disabled={stale}
            checked={switches.poolsGate ?? poolsGate}
            onChange={(on) => onChange({ ...switches, poolsGate: on === poolsGate ? undefined : on })}
          />
        )}
        <Select
          inline
          label="Annotation"
          disabled={stale}
          value={String(values.indexOf(annotation))}
          options={values.map((value, at) => ({
            value: String(at),
            label: value === null ? 'missing' : VALUES.includes(value) ? value : `"${value.slice(0, 30)}"`,
          }))}
          onChange={(at) =>
            onChange({
              ...switches,
              annotation: values[Number(at)] === written.annotation ? undefined : values[Number(at)],
            })
          }
        />
        {trying ? (
          <Button size="small" variant="ghost" icon={Undo2} className="push" onClick={() => onChange({})}>
            Back to the files
          </Button>
        ) : (
          <span className="caption push">The files are not changed.</span>
        )}
      </div>
    </Card>
  );
}
