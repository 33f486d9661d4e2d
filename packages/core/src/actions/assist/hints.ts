import { groupBy } from '../../base/collections.ts';
import { agree, rangesOf } from '../../base/words.ts';
import { ID_SOURCES } from '../../domains/kafka/cluster/listener-summary.ts';
import type { Cluster } from '../../domains/kafka/cluster/types.ts';
import type { Listener } from '../../domains/kafka/listeners/types.ts';
import type { Analysis } from '../../report/analysis.ts';
import { type FileRange, type Span, toFileRange } from '../../source/span.ts';
import type { Cursor, Hint } from './types.ts';

const MAX_TOOLTIP_LINES = 12;

/** A hint that is not worded until it is known to be in view. */
type Pending = readonly [span: Span, word: () => Omit<Hint, 'offset'>];

interface Result {
  readonly id: number;
  readonly value: string | number;
  readonly worked: string | undefined;
}

function describe(results: readonly Result[]): Omit<Hint, 'offset'> {
  const values = [...new Set(results.map(({ value }) => value))];
  const [first] = values;
  const ports = values.length > 4 ? [first, values[1], '…', values.at(-1)] : values;
  const label =
    values.length === 1 && results.length > 1
      ? `${first} for all ${results.length} brokers`
      : typeof first === 'number'
        ? ports.join(', ')
        : `${first}${values.length > 1 ? ` and ${values.length - 1} more` : ''}`;
  const lines = results.slice(0, MAX_TOOLTIP_LINES).map(({ id, value, worked }) => `Broker ${id}: ${worked ?? value}`);
  if (results.length > lines.length) lines.push(`and ${results.length - lines.length} more`);
  return { label: `→ ${label}`, tooltip: lines.join('\n') };
}

/** Brokers with an override take nothing from the template, so they are left out. */
function templateHints({ brokers }: Listener): Pending[] {
  const hosts = brokers.flatMap(({ id, host, detail: { host: why } }) =>
    host !== null && why.parts ? { id, value: host, worked: undefined, span: why.span } : [],
  );
  const ports = brokers.flatMap(({ id, port, portSource, detail: { port: why } }) =>
    port !== null && portSource === 'template' ? { id, value: port, worked: why.worked, span: why.span } : [],
  );
  return [hosts, ports].flatMap((results) =>
    results[0]?.span ? [[results[0].span, () => describe(results)] as const] : [],
  );
}

function poolHints({ nodes, detail }: Cluster): Pending[] {
  const byPool = groupBy(nodes, (node) => node.pool);
  return detail.pools.flatMap(({ name, span }): Pending[] => {
    const own = byPool.get(name);
    if (!own) return [];
    const sources = [...groupBy(own, (node) => node.idSource)];
    const ids = (some: typeof own): string => rangesOf(some.map(({ id }) => id));
    const tooltip = (): string => sources.map(([source, some]) => `${ids(some)}: ${ID_SOURCES[source]}`).join('\n');
    return [[span, () => ({ label: `→ ${agree(own, 'node', 'nodes')} ${ids(own)}`, tooltip: tooltip() })]];
  });
}

/** What the templates and replica counts in a stretch of a file come to. */
export function hints(
  { report }: Analysis,
  { file, start, end, environment = null }: FileRange & Pick<Cursor, 'environment'>,
): Hint[] {
  const { layout } = report.detail;
  const inView = (span: Span): boolean => {
    const { end: at } = toFileRange(span, layout);
    return span.file === file && start <= at && at <= end;
  };
  const pending = report.clusters
    .filter((cluster) => cluster.environment === environment)
    .flatMap((cluster) => [
      ...(cluster.file === file || environment !== null ? cluster.listeners.flatMap(templateHints) : []),
      ...(cluster.detail.pools.some(({ span }) => inView(span)) ? poolHints(cluster) : []),
    ]);
  // An alias lets several listeners share one template, and namesakes can share a pool.
  const byOffset = new Map(
    pending.filter(([span]) => inView(span)).map(([span, word]) => [toFileRange(span, layout).end, word]),
  );
  return [...byOffset].map(([offset, word]) => ({ offset, ...word() })).sort((a, b) => a.offset - b.offset);
}
