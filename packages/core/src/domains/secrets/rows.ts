/** What becomes of each label, as designed and as released. */
import { byCodeUnit } from '../../base/collections.ts';
import type { Field } from '../../source/field.ts';
import type { Span } from '../../source/span.ts';
import {
  builtInDrops,
  isKubernetesKey,
  isReservedOnUser,
  isStrimziKey,
  OPERATOR_KEYS,
  OPERATOR_LABELS,
  type OperatorLabel,
} from './keys.ts';
import type { LabelFate, LabelRow } from './types.ts';
import type { User } from './user.ts';

/** Whether the configured pattern matches a key, or undefined if that is not known. Null where none is set. */
export type Filter = ((key: string) => boolean | undefined) | null;

const fate = (state: LabelFate['state'], reason: string, byPattern = false): LabelFate => ({
  state,
  reason,
  byPattern,
});

export const FATES = {
  noPattern: fate('kept', 'With no pattern set, nothing is removed.'),
  noMatch: fate('kept', 'The pattern does not match the whole key.', true),
  match: fate('removed', 'The pattern matches this key.', true),
  builtInMatch: fate('removed', 'The built-in pattern matches this key.'),
  builtInMiss: fate('kept', 'The built-in pattern does not match this key.'),
  unfiltered: fate('kept', 'It is added after the filter has run.'),
  survivor: fate('kept', 'It matches, but is added after the filter.', true),
  unknown: fate('unknown', 'What the pattern makes of this key is not known.', true),
  byOperator: fate('replaced', 'The operator sets its own value.'),
  byTemplate: fate('replaced', 'The Secret template sets another value.'),
  ignored: fate('ignored', 'A template may not set keys of this domain.'),
  reserved: fate('refused', 'This domain is reserved for Strimzi.'),
  absent: fate('absent', 'The operator refuses this user, so it makes no Secret.'),
} as const;

type Fates = Pick<LabelRow, 'designed' | 'released'>;

const both = (same: LabelFate): Fates => ({ designed: same, released: same });

function filtered(key: string, filter: Filter): LabelFate {
  if (!filter) return FATES.noPattern;
  const matches = filter(key);
  return matches === undefined ? FATES.unknown : matches ? FATES.match : FATES.noMatch;
}

/** Released operators add these labels after they have filtered. */
function added(key: string, filter: Filter): Fates {
  const designed = filtered(key, filter);
  return { designed, released: designed === FATES.match ? FATES.survivor : FATES.unfiltered };
}

function inherited(key: string, filter: Filter, templateKeys: ReadonlySet<string>): Fates {
  const designed = filtered(key, filter);
  const released = filter ? designed : builtInDrops(key) ? FATES.builtInMatch : FATES.builtInMiss;
  if (isReservedOnUser(key)) {
    return { designed: FATES.reserved, released: released.state === 'kept' ? FATES.reserved : released };
  }
  if (OPERATOR_KEYS.includes(key)) return both(FATES.byOperator);
  return templateKeys.has(key) && !isKubernetesKey(key) ? both(FATES.byTemplate) : { designed, released };
}

function fromTemplate(key: string, filter: Filter): Fates {
  if (isStrimziKey(key)) return both(FATES.reserved);
  return isKubernetesKey(key) ? both(FATES.ignored) : added(key, filter);
}

const LONGEST_VALUE = 63;

function operatorRow({ key, value, reason }: OperatorLabel, user: User, filter: Filter, kind: Span): LabelRow {
  const { designed, released } = added(key, filter);
  if (typeof value === 'string')
    return { key, value, origin: 'operator', why: { reason, span: kind }, designed, released };
  const whole = value(user.resource.name);
  const fitted = user.name.unknown ? whole : whole.slice(0, LONGEST_VALUE).replace(/[-._]+$/, '');
  const cut = fitted === whole ? '' : ` It is cut to fit a label's ${LONGEST_VALUE} characters.`;
  const why = { reason: reason + cut, span: user.name.span };
  return { key, value: fitted, origin: 'operator', why, designed, released };
}

const writtenRow = (label: Field, origin: LabelRow['origin'], reason: string, fates: Fates): LabelRow => ({
  key: label.name,
  value: label.text ?? '',
  origin,
  why: { reason, span: label.fullSpan },
  designed: fates.designed,
  released: fates.released,
});

export function labelRows(user: User, filter: Filter): LabelRow[] {
  const templateKeys = new Set(user.templateLabels.map((label) => label.name));
  const kind = user.resource.root.get('kind').span;
  const rows = [
    ...user.labels.map((label) =>
      writtenRow(
        label,
        'inherited',
        "Copied from the KafkaUser's labels.",
        inherited(label.name, filter, templateKeys),
      ),
    ),
    ...OPERATOR_LABELS.map((label) => operatorRow(label, user, filter, kind)),
    ...user.templateLabels.map((label) =>
      writtenRow(label, 'template', 'Set in `spec.template.secret`.', fromTemplate(label.name, filter)),
    ),
  ];
  return rows.sort((a, b) => byCodeUnit(a.key, b.key));
}
