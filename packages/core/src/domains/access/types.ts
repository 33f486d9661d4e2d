import type { ItemDetail } from '../../model/item.ts';
import type { Span, Why } from '../../source/span.ts';
import type { AclOperation, ResourceType } from './operations.ts';

/** One for each KafkaUser. */
export interface KafkaUser {
  file: string;
  /** Null for plain files. */
  environment: string | null;
  namespace: string;
  name: string;
  /** The name by which Kafka knows it, without `User:`. Null while its type of authentication cannot be read. */
  principal: string | null;
  detail: UserDetail;
}

/** Its spans all lie in the KafkaUser, so an edit to the Kafka leaves thousands of items as they are. */
export interface UserDetail extends ItemDetail {
  /** Its Kafka, as `Report.clusters` names it. Null where the files do not show one. */
  readonly cluster: { readonly file: string; readonly namespace: string; readonly name: string } | null;
  /** Its `strimzi.io/cluster` label. */
  readonly clusterLabel: string | null;
  /** As written. Null where it has none. */
  readonly authentication: string | null;
  readonly acls: readonly Acl[];
  /** Why it may not be in Kafka as written. `refused`: it is not. `unknown`: the files do not tell. */
  readonly obstacle: (Why & { readonly state: 'refused' | 'unknown' }) | null;
}

/** The names that an ACL is about. The literal `*` stands for all. */
export interface NamePattern {
  readonly name: string;
  readonly prefix: boolean;
}

/** One item of `acls`, with its defaults filled in. */
export interface Acl extends NamePattern {
  readonly resource: ResourceType;
  readonly operations: readonly AclOperation[];
  readonly deny: boolean;
  readonly host: string;
  /** A part of it is a placeholder, so it may cover more than it seems to. */
  readonly unfilled: boolean;
  /** The whole item. */
  readonly span: Span;
}

/** Whether an operation is allowed. `some-hosts`: that depends on the client's address. */
export interface Verdict extends Why {
  readonly state: 'allowed' | 'some-hosts' | 'denied' | 'unknown';
  readonly cause:
    | 'allow'
    | 'deny'
    | 'no-acl'
    | 'super-user'
    | 'allow-everyone'
    | 'no-authorizer'
    | 'other-authorizer'
    | 'obstacle'
    | 'placeholder';
}
