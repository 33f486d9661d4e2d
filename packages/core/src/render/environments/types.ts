import type { Environment } from '../../model/environment.ts';
import type { Finding } from '../../model/problem.ts';
import type { Release } from '../../model/releases/table.ts';
import type { SourceFile } from '../../source/file.ts';
import type { Span, Why } from '../../source/span.ts';
import type { ChartRequest, KustomizeRequest } from '../types.ts';

export type Files = ReadonlyMap<string, SourceFile>;

/** An environment, and how it came to be one. */
export interface Candidate {
  readonly environment: Environment;
  readonly declaredIn: 'settings' | 'project-file' | 'files';
  readonly why: Why;
  /** What an Application or a HelmRelease lays over the files. */
  readonly inline?: Pick<ChartRequest, 'inlineValues'> & Pick<KustomizeRequest, 'overlay'>;
  /** The overlay that deploys its Application or HelmRelease, where several do. */
  readonly through?: string;
  /** A chart on its defaults, beside its values files. It may never be deployed like that. */
  readonly defaultsOnly?: true;
  readonly findings?: readonly Finding[];
}

/** A place where the files install Strimzi's operator. */
export interface OperatorInstall extends Why {
  readonly release: Release;
  readonly span: Span;
}

export interface EnvironmentPlan extends Candidate {
  /** The files that it takes, as far as that shows without rendering it. */
  readonly files: ReadonlySet<string>;
  readonly install: OperatorInstall | undefined;
}
