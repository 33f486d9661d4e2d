import type { Deployed } from '../model/deployed.ts';
import type { Environment } from '../model/environment.ts';
import type { Problem, Severity } from '../model/problem.ts';
import type { UnreadPart } from '../model/unread.ts';
import type { Candidate } from '../render/environments/types.ts';
import type { Layout, Span } from '../source/span.ts';
import type { Placeholder } from '../workspace/placeholders.ts';
import type { Sections } from './sections.ts';

/** Lists are in file-path order, by code unit, then in document order. */
export interface Report extends Sections {
  reportVersion: 1;
  /** False when a limit or an internal fault cut the analysis short. A problem then says so. */
  complete: boolean;
  problems: Problem[];
  /** Unstable: only the studio reads it. */
  detail: ReportDetail;
}

/** What was read, and by which release it was judged. */
export interface Coverage {
  /** The release that it is judged by as a whole, and why. A cluster has its own. */
  release: { id: string; reason: string; span: Span | null; assumed: boolean };
  /** How many resources of each kind had their fields checked, and how many did not. */
  checked: Record<string, number>;
  unchecked: Record<string, number>;
  /** Those of which only the API version, the names and the connections were checked. */
  partlyChecked: Record<string, number>;
}

export interface ReportDetail extends Coverage {
  layout: Layout;
  /** The first syntax error of each document that does not parse. */
  broken: Span[];
  /** The files and parts that were not understood, and why. No verdict covers them. */
  unread: UnreadPart[];
  /** Kustomizations, chart helpers and the like that no environment renders. Only a review names them. */
  unusedSupport: UnreadPart[];
  /** The environments that were analysed. */
  environments: EnvironmentSummary[];
  /** Those left for later, where the caller set a pace. Their results are missing, or are of earlier text. */
  pending: string[];
  /** Of the files that no environment takes. Set where there are environments. */
  plain?: Coverage;
  placeholders: Placeholder[];
  /** Empty in the studio's page: only its worker compares. */
  deployed: Deployed;
}

export interface EnvironmentSummary extends Pick<Candidate, 'declaredIn' | 'why' | 'defaultsOnly'>, Coverage {
  name: string;
  /** The shortest form that no other has, such as `prod`. */
  label: string;
  tool: 'kustomize' | 'helm' | 'plain';
  environment: Environment;
  /** Every file that it deploys or reads. */
  files: string[];
  /** It deploys something that a preview shows. */
  hasPreview: boolean;
  /** Its problems, including those that other environments have too. */
  counts: Record<Severity, number>;
  /** Where the real tool would first refuse it. */
  failure: Span | null;
}
