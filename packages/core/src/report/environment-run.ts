/** One environment: its rendered output through the same pipeline as plain files, and the result mapped back. */

import { byCodeUnit } from '../base/collections.ts';
import { type Memo, memoize } from '../base/memo.ts';
import { findConfigs } from '../domains/injector/configs/find.ts';
import type { Problem } from '../model/problem.ts';
import type { EnvironmentPlan, Files, OperatorInstall } from '../render/environments/types.ts';
import type { Lowering } from '../render/lower/index.ts';
import type { RenderedOutput } from '../render/output.ts';
import type { Rendering } from '../render/render.ts';
import { type SourceFile, withOnlyDocuments } from '../source/file.ts';
import type { Layout } from '../source/span.ts';
import { WorkspaceIndex } from '../workspace/index.ts';
import { type ResolvedSettings, releaseNamed } from '../workspace/settings.ts';
import { buildReport } from './all-stages.ts';
import { deployedFrom, renderedResources } from './deployed.ts';
import { collectProblems, positionAt } from './problems.ts';
import { itemsOf, mapSections } from './sections.ts';
import { SourceMapper } from './to-source.ts';
import type { Report } from './types.ts';

/** All that an environment's result depends on. It is used again while each of these keeps its identity. */
export interface EnvironmentInputs {
  readonly rendering: Rendering;
  readonly output: RenderedOutput;
  readonly settings: ResolvedSettings;
  /** What it needs from the plain files, and does not deploy itself. */
  readonly context: readonly SourceFile[];
}

export interface EnvironmentRun extends EnvironmentInputs {
  readonly index: WorkspaceIndex;
  /** With the spans of the rendered output. */
  readonly report: Report;
  readonly mapper: SourceMapper;
  /** With the spans of the workspace, and with the problems of rendering. */
  readonly mapped: Report;
}

export const variablesFor = (base: ResolvedSettings, { environment }: EnvironmentPlan): Map<string, string> =>
  new Map([...base.variables, ...Object.entries(environment.variables ?? {})]);

/** The settings with what an environment says of itself. The environment's release yields to `chosen`. */
export function settingsFor(base: ResolvedSettings, plan: EnvironmentPlan, isReleaseForced: boolean): ResolvedSettings {
  const { namespace, strimzi } = plan.environment;
  const own = plan.declaredIn === 'files' || isReleaseForced ? undefined : releaseNamed(strimzi ?? '');
  return {
    ...base,
    release: own ?? base.release,
    install: plan.install,
    namespace: namespace ?? base.namespace,
    variables: variablesFor(base, plan),
    findings: [],
  };
}

const only = memoize((file: SourceFile, docs: readonly number[]) => withOnlyDocuments(file, docs));

/** The operator and the sidecar configs serve a whole Kubernetes cluster, so an environment without its own takes the plain ones. */
export function contextFor(
  own: readonly SourceFile[],
  plain: WorkspaceIndex,
  install: OperatorInstall | undefined,
): SourceFile[] {
  const holds = (text: string): boolean => own.some((file) => file.text.includes(text));
  const operators = plain.operators
    .map(({ resource }) => resource.doc)
    .filter(({ file }) => !install || install.span.file === file);
  const configs = holds(`${plain.settings.annotationNamespace}/request`) ? findConfigs(plain).configs : [];
  const docs = [
    ...(operators.length > 0 && !holds('strimzi/operator') ? operators : []),
    ...configs.map(({ root }) => root.doc),
  ];
  return [...new Set(docs.map(({ file }) => file))].flatMap((path) => {
    const file = plain.files.get(path);
    return file
      ? only(
          file,
          docs.filter((doc) => doc.file === path).map(({ doc }) => doc),
        )
      : [];
  });
}

export function ownFiles({ plain }: Rendering, output: RenderedOutput, files: Files): SourceFile[] {
  return [...output.files, ...plain.flatMap((path) => files.get(path) ?? [])];
}

export const byPath = (files: readonly SourceFile[]): Files =>
  new Map(files.toSorted((a, b) => byCodeUnit(a.path, b.path)).map((file) => [file.path, file]));

export interface Surroundings {
  readonly name: string;
  readonly files: Files;
  readonly layout: Layout;
  readonly memo: Memo;
  readonly lowering: Lowering;
}

export function runEnvironment(
  inputs: EnvironmentInputs,
  { name, files, layout, memo, lowering }: Surroundings,
): EnvironmentRun {
  const { rendering, output, settings, context } = inputs;
  return memo.run(() => {
    const failures = rendering.findings.filter(({ severity }) => severity === 'error');
    const index = new WorkspaceIndex({
      settings,
      files: byPath([...context, ...ownFiles(rendering, output, files)]),
      missing: failures.map(
        ({ span }) => (span && /(?:^|\/)templates\/[^_]/.test(span.file) && files.get(span.file)?.text) || null,
      ),
    });
    const report = buildReport(index, [], (fix) => lowering.fixes(fix));
    const mapper = new SourceMapper(name, files, output, [settings.install?.span]);
    const borrowed = new Set(context.map(({ path }) => path));
    const isOwn = ({ file }: { file: string | null }): boolean => !borrowed.has(file ?? '');
    const ofRendering = collectProblems(rendering.findings, files, layout).map(
      (one): Problem => ({ ...one, environment: name }),
    );
    // What a borrowed operator's gates do to this cluster is this environment's problem.
    const ofRules = report.problems
      .filter((one) => isOwn(one) || one.area === 'kraft')
      .flatMap((one) => mapper.problem(one) ?? []);
    const mapped: Report = {
      ...report,
      ...mapSections((section) => mapper.map(itemsOf(report, section).filter(isOwn))),
      problems: [...ofRendering, ...ofRules],
      detail: {
        ...mapper.map({ ...report.detail, layout: {}, deployed: null }),
        deployed: deployedFrom(
          files,
          renderedResources(
            index.resources.filter(({ doc }) => isOwn(doc)),
            name,
            files,
            output,
          ),
          [],
          rendering.findings.flatMap((finding) => {
            const { absent, span } = finding;
            return absent && span
              ? { ...absent, environment: name, file: span.file, line: positionAt(finding, files)?.line ?? 1 }
              : [];
          }),
        ),
      },
    };
    return { ...inputs, index, report, mapper, mapped };
  });
}
