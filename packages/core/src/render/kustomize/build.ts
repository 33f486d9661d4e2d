/** What one run of the renderer shares: its files, its problems and its budget. */
import { formatCount, LIMITS } from '../../base/limits.ts';
import { nearest } from '../../base/nearest.ts';
import { baseName, folderOf, isUnder, joinPath } from '../../base/paths.ts';
import { code } from '../../base/words.ts';
import { limitReached } from '../../model/limit-rules.ts';
import type { Finding } from '../../model/problem.ts';
import type { FindingOptions } from '../../model/rule.ts';
import type { Field } from '../../source/field.ts';
import type { SourceFile } from '../../source/file.ts';
import type { Span } from '../../source/span.ts';
import type { FileTree } from '../file-tree.ts';
import { renderDeclined, renderFailed } from '../rules.ts';
import type { Renderers } from '../types.ts';

export type Where = Field | Span | null;

/** Ends one step of a build. The next step goes on from what was there before. */
export class Stop extends Error {
  readonly finding: Finding;

  constructor(finding: Finding) {
    super(finding.message);
    this.finding = finding;
  }
}

export function refuse(where: Where, message: string, options?: FindingOptions): never {
  throw new Stop(renderFailed.at(where, message, options));
}

export function decline(where: Where, message: string): never {
  throw new Stop(renderDeclined.at(where, message));
}

export function pastLimit(where: Where, most: number, what: string): never {
  const message = `This goes past the limit of ${formatCount(most)} ${what}, so the kustomization is not rendered in full. Make it smaller, or open the output of \`kustomize build\`.`;
  throw new Stop(limitReached.at(where, message));
}

export class Build {
  readonly tree: FileTree;
  readonly helm: Renderers['helm'];
  /** Some resources were left out, so what finds no match may well have one in the real build. */
  incomplete = false;
  private kustomizations = 0;
  private readonly found = new Map<string, Finding>();
  private steps = 0;

  constructor(tree: FileTree, helm: Renderers['helm']) {
    this.tree = tree;
    this.helm = helm;
  }

  get findings(): Finding[] {
    return [...this.found.values()];
  }

  /** Past a limit on the whole build. Later steps are skipped, so no resource is as kustomize would leave it. */
  get isExhausted(): boolean {
    return this.steps > LIMITS.kustomizeSteps || this.kustomizations > LIMITS.kustomizations;
  }

  countKustomization(where: Where): void {
    if (++this.kustomizations <= LIMITS.kustomizations) return;
    this.incomplete = true;
    pastLimit(where, LIMITS.kustomizations, 'kustomizations');
  }

  /** A base that is used twice, or a patch that fails on many resources, is reported once. */
  report(finding: Finding): void {
    const { span, message } = finding;
    const isPlaced = span && finding.code !== limitReached.code;
    const key = isPlaced ? `${finding.code} ${span.file} ${span.doc} ${span.start}` : message;
    if (!this.found.has(key)) this.found.set(key, finding);
  }

  reportUnmatched(finding: Finding): void {
    if (!this.incomplete) this.report(finding);
  }

  /** Runs a step. If it stops, its problem is reported and there is no result. */
  attempt<Result>(step: () => Result): Result | undefined {
    if (this.isExhausted) return undefined;
    try {
      return step();
    } catch (error) {
      if (!(error instanceof Stop)) throw error;
      this.report(error.finding);
      return undefined;
    }
  }

  /** Like `attempt`, for a step that brings resources. If it fails, the build is marked as incomplete. */
  attemptResources<Result>(step: () => Result): Result | undefined {
    const result = this.attempt(step);
    if (result === undefined) this.incomplete = true;
    return result;
  }

  spend(steps: number, where: Where): void {
    const before = this.steps;
    this.steps += steps;
    if (before > LIMITS.kustomizeSteps || this.steps <= LIMITS.kustomizeSteps) return;
    this.incomplete = true;
    pastLimit(where, LIMITS.kustomizeSteps, 'steps in one build');
  }
}

/** One kustomization's place in a build. */
export interface Layer {
  readonly build: Build;
  readonly folder: string;
}

export const isRemote = (path: string): boolean =>
  /^(?:git::|[a-z][\w+.-]*:\/\/|[\w.-]+@[\w.-]+[:/]|github\.com[:/])/i.test(path);

/** The workspace path of what a kustomization names. */
export function resolvePath({ folder }: Layer, where: Field, written: string): string {
  if (isRemote(written)) {
    decline(
      where,
      `${code(written)} is remote, and Slipway fetches nothing, so it is left out. Copy it into the repository to preview it.`,
    );
  }
  const path = joinPath(folder, written);
  if (written.startsWith('/') || isUnder(path, '..')) {
    decline(
      where,
      `${code(written)} lies outside the workspace, so it is left out. Open a folder that holds both, and use a relative path.`,
    );
  }
  return path;
}

export function refuseMissing({ build }: Layer, where: Field, written: string, path: string): never {
  const folder = folderOf(path);
  const beside = build.tree.pathsUnder(folder).filter((other) => folderOf(other) === folder);
  const meant = nearest(baseName(path), beside.map(baseName));
  const advice = meant ? `Did you mean ${code(meant)}?` : 'Add it, or correct the path.';
  refuse(where, `${code(written)} is not in the workspace, so kustomize stops. ${advice}`);
}

/** A file that a kustomization names. kustomize reads files only in and below the kustomization's own folder. */
export function loadFile(layer: Layer, where: Field, written = where.text ?? ''): SourceFile {
  const path = resolvePath(layer, where, written);
  const file = layer.build.tree.file(path) ?? refuseMissing(layer, where, written, path);
  if (!isUnder(path, layer.folder)) {
    refuse(
      where,
      `${code(written)} is outside this kustomization's folder, so kustomize refuses to read it. Move the file here, or give its folder a kustomization and list that folder.`,
    );
  }
  layer.build.spend(1 + file.text.length / 1000, where);
  return file;
}
