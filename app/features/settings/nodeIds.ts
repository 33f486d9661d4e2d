import { LIMITS } from '@slipway/core/view';

/** The IDs in a list such as `0-2, 10`, in order. Null if it is no such list, or holds more than a cluster may. */
export function parseNodeIds(text: string): number[] | null {
  const ids = new Set<number>();
  for (const part of text.replace(/\s*[-–]\s*/g, '-').match(/[^\s,]+/g) ?? []) {
    const [, first, last = first] = /^(\d{1,10})(?:-(\d{1,10}))?$/.exec(part) ?? [];
    const count = Number(last) - Number(first) + 1;
    if (!(count > 0) || ids.size + count > LIMITS.nodesPerCluster) return null;
    for (let step = 0; step < count; step++) ids.add(Number(first) + step);
  }
  return [...ids].sort((a, b) => a - b);
}
