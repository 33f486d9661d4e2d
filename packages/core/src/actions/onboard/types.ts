import type { Generated, Refusal, Rewrite } from '../../model/output.ts';
import type { Problem } from '../../model/problem.ts';

export type ApplicationRole = 'producer' | 'transactional-producer' | 'consumer';

/** Whatever is left out or empty gets a default, but for the two names. */
export interface OnboardingForm {
  /** The KafkaUser's name. */
  readonly application: string;
  readonly role: ApplicationRole;
  /** Its name in Kafka. */
  readonly topic: string;
  readonly listener?: string | undefined;
  readonly partitions?: string | undefined;
  readonly replicas?: string | undefined;
  readonly group?: string | undefined;
  /** With a `*` at its end, all that start so. */
  readonly transactionalId?: string | undefined;
}

export type FormErrors = Partial<Record<keyof OnboardingForm, string>>;

export interface ClientSettings {
  java: Generated;
  librdkafka: Generated;
}

export interface Onboarding {
  /** It has no edits where the files already give the application all that it needs. */
  rewrite: Rewrite | Refusal;
  /** For the fields that are filled in wrongly. */
  errors: FormErrors;
  /** What the form's empty fields stand for. An empty count is left to the broker. */
  defaults: { listener: string; partitions: string; replicas: string; group: string; transactionalId: string };
  /** What the files hold already, and is extended. */
  existing: { user: boolean; topic: boolean };
  /** Null where the rewrite is refused. */
  clients: ClientSettings | null;
  /** Those that the rewrite would bring. */
  problems: Problem[];
}
