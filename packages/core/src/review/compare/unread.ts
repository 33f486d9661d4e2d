/** Changes to files that were not understood. Their effect is unknown, so a review must never pass over them. */

import { byCodeUnit, groupBy } from '../../base/collections.ts';
import { valueAt } from '../../base/json.ts';
import { code } from '../../base/words.ts';
import { UNREAD_REASONS, type UnreadPart } from '../../model/unread.ts';
import type { Report } from '../../report/types.ts';
import { isMarkdownFile } from '../../source/file-types.ts';
import type { Change, ChangeKind } from '../types.ts';
import { change } from './change.ts';
import { namerFor } from './environments.ts';
import { pairHomes } from './namesakes.ts';
import { pairBy } from './pair.ts';

/** A page that holds no YAML deploys nothing. */
const isProse = ({ file, reason, line }: UnreadPart): boolean =>
  (reason === 'not-yaml' || reason === 'unused') && line === null && isMarkdownFile(file);

const partsByFile = ({ detail }: Report): Map<string, UnreadPart[]> =>
  groupBy(
    [...(detail?.unread ?? []), ...(detail?.unusedSupport ?? [])].filter(
      (part) => !isProse(part) && part.reason !== 'not-rendered',
    ),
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

function toChange({ file, line, reason }: Omit<UnreadPart, 'digest'>, kind: ChangeKind, since: string): Change {
  const what = line === null || line === 1 ? code(file) : `The document at ${code(`${file}:${line}`)}`;
  const verb = { added: 'appears', removed: 'is removed', changed: 'changes' }[kind];
  return {
    ...change('yaml', kind, 'unread', `${what} ${verb}, and the effect is unknown, since ${since}.`, []),
    source: { file, line: line ?? 1, side: kind === 'removed' ? 'before' : 'after' },
    unread: { file, line, reason },
  };
}

const because = (part: UnreadPart, subject: string): string => `${subject} ${UNREAD_REASONS[part.reason]}`;

const digestIn = ({ detail }: Report, file: string): unknown => valueAt(detail?.deployed?.digests, file);

/** Such a file may be read on one side only, and then what it deploys is compared. */
const isUntouched = (before: Report, after: Report, file: string): boolean =>
  digestIn(before, file) !== undefined && digestIn(before, file) === digestIn(after, file);

/** One change for each file whose unread parts differ. A file that was, or now is, understood has changed too. */
function compareParts(before: Report, after: Report): Change[] {
  const [old, fresh] = [partsByFile(before), partsByFile(after)];
  if (old.size + fresh.size === 0) return [];
  const renamed = pathsNow(before, after);
  const pathNow = (file: string): string => renamed.get(file) ?? file;
  const earlier = new Map([...old].map(([file, parts]) => [pathNow(file), parts]));
  const existed = new Set([...Object.keys(before.detail?.layout ?? {}).map(pathNow), ...earlier.keys()]);
  return [...new Set([...earlier.keys(), ...fresh.keys()])].sort(byCodeUnit).flatMap((file) => {
    if (isUntouched(before, after, file)) return [];
    const { removed, added } = pairBy(earlier.get(file) ?? [], fresh.get(file) ?? [], ({ digest }) => digest);
    if (added[0]) return toChange(added[0], existed.has(file) ? 'changed' : 'added', because(added[0], 'it is'));
    if (!removed[0]) return [];
    const remains = fresh.has(file) || Object.hasOwn(after.detail?.layout ?? {}, file);
    const gone = { ...removed[0], file, line: null };
    return remains
      ? toChange(gone, 'changed', because(gone, 'its earlier text was'))
      : toChange(gone, 'removed', because(gone, 'it was'));
  });
}

/** One change for each changed file that an environment reads, where that environment does not render. */
function compareUnrendered(before: Report, after: Report): Change[] {
  const failed = [before, after].flatMap(({ detail }) => detail?.deployed?.unrendered ?? []);
  if (failed.length === 0) return [];
  const renamed = pathsNow(before, after);
  const named = namerFor(before, after);
  const earlier = new Map([...renamed].map(([was, now]) => [now, was]));
  const readers = groupBy(
    failed.flatMap(({ environment, files }) => files.map((file) => ({ environment, file: renamed.get(file) ?? file }))),
    ({ file }) => file,
  );
  return [...readers].flatMap(([file, own]) => {
    const [was, now] = [digestIn(before, earlier.get(file) ?? file), digestIn(after, file)];
    if (was === now || isMarkdownFile(file)) return [];
    const environments = [...new Set(own.map(({ environment }) => environment))].sort();
    const kind = was === undefined ? 'added' : now === undefined ? 'removed' : 'changed';
    const since = `${named(environments)} could not be rendered in full`;
    const remedy = failed.find((one) => one.environment === environments[0])?.faults.split('\n')[0] ?? null;
    const environment = environments.length === 1 ? (environments[0] ?? null) : null;
    return {
      ...toChange({ file, line: null, reason: 'not-rendered' }, kind, since),
      remedy,
      environment,
      environments,
    };
  });
}

/** One change for each chart that is not among the files, and that comes, goes, or gets another version or other values. */
function compareAbsent(before: Report, after: Report): Change[] {
  const [old = [], fresh = []] = [before, after].map(({ detail }) => detail?.deployed?.absent);
  const paired = pairBy(
    old,
    fresh,
    ({ environment, name }) => `${environment} ${name}`,
    ({ name, digest }) => `${name} ${digest}`,
  );
  const differing = [
    ...paired.both.flatMap(([was, chart]) => (was.digest === chart.digest ? [] : { chart, kind: 'changed' as const })),
    ...paired.added.map((chart) => ({ chart, kind: 'added' as const })),
    ...paired.removed.map((chart) => ({ chart, kind: 'removed' as const })),
  ];
  const verbs = { added: 'appears', removed: 'is removed', changed: 'gets another version or other values' };
  return [...groupBy(differing, ({ chart, kind }) => `${kind} ${chart.file} ${chart.name}`).values()].flatMap(
    (group) => {
      if (!group[0]) return [];
      const {
        chart: { file, line, name },
        kind,
      } = group[0];
      const environments = [...new Set(group.map(({ chart }) => chart.environment))].sort();
      return {
        ...toChange({ file, line, reason: 'not-rendered' }, kind, ''),
        summary: `In ${namerFor(before, after)(environments)}: The dependency ${code(name)} of ${code(file)} ${verbs[kind]}, and the effect is unknown, since that chart is not among the files.`,
        remedy: 'Put the chart under `charts/` on both sides, as `helm dependency build` does.',
        environment: environments.length === 1 ? environments.join() : null,
        environments,
      };
    },
  );
}

export function compareUnread(before: Report, after: Report): Change[] {
  const changes = [...compareParts(before, after), ...compareUnrendered(before, after)];
  return [...new Map(changes.map((one) => [one.unread?.file, one])).values(), ...compareAbsent(before, after)];
}

/**
 * Whether what is missing from an environment or a file may only have become unreadable. Such a loss is not told as a
 * removal, since the file's own change says that the effect is unknown.
 */
export function mayBeUnread(
  before: Report,
  after: Report,
): (environment: string | null, file: string | null) => boolean {
  const known = new Map(before.detail?.deployed?.unrendered.map(({ environment, faults }) => [environment, faults]));
  const failing = new Set<string | null>(
    after.detail?.deployed?.unrendered.flatMap(({ environment, faults }) =>
      known.get(environment) === faults ? [] : environment,
    ),
  );
  const absentOf = ({ detail }: Report) => detail?.deployed?.absent ?? [];
  for (const { environment, name } of absentOf(after)) {
    // What a chart deployed before it went missing is no removal.
    const wasAbsent = absentOf(before).some((one) => one.environment === environment && one.name === name);
    const lies = (file: string): boolean => file.includes(`charts/${name.split('.').at(-1)}`);
    if (
      !wasAbsent &&
      before.detail?.deployed?.resources.some((one) => one.environment === environment && lies(one.file))
    )
      failing.add(environment);
  }
  const digests = new Set(before.detail?.unread.map(({ digest }) => digest));
  const broken = new Set<string | null>(
    after.detail?.unread.flatMap(({ file, digest, reason }) =>
      digests.has(digest) || reason === 'not-rendered' || reason === 'unrecognized' ? [] : file,
    ),
  );
  return (environment, file) => failing.has(environment) || broken.has(file);
}
