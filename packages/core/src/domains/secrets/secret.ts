import { LIMITS } from '../../base/limits.ts';
import { memoize } from '../../base/memo.ts';
import { clipName } from '../../base/names.ts';
import { code, listOf } from '../../base/words.ts';
import { refOf } from '../../model/item.ts';
import type { Finding } from '../../model/problem.ts';
import { buildSubject } from '../../model/subject.ts';
import type { DocumentRef } from '../../source/span.ts';
import { checkUser } from './check-user.ts';
import { isKubernetesKey, isStrimziKey } from './keys.ts';
import type { PatternTrouble } from './pattern.ts';
import { FATES, type Filter, labelRows } from './rows.ts';
import type { LabelFate, LabelRow, LabelView, SecretDetail, UserSecret } from './types.ts';
import { LONGEST_TLS_NAME, type User } from './user.ts';

/** All that an operator contributes to its users' Secrets. It holds no span, so it outlives most edits to a Kafka. */
export interface OperatorConfig {
  readonly pattern: string | null;
  /** Why the pattern gives no result. `unknown`: the files do not hold its text. */
  readonly trouble: PatternTrouble['kind'] | 'unknown' | null;
  readonly filter: Filter;
  readonly prefix: string;
  readonly runs: boolean;
  readonly inputs: readonly DocumentRef[];
}

export const NO_OPERATOR: OperatorConfig = {
  pattern: null,
  trouble: null,
  filter: null,
  prefix: '',
  runs: false,
  inputs: [],
};

const TROUBLES = {
  invalid: 'The pattern is not a Java regular expression, so the User Operator fails.',
  unsupported: 'The pattern uses a form that Slipway does not evaluate.',
  limit: 'The pattern takes more work than Slipway allows.',
  unknown: 'The files do not hold the text of the pattern.',
};

function withoutSecret({ authentication, getsSecret }: User): SecretDetail['outcome'] {
  const { span, text } = authentication;
  if (getsSecret === undefined) return { state: 'unknown', reason: 'Its authentication type is a placeholder.', span };
  const has = text === undefined ? 'no authentication' : `the authentication type ${code(text)}`;
  return { state: 'none', reason: `It has ${has}. Only \`tls\` and \`scram-sha-512\` users get a Secret.`, span };
}

function outcomeOf(
  user: User,
  { trouble }: OperatorConfig,
  rows: readonly LabelRow[],
  view: LabelView,
): SecretDetail['outcome'] {
  if (!user.getsSecret) return withoutSecret(user);
  if (user.nameTooLong) {
    const reason = `A \`tls\` user's name may have at most ${LONGEST_TLS_NAME} characters.`;
    return { state: 'refused', reason, span: user.name.span };
  }
  const label = rows.find((row) => row[view].state === 'refused');
  const annotation = user.annotations.fields.find((field) => isStrimziKey(field.name));
  const [key, span] = label ? [label.key, label.why.span] : [annotation?.name, annotation?.fullSpan ?? null];
  if (key !== undefined)
    return {
      state: 'refused',
      reason: `The key ${code(key)} is reserved for Strimzi, so the User Operator refuses the user.`,
      span,
    };
  if (trouble) return { state: trouble === 'invalid' ? 'refused' : 'unknown', reason: TROUBLES[trouble], span: null };
  const open = rows.find((row) => row[view].state === 'unknown');
  if (open) {
    const reason = `The pattern cannot be tried on ${code(open.key)}, which is not a finished label key.`;
    return { state: 'unknown', reason, span: open.why.span };
  }
  const reason = `A ${code(user.authentication.text ?? '')} user gets a Secret for its credentials.`;
  return { state: 'made', reason, span: user.authentication.span };
}

function explain(rows: readonly LabelRow[]): string[] {
  const keysWhere = (test: (row: LabelRow) => boolean): string => listOf(rows.filter(test).map(({ key }) => code(key)));
  const survivors = keysWhere(({ released }) => released === FATES.survivor);
  const builtIn = keysWhere(({ designed, released }) => released === FATES.builtInMatch && designed.state === 'kept');
  const reserved = keysWhere(({ designed, released }) => designed === FATES.reserved && released === FATES.match);
  return [
    survivors &&
      `Released operators keep ${survivors}. They filter only the KafkaUser's labels, and add their own and the template's afterwards. The design filters last.`,
    builtIn &&
      `Released operators drop ${builtIn}. With no pattern set they use a built-in one, where the design removes nothing.`,
    reserved &&
      `Released operators drop ${reserved} before they look for reserved keys. The design filters last, so it refuses the user.`,
  ].filter((sentence) => sentence !== '');
}

function pruningOf({ annotations, pruningStopped: stopped }: User): SecretDetail['pruning'] {
  const reason = `The Secret template ${stopped ? 'sets' : 'does not set both'} \`Prune=false\` and \`IgnoreExtraneous\`.`;
  return { stopped, reason, span: annotations.exists ? annotations.fullSpan : null };
}

/** Without a Secret only the reserved keys matter, and only they have been charged to the budget. */
const reservedOnly = (filter: Filter): Filter => filter && ((key) => (isStrimziKey(key) ? filter(key) : undefined));

/** One user's Secret, and what is wrong with the user. */
export function buildSecret(user: User, config: OperatorConfig): { secret: UserSecret; findings: Finding[] } {
  const { doc, name, namespace } = user.resource;
  const rows = labelRows(user, user.getsSecret ? config.filter : reservedOnly(config.filter));
  const outcomes = {
    designed: outcomeOf(user, config, rows, 'designed'),
    released: outcomeOf(user, config, rows, 'released'),
  };
  const labelsAs = (view: LabelView): Record<string, string> | null =>
    outcomes[view].state === 'made'
      ? Object.fromEntries(rows.filter((row) => row[view].state === 'kept').map(({ key, value }) => [key, value]))
      : null;
  const shown = (row: LabelRow, view: LabelView): LabelFate =>
    outcomes[view].state === 'refused' && row[view].state !== 'refused' ? FATES.absent : row[view];
  const refused = outcomes.designed.state === 'refused' || outcomes.released.state === 'refused';
  const labels = refused
    ? rows.map((row) => ({ ...row, designed: shown(row, 'designed'), released: shown(row, 'released') }))
    : rows;
  const annotations = user.annotations.fields.filter((field) => !isKubernetesKey(field.name));
  const secret = {
    environment: null,
    file: doc.file,
    user: name,
    namespace,
    name: user.getsSecret ? clipName(config.prefix) + name : null,
    pattern:
      config.pattern && config.pattern.length > LIMITS.patternCharacters ? clipName(config.pattern) : config.pattern,
    designedLabels: labelsAs('designed'),
    releasedLabels: labelsAs('released'),
    detail: {
      subject: buildSubject('secret', namespace, name),
      span: user.name.span,
      inputs: [refOf(doc), ...config.inputs],
      outcome: outcomes.released,
      blockedBy: null,
      isServed: config.runs,
      labels: user.getsSecret ? labels : [],
      differences: outcomes.released.state === 'made' ? explain(rows) : [],
      annotations: Object.fromEntries(annotations.map((field) => [field.name, field.text ?? ''])),
      pruning: pruningOf(user),
    },
  };
  return { secret, findings: checkUser(user, rows) };
}

export const cachedSecret = memoize(buildSecret);
