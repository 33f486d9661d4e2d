/** Milliseconds since some fixed moment. */
export type Clock = () => number;

export const wallClock: Clock = () => performance.now();

/** Steadier on a busy machine. It counts the garbage collector's threads too. */
export const cpuClock: Clock = () => {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
};

export async function timed<Result>(clock: Clock, run: () => Result | Promise<Result>): Promise<[number, Result]> {
  const start = clock();
  const result = await run();
  return [clock() - start, result];
}

/** By nearest rank. */
export function percentile(values: readonly number[], rank: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil((rank / 100) * values.length) - 1] ?? Number.NaN;
}

export const median = (values: readonly number[]): number => percentile(values, 50);

export function collectGarbage(): void {
  if (!globalThis.gc) throw new Error('Run Node with --expose-gc, as `npm run bench` does.');
  globalThis.gc();
}

export const figure = (value: number): string =>
  value.toLocaleString('en', value < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 });

/** One line of the summary. */
export interface Result {
  readonly measure: string;
  readonly target: string;
  readonly measured: string;
  /** Null where it was left out. */
  readonly met: boolean | null;
}

export interface Part {
  readonly results: readonly Result[];
  /** A sentence on what it ran with. */
  readonly details?: string;
  /** The figures behind the results. Parts that share one `header` share a table. */
  readonly table?: { readonly header: readonly string[]; readonly rows: readonly (readonly string[])[] };
}

/** By the name that runs them alone. */
export type Rows = Readonly<Record<string, () => Promise<Part>>>;

export const leftOut = (why: string, ...rows: Pick<Result, 'measure' | 'target'>[]): Part => ({
  results: rows.map((row) => ({ ...row, measured: why, met: null })),
});

export const lead = (least: number, ours: number, theirs: number): Pick<Result, 'measured' | 'met'> => ({
  measured: `${figure(ours)} ms against ${figure(theirs)} ms: ${figure(theirs / ours)} times as fast`,
  met: theirs / ours >= least,
});

export const markdownTable = (header: readonly string[], rows: readonly (readonly string[])[]): string =>
  [header, header.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n');
