/** Building the pattern from a list of label keys. */

import { byCodeUnit } from '../../base/collections.ts';
import { quote } from '../../base/java-regex/index.ts';
import { code, listOf } from '../../base/words.ts';
import { withBuiltIn } from '../../domains/secrets/edits.ts';
import {
  BUILT_IN_BRANCHES,
  BUILT_IN_PATTERN,
  builtInDrops,
  INSTANCE_LABEL,
  OPERATOR_KEYS,
} from '../../domains/secrets/keys.ts';
import { keysOf } from '../../domains/secrets/served.ts';
import type { LabelChoices } from '../../domains/secrets/types.ts';
import { isExposed, type User } from '../../domains/secrets/user.ts';
import { type Refusal, type Rewrite, refuse } from '../../model/output.ts';
import type { Analysis } from '../../report/analysis.ts';
import { type AboutUser, type Located, locate, USER_IS_GONE } from './locate.ts';
import { protect, setPattern } from './rewrites.ts';

const usersOf = ({ served, user }: Located): readonly User[] => served?.users ?? [user];

const droppedByBuiltIn = (key: string): boolean => builtInDrops(key) && !OPERATOR_KEYS.includes(key);

function choicesOf(found: Located): LabelChoices {
  const users = usersOf(found).filter(({ getsSecret }) => getsSecret);
  const counts = new Map<string, number>();
  for (const user of users) for (const key of keysOf([user]).keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  const { added } = keysOf(users);
  const source = found.secret.pattern;
  const choices = [...counts.keys()].sort(byCodeUnit).map((key) => ({
    key,
    secrets: counts.get(key) ?? 0,
    ticked: found.evaluated?.pattern?.matches(key) === true,
    builtIn: droppedByBuiltIn(key),
    survives: added.has(key),
  }));
  const keepBuiltIn = source === null || source.includes(BUILT_IN_BRANCHES) || source.includes(BUILT_IN_PATTERN);
  return { choices, keepBuiltIn };
}

/** Every key on the Secrets of a user's operator. */
export function labelChoices(analysis: Analysis, about: AboutUser): LabelChoices | null {
  const found = locate(analysis, about);
  return found ? choicesOf(found) : null;
}

export interface Ticks extends AboutUser {
  readonly keys: readonly string[];
  /** Any pattern replaces the built-in one, so this writes its exclusions out. */
  readonly keepBuiltIn: boolean;
  /** Where a released operator would keep a tracking label anyway, also add the Argo CD annotations. */
  readonly stopPruning: boolean;
}

type Selection = Pick<Ticks, 'keys' | 'keepBuiltIn'>;

function exactPattern({ keys, keepBuiltIn }: Selection): string | null {
  const needed = [...new Set(keys)].filter((key) => !keepBuiltIn || !droppedByBuiltIn(key));
  const branches = needed.sort(byCodeUnit).map(quote).join('|');
  if (!keepBuiltIn) return branches;
  return branches ? withBuiltIn(branches) : null;
}

/**
 * A pattern written by hand may match keys that no user has yet, so new ticks are added to it. It is replaced only
 * where that cannot be avoided: when something that it matches is unticked, or it cannot be run.
 */
function patternFor(found: Located, wanted: Selection): { pattern: string | null; replaced?: string } | undefined {
  const { choices, keepBuiltIn } = choicesOf(found);
  const present = { keys: choices.filter(({ ticked }) => ticked).map(({ key }) => key), keepBuiltIn };
  const [was, now] = [new Set(present.keys), new Set(wanted.keys)];
  const added = [...now].filter((key) => !was.has(key));
  const narrows = present.keys.some((key) => !now.has(key)) || (keepBuiltIn && !wanted.keepBuiltIn);
  const source = found.secret.pattern;
  const runs = found.evaluated?.pattern !== undefined;
  const untouched = added.length === 0 && !narrows && keepBuiltIn === wanted.keepBuiltIn;
  if (untouched) return runs ? { pattern: source } : undefined;
  if (source === null || source === exactPattern(present)) return { pattern: exactPattern(wanted) };
  if (narrows || !runs) return { pattern: exactPattern(wanted), replaced: source };
  // New branches go first, where no flag, comment or open quote of the present pattern can reach them.
  return {
    pattern: `${exactPattern({ keys: added, keepBuiltIn: wanted.keepBuiltIn && !keepBuiltIn }) ?? BUILT_IN_BRANCHES}|${source}`,
  };
}

const UNCHANGED = 'The files say this already. Tick or untick a label to change the pattern.';

/** Sets a pattern that matches the ticked keys, and none of the others. */
export function buildPattern(analysis: Analysis, ticks: Ticks): Rewrite | Refusal {
  const found = locate(analysis, ticks);
  if (!found) return USER_IS_GONE;
  const built = patternFor(found, ticks);
  if (!built) return refuse(UNCHANGED);
  const rewrite = setPattern(analysis, { item: ticks.item, pattern: built.pattern });
  if (!rewrite.ok) return rewrite;
  const users = usersOf(found);
  const { added } = keysOf(users);
  const survivors = ticks.keys.filter((key) => added.has(key));
  const notes = [...rewrite.notes];
  if (built.replaced) {
    notes.unshift(
      `${code(built.replaced)} is replaced by a list of keys, so labels that are added later no longer match.`,
    );
  }
  if (survivors.length > 0) {
    notes.push(
      `Released operators keep ${listOf(survivors.map(code))} all the same: they filter only the KafkaUser's labels.`,
    );
  }
  const exposed = ticks.item && ticks.stopPruning && survivors.includes(INSTANCE_LABEL) ? users.filter(isExposed) : [];
  const argo = exposed.length > 0 ? protect(analysis, exposed) : undefined;
  if (argo?.ok) return { ...rewrite, edits: [...rewrite.edits, ...argo.edits], notes: [...notes, ...argo.notes] };
  if (rewrite.edits.length === 0) return refuse(argo?.reason ?? UNCHANGED);
  return { ...rewrite, notes: argo ? [...notes, argo.reason] : notes };
}
