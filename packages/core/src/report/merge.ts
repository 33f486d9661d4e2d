/** One report from those of the plain files and of each environment. */

import { byCodeUnit, flatMap, groupBy } from '../base/collections.ts';
import { LIMITS } from '../base/limits.ts';
import { memoize } from '../base/memo.ts';
import type { Unrendered } from '../model/deployed.ts';
import type { Fix, Problem } from '../model/problem.ts';
import type { UnreadPart } from '../model/unread.ts';
import type { EnvironmentPlan, Files } from '../render/environments/types.ts';
import { FileTree } from '../render/file-tree.ts';
import { valueRequired, valuesRejected } from '../render/helm/rules.ts';
import { renderDeclined, renderFailed } from '../render/rules.ts';
import type { SourceFile } from '../source/file.ts';
import { WorkspaceIndex } from '../workspace/index.ts';
import { buildReport } from './all-stages.ts';
import { deployedFrom } from './deployed.ts';
import { summarizeEnvironments } from './environment-summary.ts';
import { coverageOf } from './narrow.ts';
import { capped } from './pipeline.ts';
import { collectProblems } from './problems.ts';
import { itemsOf, mapSections } from './sections.ts';
import type { Report, ReportDetail } from './types.ts';
import { DEPLOYS_NOTHING, wholeFile } from './unread.ts';
import type { WorkspaceRun } from './workspace-run.ts';

export interface Part {
  readonly plan: EnvironmentPlan;
  readonly report: Report;
  readonly read: readonly string[];
}

const mentionsUs = memoize(
  ({ path, text }: SourceFile): boolean => path.endsWith('.tgz') || /strimzi|injector/i.test(text),
);

const softened = memoize((problem: Problem, severity: Problem['severity']): Problem => ({ ...problem, severity }));

/**
 * An environment that was only found is a guess: whoever deploys a chart may bring the values that it lacks here. And
 * one that has nothing to do with Kafka or sidecars must not fail the check of those that have.
 */
function problemsOf({ plan, report }: Part, isAside: boolean): readonly Problem[] {
  if (plan.declaredIn !== 'files') return report.problems;
  const { environment, findings, inline, defaultsOnly } = plan;
  const isBare = 'chart' in environment && !environment.values?.length && !inline;
  const wantsValues = (code: string): boolean =>
    !findings && (code === valueRequired.code || (isBare && code === valuesRejected.code));
  const isSoft = ({ area, code }: Problem): boolean =>
    defaultsOnly ? area !== 'limit' && area !== 'internal' : area === 'render' && (isAside || wantsValues(code));
  return report.problems.map((problem) =>
    problem.severity === 'error' && isSoft(problem)
      ? softened(problem, isAside && problem.code === renderDeclined.code ? 'info' : 'warning')
      : problem,
  );
}

/** A file beside sibling folders is only taken to go with each of them, so it may not be meant for those that refuse it. */
function isGuess(run: WorkspaceRun, { environment, severity }: Problem): boolean {
  const plan = run.plans.get(environment ?? '');
  return severity === 'error' && plan?.declaredIn === 'files' && 'paths' in plan.environment && !plan.findings;
}

const editsKey = memoize(({ edits }: Fix): string => JSON.stringify(edits));

/** A problem that every environment which reads its file has is told once. A fix is safe only if it is so for all that it reaches. */
function fold(run: WorkspaceRun, plain: readonly Problem[], problems: readonly Problem[]): Problem[] {
  const keyOf = ({ code, file, line, column, message }: Problem): string =>
    `${code} ${line} ${column} ${file}\n${message}`;
  const known = new Set(plain.map(keyOf));
  return [...groupBy(problems, keyOf)].flatMap(([key, all]) => {
    const copies = [...new Map(all.toReversed().map((one) => [one.environment, one])).values()].reverse();
    const [first] = copies;
    if (!first || known.has(key)) return [];
    const names = copies.map(({ environment }) => environment ?? '');
    const named = new Set(names);
    const reachesOnly = (file: string | null): boolean =>
      run.sharedWith(names[0] ?? '', file ?? '').every((name) => named.has(name));
    const isEverywhere = (fix: Fix): boolean =>
      copies.every(({ fixes }) => fixes.some((other) => editsKey(other) === editsKey(fix)));
    const judged = (fix: Fix): Fix =>
      !fix.safe || (isEverywhere(fix) && fix.edits.every(({ file }) => reachesOnly(file)))
        ? fix
        : { ...fix, safe: false };
    const told = (problem: Problem, environment: string | null, fixes: Fix[]): Problem => {
      if (copies.length === 1 && fixes.every((fix) => judged(fix) === fix)) return problem;
      return { ...problem, environment, fixes: fixes.map(judged), detail: { ...problem.detail, environments: names } };
    };
    if (!reachesOnly(first.file))
      return copies.map((one) => told(isGuess(run, one) ? softened(one, 'warning') : one, one.environment, one.fixes));
    if (copies.length === 1) return [told(first, first.environment, first.fixes)];
    const gravest = copies.find(({ severity }) => severity === 'error') ?? first;
    return [told(gravest, null, gravest.fixes.filter(isEverywhere))];
  });
}

/** Folding may bring two problems of one fingerprint into the same scope. */
function distinct(problems: readonly Problem[]): Problem[] {
  const seen = new Map<string, number>();
  return problems.map((problem) => {
    const { fingerprint } = problem.detail;
    const key = `${problem.environment}\n${fingerprint}`;
    const count = seen.get(key) ?? 0;
    seen.set(key, count + 1);
    return count === 0
      ? problem
      : { ...problem, detail: { ...problem.detail, fingerprint: `${fingerprint}##${count}` } };
  });
}

const byPosition = (a: Problem, b: Problem): number =>
  Number(a.file !== null) - Number(b.file !== null) ||
  byCodeUnit(a.file ?? '', b.file ?? '') ||
  (a.line ?? 0) - (b.line ?? 0) ||
  (a.column ?? 0) - (b.column ?? 0);

function sum(counts: readonly Record<string, number>[]): Record<string, number> {
  const byKind = groupBy(counts.flatMap(Object.entries<number>), ([kind]) => kind);
  return Object.fromEntries(
    [...byKind].map(([kind, all]) => [kind, all.reduce((total, [, count]) => total + count, 0)]),
  );
}

const NOT_RENDERED = new Set([
  renderFailed.code,
  renderDeclined.code,
  valueRequired.code,
  valuesRejected.code,
  'limit-reached',
  'internal-fault',
]);

function unreadOf({ report }: Part, files: Files): UnreadPart[] {
  const failed = report.problems.flatMap(({ code, file, line }): UnreadPart[] => {
    const source = NOT_RENDERED.has(code) ? files.get(file ?? '') : undefined;
    return source ? [{ ...wholeFile(source, 'not-rendered'), line }] : [];
  });
  return [...report.detail.unread, ...failed];
}

/** A chart may fail on its defaults alone. Its files are then understood if another environment renders them. */
function unrenderedAmong(parts: readonly Part[]): Unrendered[] {
  const faultsOf = ({ report }: Part): string =>
    report.problems
      .filter(({ code }) => NOT_RENDERED.has(code))
      .map(({ message }) => message)
      .join('\n');
  const failed = parts.filter((part) => faultsOf(part) !== '');
  if (failed.length === 0) return [];
  const rendered = new Set(parts.flatMap((part) => (failed.includes(part) ? [] : part.read)));
  return failed.map((part) => ({
    environment: part.plan.environment.name,
    faults: faultsOf(part),
    files: [...new Set([...part.plan.files, ...part.read])].filter(
      (file) => !(part.plan.defaultsOnly && rendered.has(file)),
    ),
  }));
}

function mergeDetails(
  run: WorkspaceRun,
  plain: Report,
  parts: readonly Part[],
  problems: readonly Problem[],
): Omit<ReportDetail, 'pending'> {
  const reports = [plain, ...parts.map(({ report }) => report)];
  const details = reports.map(({ detail }) => detail);
  const environments = summarizeEnvironments(parts, problems);
  const read = new Set(parts.flatMap((part) => part.read));
  const unread = [
    ...plain.detail.unread.filter(({ file, reason }) => reason === 'syntax' || !read.has(file)),
    ...parts.flatMap((part) => unreadOf(part, run.sources.files)),
  ];
  const { files } = run.sources;
  const taken = [...new Set(parts.flatMap(({ plan }) => [...plan.files]))].flatMap((path) => {
    const file = read.has(path) || DEPLOYS_NOTHING.test(path) ? undefined : files.get(path);
    return file ? wholeFile(file, 'unused') : [];
  });
  const placeholders = groupBy(
    details.flatMap((detail) => detail.placeholders),
    ({ name }) => name,
  );
  return {
    layout: run.layout,
    broken: [...details.flatMap(({ broken }) => broken), ...environments.flatMap(({ failure }) => failure ?? [])],
    release: (reports.find(({ clusters }) => clusters.length > 0) ?? plain).detail.release,
    placeholders: [...placeholders.values()].flatMap(([first, ...rest]) =>
      first ? { ...first, uses: Math.max(first.uses, ...rest.map(({ uses }) => uses)) } : [],
    ),
    checked: sum(details.map(({ checked }) => checked)),
    partlyChecked: sum(details.map(({ partlyChecked }) => partlyChecked)),
    unchecked: sum(details.map(({ unchecked }) => unchecked)),
    unread: [...new Map(unread.map((part) => [`${part.line} ${part.file}`, part])).values()].sort((a, b) =>
      byCodeUnit(a.file, b.file),
    ),
    unusedSupport: [...plain.detail.unusedSupport, ...taken].filter(({ file }) => !read.has(file)),
    deployed: deployedFrom(
      files,
      flatMap(details, ({ deployed }) => deployed.resources),
      unrenderedAmong(parts),
      details.flatMap(({ deployed }) => deployed.absent ?? []),
    ),
    environments,
    plain: coverageOf(plain.detail),
  };
}

/** With one environment chosen, the plain files give only the problems of the settings. */
function settingsReport(run: WorkspaceRun): Report {
  const report = buildReport(new WorkspaceIndex({ settings: run.settings, files: new Map() }));
  return { ...report, problems: [...report.problems, ...collectProblems(run.findings, run.sources.files, run.layout)] };
}

/** Lets a caller that has a clock see one environment at once, and the others later. */
export interface Pace {
  /** The environment to analyse first. It is never left for later. */
  readonly first: string | null;
  /** Asked before each other environment that needs rendering. */
  shouldYield(): boolean;
  /** Told before each environment how many have had their turn. */
  onProgress?(done: number, total: number): void;
}

/** For an outdated report, whose fixes have offsets in earlier text. */
const withoutFixes = memoize(
  (report: Report): Report => ({ ...report, problems: report.problems.map((problem) => ({ ...problem, fixes: [] })) }),
);

/** One that is left for later keeps its earlier result, if it has one. */
function runAll(run: WorkspaceRun, isOurs: (plan: EnvironmentPlan) => boolean, pace?: Pace) {
  const plans = run.chosen ? [run.chosen] : [...run.plans.values()];
  const rank = (plan: EnvironmentPlan): number =>
    plan.environment.name === pace?.first ? 0 : !isOurs(plan) ? 3 : plan.defaultsOnly ? 2 : 1;
  const pending = new Set<EnvironmentPlan>();
  for (const [at, plan] of (pace ? plans.toSorted((a, b) => rank(a) - rank(b)) : plans).entries()) {
    pace?.onProgress?.(at, plans.length);
    if (rank(plan) > 0 && pace && run.needsRendering(plan) && pace.shouldYield()) pending.add(plan);
    else run.run(plan);
  }
  const parts = plans.flatMap((plan): Part[] => {
    const result = pending.has(plan) ? run.outdated(plan) : run.run(plan);
    return result
      ? [
          {
            plan,
            report: pending.has(plan) ? withoutFixes(result.mapped) : result.mapped,
            read: result.rendering.tree.read,
          },
        ]
      : [];
  });
  return { parts, pending: [...pending].map(({ environment }) => environment.name) };
}

export function mergeReports(run: WorkspaceRun, pace?: Pace): Report {
  if (run.plans.size === 0) return run.report;
  const { files } = run.sources;
  const plain = run.chosen ? settingsReport(run) : run.report;
  const concernsUs = (paths: Iterable<string>): boolean =>
    [...paths].some((path) => mentionsUs(files.get(path) as SourceFile));
  const ours = new Set([...run.plans.values()].filter((plan) => concernsUs(plan.files)));
  const { parts, pending } = runAll(run, (plan) => ours.has(plan), pace);
  const hasOurs = concernsUs(files.keys());
  const own = flatMap(parts, (part) => problemsOf(part, hasOurs && !ours.has(part.plan)));
  const beside = run.chosen ? [] : (run.options.renderers.findUnlistedFiles?.(new FileTree(files)) ?? []);
  const unlisted = collectProblems(
    beside.filter(({ span }) => !run.takers.has(span?.file ?? '')),
    files,
    run.layout,
  );
  const all = distinct([...plain.problems, ...unlisted, ...fold(run, plain.problems, own)].sort(byPosition));
  const problems =
    all.length > LIMITS.problems ? capped(all, (limit) => collectProblems([limit], files, run.layout)) : all;
  const reports = [plain, ...parts.map(({ report }) => report)];
  return {
    reportVersion: 1,
    complete: !problems.some(({ area }) => area === 'limit' || area === 'internal'),
    ...mapSections((name) =>
      flatMap(reports, (report) => itemsOf(report, name)).sort((a, b) => byCodeUnit(a.file, b.file)),
    ),
    problems,
    detail: { ...mergeDetails(run, plain, parts, problems), pending },
  };
}
