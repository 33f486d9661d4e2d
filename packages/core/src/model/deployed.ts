import type { Json } from '../source/tree.ts';

/** Shared by all reports for as long as the resource's text is. Each part is worked out when it is first read. */
export interface ResourceBody {
  /** As kubectl would read it, without what only the API server writes. Null for a kind that is not Strimzi's. */
  readonly content: Json;
  /** A hash of what `content` would be, whatever the kind. */
  readonly digest: string;
}

export interface SourceLine {
  readonly file: string;
  readonly line: number;
}

/** One object that the files deploy, as a review needs it. It survives JSON. */
export interface DeployedResource {
  readonly environment: string | null;
  readonly file: string;
  readonly kind: string;
  readonly group: string;
  readonly namespace: string;
  readonly name: string;
  readonly body: ResourceBody;
  /**
   * Where each value of `content` is written, parents first. Entries are parted by line breaks, and each is a line
   * number, followed by a space and a path where it lies in another file. With no `content`, there is one for each file.
   */
  readonly lines: string;
  /** Where credentials were blanked for an export: the digest of the resource that still had them. */
  readonly withheld?: string;
}

/** An environment that the real tool would refuse, or that Slipway declines to render, so resources may be missing. */
export interface Unrendered {
  readonly environment: string;
  /** What went wrong. Where that is as before, so is what is missing. */
  readonly faults: string;
  /** The files that it reads. */
  readonly files: readonly string[];
}

/** A chart that an environment deploys, and that is not among the files. */
export interface AbsentChart extends SourceLine {
  readonly environment: string;
  readonly name: string;
  /** A hash of its version and its values. */
  readonly digest: string;
}

/** What a review compares beside the sections. Only the worker holds it. */
export interface Deployed {
  readonly resources: readonly DeployedResource[];
  readonly unrendered: readonly Unrendered[];
  readonly absent?: readonly AbsentChart[];
  /** A hash of each file. */
  readonly digests: Readonly<Record<string, string>>;
}

export const NOTHING_DEPLOYED: Deployed = { resources: [], unrendered: [], digests: {} };

export const isStrimziGroup = (group: string): boolean => /(?:^|\.)strimzi\.io$/.test(group);
