import { addTo } from '../base/collections.ts';
import { hashText } from '../base/hash.ts';
import { formatCount, LIMITS } from '../base/limits.ts';
import { Memo, memoize } from '../base/memo.ts';
import { nearest } from '../base/nearest.ts';
import { code } from '../base/words.ts';
import { limitReached } from '../model/limit-rules.ts';
import type { Finding } from '../model/problem.ts';
import type { Workspace } from '../model/workspace.ts';
import { planEnvironments } from '../render/environments/index.ts';
import { installsIn } from '../render/environments/installs.ts';
import type { EnvironmentPlan } from '../render/environments/types.ts';
import { Lowering } from '../render/lower/index.ts';
import { RenderedOutput } from '../render/output.ts';
import { type Rendering, renderEnvironment } from '../render/render.ts';
import { sourceOf } from '../render/trace.ts';
import type { Renderers } from '../render/types.ts';
import { applyEdits } from '../source/apply.ts';
import type { SourceFile } from '../source/file.ts';
import type { Layout } from '../source/span.ts';
import { layoutOf, WorkspaceIndex } from '../workspace/index.ts';
import { type Project, readProject } from '../workspace/project.ts';
import { readWorkspace, type Sources } from '../workspace/read.ts';
import { badSetting, type ResolvedSettings } from '../workspace/settings.ts';
import { buildReport } from './all-stages.ts';
import {
  byPath,
  contextFor,
  type EnvironmentRun,
  ownFiles,
  runEnvironment,
  settingsFor,
  variablesFor,
} from './environment-run.ts';
import type { Report } from './types.ts';

/** What is kept of one environment from run to run. Each has its own memo, since they differ in their settings. */
interface EnvironmentState {
  readonly memo: Memo;
  readonly request: string;
  readonly rendering: Rendering;
  readonly settings: ResolvedSettings;
  readonly output: RenderedOutput;
  /** Its last result, and which other environments shared its files then. */
  last?: { readonly run: EnvironmentRun; readonly sharing: string };
}

export interface RunOptions {
  readonly renderers: Renderers;
  readonly memo: Memo;
  readonly isTrial?: boolean;
  /** The release in the settings is being tried, so it beats that of an environment. */
  readonly isReleaseForced?: boolean;
  readonly faults?: readonly Finding[];
}

const installKey = ({ install }: Pick<EnvironmentPlan, 'install'>): string =>
  install ? JSON.stringify([install.release.id, install.reason, install.span]) : '';

/** Settings keep their identity while their content does, since the rules' results hang on it. */
const settingsSlot = memoize(
  (_: object, _base: ResolvedSettings, _key: string): { settings?: ResolvedSettings } => ({}),
);

/** One reading of a workspace. Each environment is rendered and analysed when it is first asked for. */
export class WorkspaceRun {
  readonly workspace: Workspace;
  readonly options: RunOptions;
  readonly project: Project;
  readonly sources: Sources;
  readonly layout: Layout;
  readonly plans: ReadonlyMap<string, EnvironmentPlan>;
  /** The one environment that the settings ask for. */
  readonly chosen: EnvironmentPlan | undefined;
  readonly findings: Finding[];
  readonly settings: ResolvedSettings;
  /** The environments that take each file. */
  readonly takers = new Map<string, string[]>();
  private readonly earlier: ReadonlyMap<string, EnvironmentState>;
  private readonly states = new Map<string, EnvironmentState>();
  private readonly runs = new Map<string, EnvironmentRun>();
  /** What environments have rendered, by their variables and then by path. Most documents of a base come out the same. */
  private readonly parsedOutput = new Map<string, Map<string, SourceFile>>();
  private readonly takersKeys = new Map<string, string>();
  private plainIndex?: WorkspaceIndex;
  private plainReport?: Report;

  /** It must be made within `options.memo`. */
  constructor(workspace: Workspace, options: RunOptions, previous?: WorkspaceRun) {
    this.workspace = workspace;
    this.options = options;
    this.project = readProject(workspace, previous?.project);
    this.sources = readWorkspace({ files: workspace.files, settings: this.project.settings }, previous?.sources);
    this.layout = layoutOf(this.sources.files);
    this.findings = [...(options.faults ?? []), ...this.project.findings];

    const { environments, install } = planEnvironments(this.sources.files, this.project.declared);
    if (environments.length > LIMITS.environments) {
      const message = `There are more than ${formatCount(LIMITS.environments)} environments, so the rest are not rendered. Open fewer folders.`;
      this.findings.push(limitReached.at(null, message, { about: 'environments' }));
    }
    this.plans = new Map(environments.slice(0, LIMITS.environments).map((plan) => [plan.environment.name, plan]));
    for (const [name, { files }] of this.plans) for (const file of files) addTo(this.takers, file, name);
    this.chosen = this.choose(workspace.settings?.environment);

    const slot = settingsSlot(options.memo.owner, this.sources.settings, installKey({ install }));
    slot.settings ??= { ...this.sources.settings, install };
    this.settings = slot.settings;
    const states = [...(previous?.earlier ?? []), ...(previous?.states ?? [])];
    this.earlier = new Map(states.filter(([name]) => this.plans.has(name)));
  }

  private choose(name: unknown): EnvironmentPlan | undefined {
    if (name === undefined || name === null || name === '') return undefined;
    const plan = typeof name === 'string' ? this.plans.get(name) : undefined;
    if (plan) return plan;
    const near = typeof name === 'string' ? nearest(name, this.plans.keys()) : undefined;
    const remedy = near ? `Did you mean ${code(near)}?` : 'Give the name of one that is declared or found.';
    const message = `No environment is named ${code(typeof name === 'string' ? name : typeof name)}, so all are analysed. ${remedy}`;
    this.findings.push(badSetting.at(null, message, { about: 'environment' }));
    return undefined;
  }

  /** A run on other files that reuses this one's work, and displaces none of it. */
  trial(workspace: Workspace, isReleaseForced = this.options.isReleaseForced): WorkspaceRun {
    const memo = this.options.memo.trial();
    const options = { renderers: this.options.renderers, memo, isTrial: true, isReleaseForced };
    return memo.run(() => new WorkspaceRun(workspace, options, this));
  }

  /** Of the files that no environment takes. */
  get index(): WorkspaceIndex {
    const { files } = this.sources;
    const plain = () =>
      this.takers.size === 0 ? files : byPath([...files.values()].filter(({ path }) => !this.takers.has(path)));
    this.plainIndex ??= this.options.memo.run(() => new WorkspaceIndex({ settings: this.settings, files: plain() }));
    return this.plainIndex;
  }

  get report(): Report {
    this.plainReport ??= this.options.memo.run(() => buildReport(this.index, this.findings));
    return this.plainReport;
  }

  /** The other environments that an edit of a file would change. */
  sharedWith(name: string, file: string): string[] {
    const inlineIn = (plan: EnvironmentPlan | undefined): number[] =>
      plan?.inline?.inlineValues?.flatMap(({ doc }) => (doc.file === file ? doc.doc : [])) ?? [];
    // The overlay that deploys a HelmRelease is no other party to the values in it.
    const own = inlineIn(this.plans.get(name));
    const readers =
      own.length === 0
        ? (this.takers.get(file) ?? [])
        : [...this.plans].flatMap(([other, plan]) => (inlineIn(plan).some((doc) => own.includes(doc)) ? other : []));
    return readers.filter((other) => other !== name && !this.plans.get(other)?.defaultsOnly);
  }

  private takersKey(file: string): string {
    const key = this.takersKeys.get(file) ?? hashText(this.takers.get(file)?.join() ?? '');
    this.takersKeys.set(file, key);
    return key;
  }

  state(plan: EnvironmentPlan): EnvironmentState {
    const { name } = plan.environment;
    const state = this.states.get(name) ?? this.options.memo.run(() => this.render(plan, this.earlier.get(name)));
    this.states.set(name, state);
    return state;
  }

  private requestOf({ environment, declaredIn, why, findings, inline }: EnvironmentPlan): string {
    const inlineKeys = inline && Object.values(inline).map((part) => Object.keys(part));
    return JSON.stringify([environment, declaredIn, why, findings, inlineKeys, Object.keys(this.options.renderers)]);
  }

  /** It would have to be rendered, and not just taken from the run before. */
  needsRendering(plan: EnvironmentPlan): boolean {
    const { name } = plan.environment;
    if (this.states.has(name)) return false;
    const earlier = this.earlier.get(name);
    return earlier?.request !== this.requestOf(plan) || !earlier.rendering.tree.agreesWith(this.sources.files);
  }

  /** An environment's last result, from before the files changed. */
  outdated(plan: EnvironmentPlan): EnvironmentRun | undefined {
    return this.earlier.get(plan.environment.name)?.last?.run;
  }

  private render(plan: EnvironmentPlan, earlier: EnvironmentState | undefined): EnvironmentState {
    const { renderers, isTrial, isReleaseForced = false } = this.options;
    const { files, settings: base } = this.sources;
    const memo = (isTrial ? earlier?.memo.trial() : earlier?.memo) ?? new Memo();
    const request = this.requestOf(plan);
    const isRendered = earlier?.request === request && earlier.rendering.tree.agreesWith(files);
    const rendering = isRendered ? earlier.rendering : renderEnvironment(files, plan, renderers);

    const variables = variablesFor(base, plan);
    const filling = JSON.stringify([...variables]);
    const previous = JSON.stringify([...(earlier?.settings.variables ?? [])]) === filling ? earlier?.output : undefined;
    const shared = this.parsedOutput.get(filling) ?? new Map();
    this.parsedOutput.set(filling, shared);
    const output = isRendered && previous ? previous : new RenderedOutput(rendering.files, variables, previous, shared);

    const [own] = memo.run(() => installsIn(output.files));
    const install = own ? { ...own, span: sourceOf(files, output, own.span) } : plan.install;
    const { namespace, strimzi } = plan.environment;
    const key = JSON.stringify([
      namespace,
      strimzi,
      [...variables],
      plan.declaredIn,
      isReleaseForced,
      installKey({ install }),
    ]);
    const slot = memo.run(() => settingsSlot(memo.owner, base, key));
    slot.settings ??= settingsFor(base, { ...plan, install }, isReleaseForced);
    const { settings } = slot;
    return { memo, request, rendering, settings, output, last: earlier?.last };
  }

  lowering(plan: EnvironmentPlan): Lowering {
    const { name } = plan.environment;
    return new Lowering({
      candidate: plan,
      output: this.state(plan).output,
      files: this.sources.files,
      layout: this.layout,
      memo: this.options.memo,
      sharedWith: (file) => this.sharedWith(name, file),
      renderAfter: (edits) => {
        const trial = this.trial({ ...this.workspace, files: applyEdits(this.workspace.files, edits) });
        const again = trial.plans.get(name);
        return again && trial.state(again).output;
      },
    });
  }

  run(plan: EnvironmentPlan): EnvironmentRun {
    const { name } = plan.environment;
    const known = this.runs.get(name);
    if (known) return known;
    const state = this.state(plan);
    const { rendering, output, settings, memo, last } = state;
    const { files } = this.sources;
    const context = memo.run(() => contextFor(ownFiles(rendering, output, files), this.index, settings.install));
    const sharing = JSON.stringify([...new Set([...plan.files].map((file) => this.takersKey(file)))]);
    const isCurrent =
      last?.sharing === sharing &&
      last.run.output === output &&
      last.run.settings === settings &&
      last.run.context.length === context.length &&
      last.run.context.every((file, at) => file === context[at]);
    const surroundings = () => ({ name, files, layout: this.layout, memo, lowering: this.lowering(plan) });
    const run = isCurrent ? last.run : runEnvironment({ rendering, output, settings, context }, surroundings());
    state.last = { run, sharing };
    this.runs.set(name, run);
    return run;
  }
}
