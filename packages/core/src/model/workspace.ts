import type { Environment } from './environment.ts';

export interface Settings {
  /** `auto` (the default), or a minor release such as `0.45`. */
  strimzi?: string;
  /** As `STRIMZI_FEATURE_GATES`, such as `+UseKRaft,+KafkaNodePools`. */
  featureGates?: string;
  /** For resources that name none. The default is `default`. */
  namespace?: string;
  /** The default is `cluster.local`. */
  dnsDomain?: string;
  /** Broker IDs, used only where the files declare no nodes. */
  previewNodeIds?: number[];
  /** The sidecar injector's. The default is `injector.tumblr.com`. */
  annotationNamespace?: string;
  /** Values for `${NAME}` and `{{ name }}` placeholders, by name. They fill the preview, never the files. */
  variables?: Record<string, string>;
  /** What `auto` takes where the files point to no release. The default is the newest; a share link records it. */
  defaultRelease?: string;
  /** Beside those that are found in the files. */
  environments?: Environment[];
  /** Analyses only the environment of this name. The default is all, and the files that none of them takes. */
  environment?: string;
}

export interface Workspace {
  /** Relative POSIX path to text. */
  files: Record<string, string>;
  settings?: Settings;
}

/** What the present files are compared with. It is part of the stored formats. */
export interface Baseline extends Workspace {
  /** Where it came from, such as a workspace's name. */
  label: string;
}

export const withOnlyFiles = <Side extends Workspace>(side: Side, paths: ReadonlySet<string>): Side => ({
  ...side,
  files: Object.fromEntries(Object.entries(side.files).filter(([path]) => paths.has(path))),
});
