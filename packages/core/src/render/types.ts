import type { ChartEnvironment, KustomizeEnvironment } from '../model/environment.ts';
import type { Finding } from '../model/problem.ts';
import type { Field } from '../source/field.ts';
import type { Span, TraceStep } from '../source/span.ts';
import type { FileTree } from './file-tree.ts';

/** Where a piece of rendered text came from. */
export interface Origin {
  /** `literal`: a resource file or a template. `patch`: a patch or a field of a kustomization. `values`: Helm's values. */
  readonly how: TraceStep['how'];
  /** What to select in the workspace. Null where the environment itself decided, as with a release name or `set`. */
  readonly span: Span | null;
  /** What decided it, where the span does not show that: "the release name", "`namePrefix`". */
  readonly label?: string;
  /** The written value that this is an unchanged copy of, so that an edit can be made there. For a key, its value. */
  readonly field?: Field;
  /** The text is that of `span`, character for character, as between the actions of a template. */
  readonly verbatim?: true;
  /** What it replaced. */
  readonly overrode?: Origin;
  /** What a computed value was made from. */
  readonly inputs?: readonly Origin[];
}

/** The labels of the origins that Helm's `.Release` gives. */
export const RELEASE_NAME = 'the release name';
export const RELEASE_NAMESPACE = "the release's namespace";

/** A half-open range of a rendered file's text. */
export interface Segment {
  readonly start: number;
  readonly end: number;
  readonly origin: Origin;
}

export interface RenderedFile {
  /** The file of the workspace that it mainly comes from: its template, or the file that declares its resource. */
  readonly source: string;
  /** One or more YAML documents. A value that cannot be known stands in it as a `${name}` placeholder. */
  readonly text: string;
  /**
   * In order and without overlaps. Where YAML is written from data, each key, each scalar, each empty collection and
   * the dash of each list item has its own.
   */
  readonly segments: readonly Segment[];
}

export interface Rendered {
  readonly files: readonly RenderedFile[];
  /** Their spans and fixes are in the workspace. Where the real tool would refuse, one is an error in the area `render`. */
  readonly findings: readonly Finding[];
}

/** A chart, with values that stand inside another document, such as a HelmRelease. They apply after `values`. */
export interface ChartRequest extends ChartEnvironment {
  readonly inlineValues?: readonly Field[];
}

/** A kustomization, with the fields that a Flux Kustomization or an Argo CD Application lays over it. */
export interface KustomizeRequest extends KustomizeEnvironment {
  /** By their keys in a kustomization, such as `namespace` and `patches`. Paths in them start at its folder. */
  readonly overlay?: Readonly<Record<string, Field>>;
}

/** The renderers are large, so a caller brings only those that the files need. Neither throws. */
export interface Renderers {
  readonly helm?: (tree: FileTree, request: ChartRequest) => Rendered;
  readonly kustomize?: (tree: FileTree, request: KustomizeRequest, helm: Renderers['helm']) => Rendered;
  /** Comes with `kustomize`. */
  readonly findUnlistedFiles?: (tree: FileTree) => Finding[];
}
