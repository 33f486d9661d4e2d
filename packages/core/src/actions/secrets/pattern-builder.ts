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

/** Every key on the Secrets of a user's operator. */
export function labelChoices(analysis: Analysis, about: AboutUser): LabelChoices | null {
  const found = locate(analysis, about);
  if (!found) return null;
  const users = usersOf(found).filter(({ getsSecret }) => getsSecret);
  const counts = new Map<string, number>();
  for (const user of users) for (const key of keysOf([user]).keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  const { added } = keysOf(users);
  const source = found.secret.pattern;
  const choices = [...counts.keys()].sort(byCodeUnit).map((key) => ({
    key,
    secrets: counts.get(key) ?? 0,
    ticked: found.settled?.pattern?.matches(key) === true,
    builtIn: droppedByBuiltIn(key),
    survives: added.has(key),
  }));
  const keepBuiltIn = source === null || source.includes(BUILT_IN_BRANCHES) || source.includes(BUILT_IN_PATTERN);
  return { choices, keepBuiltIn };
}

export interface Ticks extends AboutUser {
  readonly keys: readonly string[];
  /** Any pattern replaces the built-in one, so this writes its exclusions out. */
  readonly keepBuiltIn: boolean;
  /** Where a released operator would keep a tracking label anyway, also add the Argo CD annotations. */
  readonly stopPruning: boolean;
}

function patternFor({ keys, keepBuiltIn }: Ticks): string | null {
  const needed = [...new Set(keys)].filter((key) => !keepBuiltIn || !droppedByBuiltIn(key));
  const branches = needed.sort(byCodeUnit).map(quote).join('|');
  if (!keepBuiltIn) return branches;
  return branches ? withBuiltIn(branches) : null;
}

/** Sets a pattern that matches exactly the ticked keys. */
export function buildPattern(analysis: Analysis, ticks: Ticks): Rewrite | Refusal {
  const found = locate(analysis, ticks);
  if (!found) return USER_IS_GONE;
  const rewrite = setPattern(analysis, { item: ticks.item, pattern: patternFor(ticks) });
  if (!rewrite.ok) return rewrite;
  const users = usersOf(found);
  const { added } = keysOf(users);
  const survivors = ticks.keys.filter((key) => added.has(key));
  const notes = [...rewrite.notes];
  if (survivors.length > 0) {
    notes.push(
      `Released operators keep ${listOf(survivors.map(code))} all the same: they filter only the KafkaUser's labels.`,
    );
  }
  const exposed = ticks.item && ticks.stopPruning && survivors.includes(INSTANCE_LABEL) ? users.filter(isExposed) : [];
  const argo = exposed.length > 0 ? protect(analysis, exposed) : undefined;
  if (argo?.ok) return { ...rewrite, edits: [...rewrite.edits, ...argo.edits], notes: [...notes, ...argo.notes] };
  if (rewrite.edits.length === 0)
    return refuse(argo?.reason ?? 'The files say this already. Tick or untick a label to change the pattern.');
  return { ...rewrite, notes: argo ? [...notes, argo.reason] : notes };
}
