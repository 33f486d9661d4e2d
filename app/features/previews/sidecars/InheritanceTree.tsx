import { code, countProvenance, inheritanceTree, type Sidecar, type TreeRow } from '@slipway/core/view';
import { type ReactNode, useMemo, useRef } from 'react';
import { Card } from '../../../ui/Card.tsx';
import { classes } from '../../../ui/classes.ts';
import { useRowWindow } from '../../../ui/Rows.tsx';
import { Derived } from '../../../widgets/Derived.tsx';
import { RowBadge } from '../../../widgets/review/RowBadge.tsx';
import { ConfigChip } from './chips.tsx';
import { showConfig } from './store.ts';

const ROW = 28;
const MARGIN = 8;
/** A deep tree takes smaller steps, so that its drawing stays this narrow. */
const WIDEST = 160;
const STEP = 20;

interface Drawing {
  rows: readonly TreeRow[];
  step: number;
  /** The IDs of the chosen config and its ancestors. */
  chain: ReadonlySet<string>;
}

/** The lines that cross one row: from its parent, on to its children, and past it to later relatives. */
function Branches({ at, drawing: { rows, step, chain } }: { at: number; drawing: Drawing }): ReactNode {
  const { sidecar, parent, depth, lastChild } = rows[at] as TreeRow;
  const x = (level: number): number => MARGIN + level * step;
  const middle = ROW / 2;
  const bend = Math.min(step, 6);
  const lines = new Set<string>();
  for (let above = rows[parent]; above; above = rows[above.parent]) {
    if (above.lastChild > at) lines.add(`M${Math.round(x(above.depth))} 0V${ROW}`);
  }
  if (parent >= 0) lines.add(`M${x(depth - 1)} 0V${middle - bend}q0 ${bend} ${bend} ${bend}H${x(depth)}`);
  if (lastChild >= 0) lines.add(`M${x(depth)} ${middle}V${ROW}`);
  return (
    <svg className="lineage-lines" width={x(depth) + MARGIN} height={ROW} aria-hidden="true">
      <path d={[...lines].join('')} />
      <circle cx={x(depth)} cy={middle} r={4} className={classes(chain.has(sidecar.detail.id) && 'lineage-on-chain')} />
    </svg>
  );
}

function Contribution({ sidecar }: { sidecar: Sidecar }): ReactNode {
  const { inherits, link, span } = sidecar.detail;
  const { added, replaced } = countProvenance(sidecar);
  const changes = [replaced > 0 && `replaces ${replaced}`, added > 0 && `adds ${added}`].filter(Boolean).join(', ');
  const reason = inherits ? `It inherits ${code(inherits.path)}.` : 'It inherits nothing, so it is the root.';
  const text = link ? 'same as its parent' : changes || (inherits ? `inherits ${inherits.path}` : 'empty');
  return (
    <Derived why={{ reason, span: inherits?.span ?? span }} className="caption nowrap lineage-change">
      {text}
    </Derived>
  );
}

/** A drawing of every config that the chosen one is related to. */
export function InheritanceTree({ sidecar, sidecars }: { sidecar: Sidecar; sidecars: readonly Sidecar[] }): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const drawing = useMemo((): Drawing => {
    const rows = inheritanceTree(sidecars, sidecar);
    const deepest = rows.reduce((most, { depth }) => Math.max(most, depth), 1);
    return { rows, step: Math.min(STEP, WIDEST / deepest), chain: new Set(sidecar.detail.chain.map(({ id }) => id)) };
  }, [sidecars, sidecar]);
  const { rows } = drawing;
  const chosen = rows.findIndex((row) => row.sidecar === sidecar);
  const { indexes, before, after } = useRowWindow(scroller, rows.length, ROW, chosen);
  if (rows.length === 1) return null;

  const row = (at: number): ReactNode => {
    const { sidecar: member, parent } = rows[at] as TreeRow;
    const { id, label, subject } = member.detail;
    return (
      <li key={id} className="lineage-row highlight-row" data-index={at}>
        <Branches at={at} drawing={drawing} />
        <button
          type="button"
          className="lineage-name mono truncate"
          aria-current={at === chosen}
          onClick={() => showConfig(id)}
        >
          {label}
        </button>
        {parent >= 0 && <span className="sr-only">inherits {rows[parent]?.sidecar.detail.label}</span>}
        <ConfigChip sidecar={member} />
        <RowBadge subject={subject} />
        <span className="caption truncate grow lineage-file" data-tip={member.file}>
          {member.file.slice(member.file.lastIndexOf('/') + 1)}
        </span>
        <Contribution sidecar={member} />
      </li>
    );
  };
  return (
    <Card level={3} title="Inheritance" flush>
      <div ref={scroller} className="lineage">
        <ul aria-label="Inheritance tree" style={{ paddingTop: before, paddingBottom: after }}>
          {indexes.map(row)}
        </ul>
      </div>
    </Card>
  );
}
