import type { ItemDetail } from '../../model/item.ts';
import type { Rewrite } from '../../model/output.ts';
import type { Problem } from '../../model/problem.ts';
import type { Why } from '../../source/span.ts';

/** One for each KafkaUser. */
export interface UserSecret {
  /** Null for plain files. */
  environment: string | null;
  file: string;
  user: string;
  namespace: string;
  /** Null: this user gets no Secret. */
  name: string | null;
  /** `STRIMZI_LABELS_EXCLUSION_PATTERN`, as configured. */
  pattern: string | null;
  /** The pattern filters every label. Null if not computable. */
  designedLabels: Record<string, string> | null;
  /** As released operators do it. */
  releasedLabels: Record<string, string> | null;
  detail: SecretDetail;
}

export type LabelView = 'designed' | 'released';

/** In the order that they are applied: the KafkaUser's own labels, the operator's, then the Secret template's. */
export type LabelOrigin = 'inherited' | 'operator' | 'template';

export interface LabelFate {
  /** `replaced`: a later origin sets the same key. `ignored`: the template may not set it. `absent`: no Secret is made. */
  readonly state: 'kept' | 'removed' | 'replaced' | 'ignored' | 'refused' | 'absent' | 'unknown';
  readonly reason: string;
  /** The configured pattern decided it, and not the label's own line. */
  readonly byPattern: boolean;
}

/** One label from one origin. A key that several origins set has a row for each. */
export interface LabelRow extends Readonly<Record<LabelView, LabelFate>> {
  readonly key: string;
  readonly value: string;
  readonly origin: LabelOrigin;
  readonly why: Why;
}

/**
 * Its spans all lie in the KafkaUser, so an edit elsewhere in the Kafka leaves thousands of items as they are.
 * `SecretContext` has the spans in the operator.
 */
export interface SecretDetail extends ItemDetail {
  /** What a released operator does. `none`: it needs no Secret. `unknown`: the files do not tell. */
  readonly outcome: Why & { readonly state: 'made' | 'none' | 'refused' | 'unknown' };
  /**
   * What keeps the Secret from being made, whatever its labels would be: an error in the user, or one that stops its
   * operator, which has no span here. Only the report's Secrets have it.
   */
  readonly blockedBy: (Why & { readonly by: 'user' | 'operator' }) | null;
  /** A User Operator in the files serves it. Otherwise its prefix and pattern are unknown, and taken to be unset. */
  readonly isServed: boolean;
  /** By key, then by origin. */
  readonly labels: readonly LabelRow[];
  /** Why the two label sets differ, a sentence or two for each cause. Empty where they agree. */
  readonly differences: readonly string[];
  /** The Secret's annotations, which all come from its template. */
  readonly annotations: Readonly<Record<string, string>>;
  /** Whether its annotations keep Argo CD from pruning it. */
  readonly pruning: Why & { readonly stopped: boolean };
}

/** What lies around one Secret: its operator, its pattern and its problems. */
export interface SecretContext {
  /** Null where no User Operator in the workspace serves the user. */
  readonly operator: string | null;
  readonly operatorWhy: Why;
  readonly patternWhy: Why;
  readonly nameWhy: Why;
  readonly problems: readonly Problem[];
}

/** A Secret under a pattern that is not in the files yet. */
export interface PatternTrial {
  readonly secret: UserSecret;
  /** Why the pattern gives no result. */
  readonly fault: string | null;
}

/** Stands in where the files have a User Operator and no KafkaUser. */
export interface SampleSecret {
  readonly secret: UserSecret;
  /** Adds the user to the files. */
  readonly rewrite: Rewrite;
}

/** A label key that can be ticked to build the pattern. */
export interface LabelChoice {
  readonly key: string;
  /** How many of the operator's Secrets have it. */
  readonly secrets: number;
  /** The present pattern matches it. */
  readonly ticked: boolean;
  /** Keeping the built-in exclusions drops it, ticked or not. */
  readonly builtIn: boolean;
  /** It is added after the filter, so a released operator keeps it, ticked or not. */
  readonly survives: boolean;
}

export interface LabelChoices {
  readonly choices: readonly LabelChoice[];
  /** The built-in exclusions are in effect now. */
  readonly keepBuiltIn: boolean;
}
