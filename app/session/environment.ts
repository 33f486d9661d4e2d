/** Which environment the previews and the problem list show. */
import {
  type EnvironmentSummary,
  joinPath,
  narrowReport,
  type Problem,
  type Reach,
  type Report,
  SECTIONS,
} from '@slipway/core/view';
import { useAnalysis } from './analysis.ts';
import { sessionStore } from './session.ts';
import { openFile, useView } from './view.ts';

/** Stands for the files that no environment takes, in the view and in stored workspaces. No environment has this name. */
export const PLAIN_FILES = '';

export const hasPlainItems = (report: Report): boolean =>
  SECTIONS.some((section) =>
    report[section].some(
      (item) => item.environment === null && !('outcome' in item && item.outcome === 'not-requested'),
    ),
  );

/** One with a cluster, before one with users or sidecars alone. A chart that may never be deployed comes last. */
function bestOf(report: Report, among: readonly EnvironmentSummary[]): EnvironmentSummary | undefined {
  const withCluster = new Set(report.clusters.map(({ environment }) => environment));
  const rank = ({ name, hasPreview, defaultsOnly }: EnvironmentSummary): number =>
    (withCluster.has(name) ? 0 : hasPreview ? 2 : 4) + (defaultsOnly ? 1 : 0);
  return among.toSorted((a, b) => rank(a) - rank(b))[0];
}

function resolve(report: Report | null, chosen: string | undefined): string | null {
  const all = report?.detail.environments ?? [];
  if (!report || all.length === 0) return null;
  if (chosen === PLAIN_FILES && hasPlainItems(report)) return null;
  if (chosen && all.some(({ name }) => name === chosen)) return chosen;
  const best = bestOf(report, all);
  const plainCluster = report.clusters.some(({ environment }) => environment === null);
  const ownCluster = report.clusters.some(({ environment }) => environment === best?.name);
  const prefersPlain = !ownCluster && (plainCluster || (!best?.hasPreview && hasPlainItems(report)));
  return prefersPlain ? null : (best?.name ?? null);
}

interface Shown {
  /** Null for the files that no environment takes. */
  name: string | null;
  /** The report, with only that environment's items and problems. */
  report: Report | null;
}

export const useShown = sessionStore<Shown>(() => ({ name: null, report: null }));

const sameItems = (a: readonly unknown[], b: readonly unknown[]): boolean =>
  a.length === b.length && a.every((item, at) => item === b[at]);

/** Lists keep their identity while their items do, so that memoised components skip them. */
function withSameLists(previous: Report | null, next: Report): Report {
  const kept = [...SECTIONS, 'problems' as const].filter((list) => previous && sameItems(previous[list], next[list]));
  return { ...next, ...Object.fromEntries(kept.map((list) => [list, previous?.[list]])) };
}

function update(): void {
  const { report } = useAnalysis.getState();
  const name = resolve(report, useView.getState().environment);
  const narrowed = report && narrowReport(report, name);
  const shown = narrowed && narrowed !== report ? withSameLists(useShown.getState().report, narrowed) : narrowed;
  useShown.setState({ name, report: shown });
}

export function showEnvironment(name: string | null): void {
  useView.setState({ environment: name ?? PLAIN_FILES });
}

/** The file in which an environment says what sets it apart. */
function ownFileOf({ environment, files }: EnvironmentSummary): string | undefined {
  if ('paths' in environment) return files.find((file) => /\.ya?ml$/.test(file));
  const wanted =
    'chart' in environment
      ? [environment.values?.at(-1) ?? `${environment.chart}/values.yaml`]
      : ['kustomization.yaml', 'kustomization.yml', 'Kustomization'].map((name) => `${environment.kustomize}/${name}`);
  return wanted.map((path) => joinPath('', path)).find((path) => files.includes(path));
}

/** Opens the shown environment's own file. With `unlessRead`, an open file that it reads stays open. */
export function openOwnFile({ unlessRead = false } = {}): void {
  const shown = useAnalysis
    .getState()
    .report?.detail.environments.find(({ name }) => name === useShown.getState().name);
  if (!shown || (unlessRead && shown.files.includes(useView.getState().activeFile ?? ''))) return;
  const path = ownFileOf(shown);
  if (path !== undefined) openFile(path);
}

/** For a choice that the user makes: the editor follows, so that it never shows another environment's values. */
export function pickEnvironment(name: string | null): void {
  showEnvironment(name);
  openOwnFile({ unlessRead: true });
}

/** Turns to an environment that reads a file, unless the one that is shown does. */
export function followFile(path: string): void {
  const { report } = useAnalysis.getState();
  const readers = report?.detail.environments.filter(({ files }) => files.includes(path)) ?? [];
  if (!report?.detail.environments.length || readers.some(({ name }) => name === useShown.getState().name)) return;
  const best = bestOf(report, readers);
  const isPlainItem = SECTIONS.some((section) => report[section].some(({ file }) => file === path));
  if (best || isPlainItem) showEnvironment(best?.name ?? null);
}

useAnalysis.subscribe(({ report }, previous) => {
  if (report === previous.report) return;
  update();
  // Once every environment is read, the default stays, so that a typo cannot switch the view to another.
  const { name } = useShown.getState();
  const isSettled = report?.detail.pending.length === 0 && name !== null;
  if (isSettled && useView.getState().environment === undefined) showEnvironment(name);
});

useView.subscribe(({ environment, activeFile }, previous) => {
  if (environment !== previous.environment) update();
  else if (activeFile !== null && activeFile !== previous.activeFile && previous.activeFile !== null)
    followFile(activeFile);
});

export const useReport = (): Report | null => useShown((state) => state.report);

const NONE: readonly Problem[] = [];

/** The same list for as long as no problem changes. */
export const useProblems = (): readonly Problem[] => useShown((state) => state.report?.problems ?? NONE);

/** How far the rewrite that is being prepared may reach. Its dialog sets it, and takes it back as it closes. */
export const useReach = sessionStore<Reach>(() => 'environment');
