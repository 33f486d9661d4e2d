import { brokersNamed } from '../../base/words.ts';
import type { Report } from '../../report/types.ts';
import { parentOf } from '../subjects.ts';
import type { Change } from '../types.ts';
import { agree } from './change.ts';

/** Where the brokers that appear on a listener are just those that have no route, their sentence says so too. */
export function withRoutes(changes: readonly Change[], { problems }: Report): Change[] {
  const unrouted = new Set(
    problems.flatMap(({ code, detail }) => (code === 'broker-without-route' ? detail?.fingerprint : [])),
  );
  return changes.map((change) => {
    if (change.area !== 'listener' || change.kind !== 'added') return change;
    const listener = parentOf(change.detail.subject);
    const ids = change.detail.marks.map(({ subject }) => Number(subject.slice(listener.length + 1)));
    if (!unrouted.has(`broker-without-route:${listener}/${brokersNamed(ids)}`)) return change;
    return { ...change, summary: `${change.summary.slice(0, -1)}, and ${agree(ids, 'has', 'have')} no route.` };
  });
}
