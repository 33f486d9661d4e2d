/** Which files a link needs, so that its reader sees what its author does. */
import { groupBy } from '../base/collections.ts';
import { isStrimziGroup } from '../model/deployed.ts';
import { PROJECT_FILE } from '../model/environment.ts';
import type { Note } from '../model/notes.ts';
import { type Workspace, withOnlyFiles } from '../model/workspace.ts';
import type { Analysis } from '../report/analysis.ts';
import { environmentsOf } from '../report/narrow.ts';
import { allItems } from '../report/sections.ts';
import type { EnvironmentSummary, Report } from '../report/types.ts';
import { belowTop, pairFiles } from './files.ts';

export interface LinkOptions {
  workspace: Workspace;
  baseline?: Workspace | null;
  /** Their files and environments go along. */
  notes?: readonly Note[];
  /** So does the environment that is shown. */
  shown?: string;
  /** And so do these files. */
  keep?: readonly string[];
}

const OURS = /strimzi|injector/i;

const previewsOf = (report: Report): object[] =>
  allItems(report).filter((item) => !('outcome' in item && item.outcome === 'not-requested'));

/** The files that a value's items and spans point at. */
function filesNamedIn(value: unknown): string[] {
  const files = new Set<string>();
  JSON.stringify(value, (key, part) => {
    if (key === 'file' && typeof part === 'string') files.add(part);
    return part;
  });
  return [...files];
}

/** The previews, and the problems that some environments and the plain files have among some files. */
function viewOf(report: Report, environments: ReadonlySet<string>, files: ReadonlySet<string>): string {
  const problems = report.problems
    .filter((problem) => {
      const own = environmentsOf(problem);
      return own.length > 0 ? own.some((name) => environments.has(name)) : !problem.file || files.has(problem.file);
    })
    .map(({ code, file, line, message }) => `${code} ${file} ${line} ${message}`);
  const present = report.detail.environments.map(({ name }) => name).filter((name) => environments.has(name));
  return JSON.stringify([present, previewsOf(report), [...new Set(problems)].sort()]);
}

/** The fewest files are tried first, and a choice stands only once it is seen to give the same previews and problems. */
function neededFiles(
  analysis: Analysis,
  asked: readonly string[],
  named: readonly (string | undefined)[],
): Set<string> {
  const { report, workspace } = analysis;
  const { environments, deployed } = report.detail;
  const paths = Object.keys(workspace.files);
  const isOurs = (file: string): boolean => OURS.test(workspace.files[file] ?? '');
  const matters = ({ name, hasPreview, declaredIn, failure, files }: EnvironmentSummary): boolean =>
    hasPreview || declaredIn !== 'files' || named.includes(name) || (failure !== null && files.some(isOurs));
  const takers = (files: readonly string[], without: readonly EnvironmentSummary[]): EnvironmentSummary[] => {
    const covered = new Set(without.flatMap((one) => one.files));
    const open = new Set(files.filter((file) => !covered.has(file)));
    return environments.filter((one) => without.includes(one) || one.files.some((file) => open.has(file)));
  };
  const mattering = environments.filter(matters);
  // Without a preview to go by, nothing says which files the author means.
  if (!mattering.some(({ hasPreview }) => hasPreview)) return new Set(paths);
  const kept = takers(asked, mattering);
  const plain = deployed.resources.filter(({ environment }) => environment === null);
  const least = [
    ...asked,
    ...paths.filter((path) => path.endsWith(PROJECT_FILE)),
    ...kept.flatMap(({ files }) => files),
    ...filesNamedIn([previewsOf(report), kept.map(({ why, release }) => [why, release])]),
    ...plain.flatMap(({ file, group }) => (isStrimziGroup(group) ? file : [])),
    ...report.problems.flatMap((one) =>
      one.file && environmentsOf(one).length === 0 && isOurs(one.file) ? one.file : [],
    ),
  ];
  const withTakers = [...least, ...takers(least, kept).flatMap(({ files }) => files)];
  const withPlain = [...withTakers, ...plain.map(({ file }) => file)];
  const choices = [least, withTakers, withPlain, [...withPlain, ...environments.flatMap(({ files }) => files)]];
  const names = new Set(kept.map(({ name }) => name));
  let tried = 0;
  for (const files of choices.map((choice) => new Set(choice.filter((path) => Object.hasOwn(workspace.files, path))))) {
    if (files.size === tried || files.size === paths.length) continue;
    tried = files.size;
    const seen = analysis.other(withOnlyFiles(workspace, files)).report;
    if (viewOf(seen, names, files) === viewOf(report, names, files)) return files;
  }
  return new Set(paths);
}

/** With a baseline, every changed file goes along, read or not, and an unchanged one goes with both sides or neither. */
export function linkFiles(analysis: Analysis, options: LinkOptions): { files: string[]; baselineFiles: string[] } {
  const { workspace, baseline, notes = [], shown, keep = [] } = options;
  const anchors = notes.flatMap(({ anchor, deleted }) => (deleted ? [] : anchor));
  const named = [shown, ...anchors.map((anchor) => (anchor.kind === 'subject' ? anchor.environment : undefined))];
  const asked = [...keep, ...anchors.flatMap(({ file }) => file ?? [])];
  const own = analysis.other(workspace);
  if (!baseline) return { files: [...neededFiles(own, asked, named)], baselineFiles: [] };

  const pairs = pairFiles(baseline.files, workspace.files);
  const changed = [
    ...pairs.both.filter(([was, now]) => was[1] !== now[1] || belowTop(was[0]) !== belowTop(now[0])).flat(),
    ...pairs.added,
    ...pairs.removed,
  ].map(([path]) => path);
  const earlier = analysis.other(baseline);
  for (const wanted = new Set([...asked, ...changed]); ; ) {
    const [before, after] = [neededFiles(earlier, [...wanted], named), neededFiles(own, [...wanted], named)];
    const split = pairs.both.filter(([[was], [now]]) => before.has(was) !== after.has(now));
    if (split.length === 0) return { files: [...after], baselineFiles: [...before] };
    for (const [path] of split.flat()) wanted.add(path);
  }
}

/** The previewed environments that fail, or get other resources or addresses, once the credentials are blanked. */
export function alteredByBlanks(analysis: Analysis, { workspace: sent }: { workspace: Workspace }): string[] {
  const outline = ({ clusters, detail }: Report) => {
    const resources = detail.deployed.resources.filter(({ group }) => isStrimziGroup(group));
    const rows = [
      ...detail.environments.map(({ name, failure }) => ({ environment: name, row: failure !== null })),
      ...resources.map(({ environment, kind, namespace, name }) => ({ environment, row: [kind, namespace, name] })),
      ...clusters.map(({ environment, listeners }) => ({ environment, row: listeners })),
    ];
    const grouped = groupBy(rows, ({ environment }) => environment);
    return (name: string): string =>
      JSON.stringify(grouped.get(name) ?? [], (key, part) => (key === 'detail' || key === 'span' ? undefined : part));
  };
  const [own, theirs] = [outline(analysis.report), outline(analysis.other(sent).report)];
  return analysis.report.detail.environments.flatMap(({ name, label, hasPreview }) =>
    hasPreview && own(name) !== theirs(name) ? label : [],
  );
}
