/** Joins the changes of the previews to the edits of the resources that cause them. */
import { groupBy } from '../../base/collections.ts';
import { clusterNameOf } from '../../domains/changes/inventory.ts';
import { parseSubject, rowSubject } from '../../model/subject.ts';
import type { Report } from '../../report/types.ts';
import { locate } from '../subjects.ts';
import type { Change, ChangeSource } from '../types.ts';
import { type ResourceEdit, sidesOf, sourceOf, type Told } from './resources.ts';

const keyOf = (environment: string | null, ...parts: readonly (string | undefined)[]): string =>
  JSON.stringify([environment, ...parts]);

/** A pool is listed with its Kafka. */
function homeOf({ resource }: ResourceEdit): string {
  const { environment, kind, namespace, name } = resource;
  return kind === 'KafkaNodePool'
    ? keyOf(environment, 'Kafka', namespace, clusterNameOf(resource))
    : keyOf(environment, kind, namespace, name);
}

const KINDS: Readonly<Record<string, string>> = {
  cluster: 'Kafka',
  listener: 'Kafka',
  secret: 'KafkaUser',
  user: 'KafkaUser',
};

function homeOfSubject(subject: string): string {
  const { environment, type, name } = parseSubject(subject);
  return type === 'pod' ? keyOf(environment, ...name) : keyOf(environment, KINDS[type], name[0], name[1]);
}

/** How likely a field is to have caused a change. Zero rules it out. */
function weightOf({ area, kind, detail }: Change, { edit, judgement: { path } }: Told): number {
  const { type, name, row } = parseSubject(detail.subject);
  const isScaling =
    path.at(-1) === 'replicas' ||
    path.at(-1) === 'roles' ||
    (path.length === 0 && edit.resource.kind === 'KafkaNodePool');
  if (path.length === 0 && !isScaling) return 4;
  if (type === 'listener' && path[3] === `[${name[2]}]`) return row !== null && kind !== 'changed' ? 1 : 3;
  if (type === 'secret') return path.at(-1) === row ? 3 : Number(row === null);
  if (area === 'access') return path.includes('authorization') ? 3 : 1;
  if (area === 'kraft') return path[0] === 'metadata' ? 3 : 1;
  return isScaling ? 2 : 0;
}

/** The start of the document that holds the subject. */
function documentOf(subject: string, before: Report, after: Report): ChangeSource | null {
  for (const [side, report] of [
    ['after', after],
    ['before', before],
  ] as const) {
    const span = report.detail && locate(report, subject)?.span;
    if (span) return { file: span.file, line: report.detail.layout[span.file]?.lines[span.doc] ?? 1, side };
  }
  return null;
}

/** Gives each change its source line, and the resources whose diff shows it. */
export function withCauses(
  changes: readonly Change[],
  edits: readonly ResourceEdit[],
  before: Report,
  after: Report,
): Change[] {
  const byHome = groupBy(edits, homeOf);
  return changes.map((change) => {
    const { subject } = change.detail;
    const near = byHome.get(homeOfSubject(subject)) ?? [];
    const { file } = parseSubject(subject);
    const own = near.filter(({ resource }) => resource.file === file);
    const [cause] = (own.length > 0 ? own : near)
      .flatMap((edit) => edit.judgements.map((judgement) => ({ edit, judgement })))
      .filter((told) => weightOf(change, told) > 0)
      .sort((a, b) => weightOf(change, b) - weightOf(change, a));
    if (!cause) return { ...change, source: documentOf(subject, before, after) };
    return {
      ...change,
      source: sourceOf(cause.edit, cause.judgement),
      detail: { ...change.detail, resources: [sidesOf(cause.edit)] },
    };
  });
}

/** The judgements, less those whose effect one of the previews' changes tells already. */
export function untold(edits: readonly ResourceEdit[], changes: readonly Change[]): Told[] {
  const told = new Set(
    // That a user is refused says nothing of what was edited.
    changes
      .filter(({ consequence }) => consequence !== 'refused')
      .flatMap(({ area, detail }) =>
        detail.marks.map(({ subject }) => {
          const row = area === 'labels' ? parseSubject(subject).row : null;
          return rowSubject(homeOfSubject(subject), `${area} ${row ?? ''}`);
        }),
      ),
  );
  return edits.flatMap((edit) => {
    const has = (area: string, row = ''): boolean => told.has(rowSubject(homeOf(edit), `${area} ${row}`));
    const isTold = ({ path, kind }: Told['judgement']): boolean => {
      if (edit.resource.kind !== 'KafkaUser') return kind !== 'changed' && path.length === 0 && has('pod');
      if (path.at(-2) === 'labels') return !path.at(-1)?.startsWith('strimzi.io/') && has('labels', path.at(-1));
      if (path.length === 0) return kind === 'added' && has('labels');
      return (path[1] === 'authorization' || path.join() === 'spec,authentication') && has('access');
    };
    return edit.judgements.filter((judgement) => !isTold(judgement)).map((judgement) => ({ edit, judgement }));
  });
}
