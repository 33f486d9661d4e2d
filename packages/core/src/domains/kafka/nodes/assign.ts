/** Numbers the nodes of a cluster's pools, as the operator does in one pass. */
import { LIMITS } from '../../../base/limits.ts';
import { code, plural } from '../../../base/words.ts';
import type { Finding } from '../../../model/problem.ts';
import { suggestion } from '../../../model/rule.ts';
import { setValue } from '../../../source/edit.ts';
import type { Field } from '../../../source/field.ts';
import type { Why } from '../../../source/span.ts';
import { annotationOf } from '../../../workspace/resources.ts';
import { type IdRange, parseIdList, repairIdList } from './id-list.ts';
import { NEXT_IDS, type Pool, REMOVE_IDS } from './pools.ts';
import { duplicateId, exhaustedIds, malformedIds } from './rules.ts';
import type { IdSource } from './types.ts';

export interface Assignment {
  readonly id: number;
  readonly idSource: IdSource;
  readonly pool: Pool;
  readonly why: Why;
}

export const ASSUMED_REPLICAS = 3;

export const sizeOf = (pool: Pool): number => pool.replicas ?? (pool.status.length || ASSUMED_REPLICAS);

class Numbering {
  readonly findings: Finding[] = [];
  private readonly taken = new Set<number>();
  private lowest = 0;
  /** Left for searching the annotations' ranges. */
  steps: number = LIMITS.nodeIdSteps;
  /** A pool of unknown size came earlier, so the free IDs are unknown too. */
  private guessing = false;

  observe(pool: Pool): Assignment[] {
    return pool.status.flatMap((field) => {
      const id = field.int ?? 0;
      if (this.taken.has(id)) {
        const message = `Node ${id} appears twice in the pools’ \`status.nodeIds\`, so the operator refuses the cluster. Export the pools again, or delete the \`status\` that was copied.`;
        this.findings.push(duplicateId.at(field, message));
        return [];
      }
      this.taken.add(id);
      const why = { reason: `Observed in \`status.nodeIds\` of the pool ${code(pool.name)}.`, span: field.span };
      return { id, idSource: 'status' as const, pool, why };
    });
  }

  private rangesIn(field: Field, otherwise: string): IdRange[] {
    if (!field.exists || field.unknown) return [];
    const ranges = field.text === undefined ? undefined : parseIdList(field.text);
    if (ranges) return ranges;
    const written = field.text ?? `[${field.items.map((item) => item.text).join(', ')}]`;
    const mended = repairIdList(written);
    const message = `${code(field.name)} is ${code(written)}, which is not a quoted list such as \`"[3, 10-19]"\`. The operator ignores it and ${otherwise}.`;
    const fixes = [mended ? suggestion(`Change to ${code(`"${mended}"`)}`, setValue(field, mended)) : undefined];
    this.findings.push(malformedIds.at(field, message, { fixes }));
    return [];
  }

  private *freeIn(ranges: readonly IdRange[]): Generator<number, undefined> {
    for (const [from, to] of ranges) {
      const step = to < from ? -1 : 1;
      for (let id = from; id !== to + step && --this.steps > 0; id += step) if (!this.taken.has(id)) yield id;
    }
  }

  grow(pool: Pool, count: number): Assignment[] {
    const field = annotationOf(pool.resource, NEXT_IDS);
    const ranges = this.rangesIn(field, 'gives new nodes the lowest free IDs');
    const offered = this.freeIn(ranges);
    const unknown = pool.replicas === undefined ? pool.replicasField : field.unknown ? field : undefined;
    if (unknown && count > 0) this.guessing = true;
    const whys: Record<Exclude<IdSource, 'status'>, Why> = {
      pinned: { reason: `Pinned by \`${NEXT_IDS}\` on the pool ${code(pool.name)}.`, span: field.span },
      predicted: {
        reason: `Predicted: the pool ${code(pool.name)} takes the lowest free IDs, and pools are numbered in the order of their names. A running cluster may differ.`,
        span: pool.replicasField.span,
      },
      assumed: {
        reason: 'Assumed, because the files do not give the size or the IDs of every pool.',
        span: (unknown ?? pool.replicasField).span,
      },
    };
    const added = Array.from({ length: count }, (): Assignment => {
      const pinned = offered.next().value;
      while (this.taken.has(this.lowest)) this.lowest++;
      const id = pinned ?? this.lowest;
      this.taken.add(id);
      const idSource = pinned !== undefined && !unknown ? 'pinned' : this.guessing ? 'assumed' : 'predicted';
      return { id, idSource, pool, why: whys[idSource] };
    });
    const beyond = added.filter((node) => node.idSource === 'predicted').length;
    if (ranges.length > 0 && beyond > 0) {
      const message = `\`${NEXT_IDS}\` has no free ID left for ${plural(beyond, 'node')} of the pool ${code(pool.name)}, so the operator takes the lowest free ones. Widen the range.`;
      this.findings.push(exhaustedIds.at(field, message));
    }
    return added;
  }

  /** The nodes that stay. Those that go keep their IDs taken. */
  shrink(pool: Pool, held: readonly Assignment[], count: number): Assignment[] {
    const ranges = this.rangesIn(annotationOf(pool.resource, REMOVE_IDS), 'scales down from the highest ID');
    const ascending = held.map((node) => node.id).sort((a, b) => a - b);
    const gone = new Set<number>();
    for (const [from, to] of [...ranges, [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY] as const]) {
      if (gone.size >= count || this.steps <= 0) break;
      this.steps -= ascending.length;
      const inside = ascending.filter((id) => id >= Math.min(from, to) && id <= Math.max(from, to));
      for (const id of to < from ? inside.reverse() : inside) if (gone.size < count) gone.add(id);
    }
    return held.filter((node) => !gone.has(node.id));
  }
}

/** `nodes` is undefined where the annotations take too long to search. */
export function assignIds(pools: readonly Pool[]): { nodes: Assignment[] | undefined; findings: Finding[] } {
  const numbering = new Numbering();
  const observed = pools.map((pool) => numbering.observe(pool));
  const nodes = pools.flatMap((pool, at) => {
    const held = observed[at] ?? [];
    const change = sizeOf(pool) - held.length;
    return [...numbering.shrink(pool, held, Math.max(0, -change)), ...numbering.grow(pool, Math.max(0, change))];
  });
  return { nodes: numbering.steps > 0 ? nodes.sort((a, b) => a.id - b.id) : undefined, findings: numbering.findings };
}
