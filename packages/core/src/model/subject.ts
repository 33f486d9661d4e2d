/**
 * A subject is the string that names an item of a report, or one row of it, such as `listener:kafka/main/external/3`.
 * Only this module builds or parses one. Stored notes hold subjects, so the form of an existing type never changes.
 *
 * A scope may come first, to tell items of one name apart: `@prod;` is an environment, and `~dev/kafka.yaml;` is the
 * file of one of several namesakes. A subject without a scope is called plain.
 */
import { code } from '../base/words.ts';

/** The parts of each type's name. To add a type, add it here and to `TYPES`. */
interface Names {
  cluster: [namespace: string, name: string];
  listener: [namespace: string, cluster: string, name: string];
  secret: [namespace: string, user: string];
  /** The resource's name, which need not be the topic's in Kafka. */
  topic: [namespace: string, name: string];
  user: [namespace: string, name: string];
  /** Lower-case `name:version`. */
  sidecar: [identity: string];
  pod: [kind: string, namespace: string, name: string];
  /** Any deployed object, as a review names it. */
  resource: [kind: string, namespace: string, name: string];
  problem: [fingerprint: string];
}

export type SubjectType = keyof Names;

interface TypeSpec<Name extends readonly string[]> {
  readonly parts: Name['length'];
  /** The type of the item that holds it. That item's name is the start of its own. */
  readonly owner?: SubjectType;
  readonly describe: (name: Name) => string;
  /** Only for types that have rows. A row comes after the name, and may hold slashes. */
  readonly rows?: { readonly label: (row: string) => string; readonly of: (name: Name) => string };
}

const path = (...parts: string[]): string => code(parts.join('/'));

export const BOOTSTRAP_ROW = 'bootstrap';

const TYPES: { readonly [Type in SubjectType]: TypeSpec<Names[Type]> } = {
  cluster: { parts: 2, describe: (name) => `Cluster ${path(...name)}` },
  listener: {
    parts: 3,
    owner: 'cluster',
    describe: ([namespace, cluster, name]) => `Listener ${code(name)} in ${path(namespace, cluster)}`,
    rows: {
      label: (row) => (row === BOOTSTRAP_ROW ? 'Bootstrap' : `Broker ${/^\d+$/.test(row) ? row : code(row)}`),
      of: ([namespace, cluster, name]) => `listener ${code(name)} in ${path(namespace, cluster)}`,
    },
  },
  secret: {
    parts: 2,
    describe: (name) => `Secret of user ${path(...name)}`,
    rows: { label: (key) => `Label ${code(key)}`, of: (name) => `user ${path(...name)}` },
  },
  topic: { parts: 2, describe: (name) => `Topic ${path(...name)}` },
  user: {
    parts: 2,
    describe: (name) => `User ${path(...name)}`,
    rows: { label: (topic) => `Topic ${code(topic)}`, of: (name) => `user ${path(...name)}` },
  },
  sidecar: { parts: 1, describe: ([identity]) => `Sidecar ${code(identity)}` },
  pod: { parts: 3, describe: (name) => `Workload ${path(...name)}` },
  resource: { parts: 3, describe: ([kind, ...name]) => `${/^\w+$/.test(kind) ? kind : code(kind)} ${path(...name)}` },
  problem: { parts: 1, describe: ([fingerprint]) => `Problem ${code(fingerprint.split(/[:/]/)[0] ?? '')}` },
};

const specOf = (type: string): TypeSpec<string[]> | undefined =>
  Object.hasOwn(TYPES, type) ? (TYPES[type as SubjectType] as unknown as TypeSpec<string[]>) : undefined;

/** What tells an item from others of its name. */
export interface Scope {
  readonly environment: string | null;
  readonly file: string | null;
  /** Counts namesakes within one file, from 0. */
  readonly ordinal: number;
}

export interface ParsedSubject extends Scope {
  /** A stored note may hold a type that this version does not know. */
  readonly type: string;
  readonly name: readonly string[];
  readonly row: string | null;
}

const SCOPE = /^(?:@([^;]*);)?(?:~([^;#]*)(?:#(\d+))?;)?/;
const encode = (text: string): string => text.replace(/[%;#]/g, encodeURIComponent);
const decode = (text: string | undefined): string | null => text?.replace(/%(?:25|3B|23)/g, decodeURIComponent) ?? null;

export const plainSubject = (subject: string): string => subject.replace(SCOPE, '');

export function scopeOf(subject: string): Scope {
  const [, environment, file, ordinal = 0] = SCOPE.exec(subject) ?? [];
  return { environment: decode(environment), file: decode(file), ordinal: Number(ordinal) };
}

/** A scope as text, as it stands at the start of a subject. `scopeOf` reads it back. */
export function formatScope({ environment, file, ordinal }: Scope): string {
  const namesake = file === null ? '' : `~${encode(file)}${ordinal > 0 ? `#${ordinal}` : ''};`;
  return environment === null ? namesake : `@${encode(environment)};${namesake}`;
}

/** The subject with some parts of its scope replaced. */
export const withScope = (subject: string, scope: Partial<Scope>): string =>
  formatScope({ ...scopeOf(subject), ...scope }) + plainSubject(subject);

/** Puts a subject into an environment, in place of any that it is in. */
export const inEnvironment = (subject: string, environment: string | null): string =>
  withScope(subject, { environment });

/** The subject as its environment's own engine knows it. */
export const withoutEnvironment = (subject: string): string => inEnvironment(subject, null);

export const buildSubject = <Type extends SubjectType>(type: Type, ...name: Names[Type]): string =>
  `${type}:${name.join('/')}`;

/** A broker or the bootstrap of a listener, or a label of a Secret. */
export const rowSubject = (parent: string, row: string | number): string => `${parent}/${row}`;

export function parseSubject(subject: string): ParsedSubject {
  const plain = plainSubject(subject);
  const colon = plain.indexOf(':');
  const type = plain.slice(0, Math.max(0, colon));
  const spec = specOf(type);
  const steps = plain.slice(colon + 1).split('/');
  const count = spec?.parts ?? 1;
  const [head, rest] = [steps.slice(0, count - 1), steps.slice(count - 1)];
  const hasRow = spec?.rows !== undefined && rest.length > 1;
  const name = rest.length === 0 ? head : [...head, ...(hasRow ? rest.slice(0, 1) : [rest.join('/')])];
  return { ...scopeOf(subject), type, name, row: hasRow ? rest.slice(1).join('/') : null };
}

export function formatSubject({ type, name, row, ...scope }: ParsedSubject): string {
  const whole = `${formatScope(scope)}${type}:${name.join('/')}`;
  return row === null ? whole : rowSubject(whole, row);
}

/** The listener of a broker, the cluster of a listener, or the Secret of a label. Null for an item of a report. */
export function parentOf(subject: string): string | null {
  const parsed = parseSubject(subject);
  if (parsed.row !== null) return formatSubject({ ...parsed, row: null });
  const owner = specOf(parsed.type)?.owner;
  return owner ? formatSubject({ ...parsed, type: owner, name: parsed.name.slice(0, TYPES[owner].parts) }) : null;
}

/** A subject and all that hold it, the item last. */
export function lineageOf(subject: string): string[] {
  const parent = parentOf(subject);
  return parent === null ? [subject] : [subject, ...lineageOf(parent)];
}

/** The item of the report that a subject is, or is a part of. */
export const itemSubjectOf = (subject: string): string => lineageOf(subject).at(-1) ?? subject;

/** Such as " (`prod`)", to follow a name. Empty where there is no scope. */
export function describeScope({ environment, file, ordinal }: Scope): string {
  const namesake = file === null ? [] : [`${code(file)}${ordinal > 0 ? `, number ${ordinal + 1}` : ''}`];
  const parts = [...(environment === null ? [] : [code(environment)]), ...namesake];
  return parts.length > 0 ? ` (${parts.join(', ')})` : '';
}

/** A row in a few words, such as "Broker 3". Null for a subject that is no row. */
export function describeRow(subject: string): string | null {
  const { type, row } = parseSubject(subject);
  return row === null ? null : (specOf(type)?.rows?.label(row) ?? null);
}

/** A subject in words, such as "Broker 3 of listener `external` in `kafka/main`". It need not exist any more. */
export function describeSubject(subject: string): string {
  const { type, name, row, ...scope } = parseSubject(subject);
  const spec = specOf(type);
  if (!spec || name.length < spec.parts) return code(plainSubject(subject)) + describeScope(scope);
  const words =
    row !== null && spec.rows ? `${spec.rows.label(row)} of ${spec.rows.of([...name])}` : spec.describe([...name]);
  return words + describeScope(scope);
}
