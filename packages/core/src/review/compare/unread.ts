/** Changes to files that were not understood. Their effect is unknown, so a review must never pass over them. */
import { byCodeUnit, groupBy } from '../../base/collections.ts';
import { code } from '../../base/words.ts';
import { UNREAD_REASONS, type UnreadPart } from '../../model/unread.ts';
import type { Report } from '../../report/types.ts';
import { isMarkdownFile } from '../../source/file-types.ts';
import type { Change, ChangeKind } from '../types.ts';
import { pairHomes } from './namesakes.ts';
import { pairBy } from './pair.ts';

/** A page that holds no YAML deploys nothing. */
const isProse = ({ file, reason, line }: UnreadPart): boolean =>
  reason === 'not-yaml' && line === null && isMarkdownFile(file);

const partsByFile = ({ detail }: Report): Map<string, UnreadPart[]> =>
  groupBy(
    [...(detail?.unread ?? []), ...(detail?.unusedSupport ?? [])].filter((part) => !isProse(part)),
    ({ file }) => file,
  );

/**
 * Gives the present path of each earlier file. What a patch or a values file does depends on its path, so a move
 * counts as a change, unless the two sides have no path in common, as two checkouts or two single files have not.
 */
function pathsNow(before: Report, after: Report): Map<string, string> {
  const [old, fresh] = [Object.keys(before.detail?.layout ?? {}), Object.keys(after.detail?.layout ?? {})];
  const present = new Set(fresh);
  if (old.some((file) => present.has(file))) return new Map();
  return new Map(pairHomes(old, fresh, (file) => ({ environment: null, file, ordinal: 0 })).both);
}

function toChange({ file, line, reason }: UnreadPart, kind: ChangeKind, since = 'it is'): Change {
  const what = line === null || line === 1 ? code(file) : `The document at ${code(`${file}:${line}`)}`;
  const verb = { added: 'appears', removed: 'is removed', changed: 'changes' }[kind];
  return {
    area: 'yaml',
    environment: null,
    kind,
    disruptive: false,
    summary: `${what} ${verb}, and the effect is unknown, since ${since} ${UNREAD_REASONS[reason]}.`,
    unread: { file, line, reason },
    detail: { subject: '', marks: [] },
  };
}

/** One change for each file whose unread parts differ. A file that was, or now is, understood has changed too. */
export function compareUnread(before: Report, after: Report): Change[] {
  const [old, fresh] = [partsByFile(before), partsByFile(after)];
  if (old.size + fresh.size === 0) return [];
  const renamed = pathsNow(before, after);
  const pathNow = (file: string): string => renamed.get(file) ?? file;
  const earlier = new Map([...old].map(([file, parts]) => [pathNow(file), parts]));
  const existed = new Set([...Object.keys(before.detail?.layout ?? {}).map(pathNow), ...earlier.keys()]);
  return [...new Set([...earlier.keys(), ...fresh.keys()])].sort(byCodeUnit).flatMap((file) => {
    const { removed, added } = pairBy(earlier.get(file) ?? [], fresh.get(file) ?? [], ({ digest }) => digest);
    if (added[0]) return toChange(added[0], existed.has(file) ? 'changed' : 'added');
    if (!removed[0]) return [];
    const remains = fresh.has(file) || Object.hasOwn(after.detail?.layout ?? {}, file);
    const gone = { ...removed[0], file, line: null };
    return remains ? toChange(gone, 'changed', 'its earlier text was') : toChange(gone, 'removed', 'it was');
  });
}
