import {
  code,
  describeEnvironment,
  describeUnread,
  listOf,
  narrowReport,
  plural,
  type Report,
  SECTIONS,
  type Section,
  type Severity,
} from '@slipway/core/view';
import type { Input } from '../../input/read.ts';
import { paint } from '../../terminal.ts';
import { accessSection } from './access.ts';
import { kraftSection, listenersSection } from './clusters.ts';
import { indented } from './layout.ts';
import { problemLines } from './problems.ts';
import { secretsSection } from './secrets.ts';
import { sidecarsSection } from './sidecars.ts';

const counted = (counts: Record<string, number>): string[] =>
  Object.entries(counts).map(([kind, count]) => `${count} ${kind}`);

function scope({ clusters, sidecars, detail }: Report, files: number): string[] {
  const checked = [
    ...counted(detail.checked),
    ...(sidecars.length > 0 ? [plural(sidecars.length, 'sidecar config')] : []),
  ];
  const [partly, unchecked] = [counted(detail.partlyChecked), counted(detail.unchecked)];
  const { length } = detail.environments;
  const where = `${length > 0 ? `${plural(length, 'environment')} of ` : ''}${plural(files, 'file')}`;
  const releases = [...new Set(clusters.map(({ strimzi }) => strimzi))];
  const why = releases.length > 1 ? listOf(releases) : `${detail.release.id}. ${detail.release.reason}`;
  return [
    checked.length > 0
      ? `Checked ${listOf(checked)} in ${where}.`
      : `Found no Kafka, KafkaNodePool, KafkaUser or sidecar config in ${where}.`,
    ...(partly.length > 0
      ? [`Of ${listOf(partly)}, the API versions, names and connections are checked, and the other fields are not.`]
      : []),
    ...(unchecked.length > 0 ? [`The fields of ${listOf(unchecked)} are not checked.`] : []),
    ...(Object.keys(detail.checked).length + partly.length > 0 ? [`Release: Strimzi ${why}`] : []),
  ];
}

function verdict({ problems, complete, detail }: Report, { unreadable }: Input): string {
  const unread = describeUnread(detail.unread);
  if (unreadable.length > 0) unread.push(`${listOf(unreadable.map(code), 'and', 3)} (cannot be opened)`);
  if (problems.length === 0 && unread.length === 0) return paint('No problems.', 'green');
  const count = (severity: Severity): number => problems.filter((problem) => problem.severity === severity).length;
  const fixable = problems.filter(({ fixes }) => fixes.some(({ safe }) => safe)).length;
  const sentences = [
    problems.length === 0
      ? 'No problems in what was read.'
      : `${plural(count('error'), 'error')}, ${plural(count('warning'), 'warning')}, ${plural(count('info'), 'note')}.`,
    fixable > 0 && `--fix mends ${fixable} safely.`,
    !complete && 'The analysis was cut short.',
    unread.length > 0 && `Not read: ${unread.join('; ')}.`,
  ];
  return paint(sentences.filter(Boolean).join(' '), count('error') > 0 ? 'red' : 'bold');
}

const PREVIEWS: Readonly<Record<Section, (report: Report) => string[]>> = {
  clusters: (report) => [...listenersSection(report), ...kraftSection(report.clusters, report.problems)],
  secrets: secretsSection,
  sidecars: sidecarsSection,
  // Printed with their sidecars.
  pods: () => [],
  // Printed with their users.
  topics: () => [],
  users: accessSection,
};

const previewsOf = (report: Report): string[] => SECTIONS.flatMap((name) => PREVIEWS[name](report));

/** The plain files first, then each environment that has something to show. */
function allPreviews(report: Report): string[] {
  const inEnvironments = report.detail.environments.flatMap(({ name, environment, hasPreview }) => {
    const lines = hasPreview ? previewsOf(narrowReport(report, name)) : [];
    const heading = `${paint(`Environment ${name}`, 'bold')} ${paint(`(${describeEnvironment(environment)})`, 'dim')}`;
    return lines.length > 0 ? [heading, ...indented(lines)] : [];
  });
  return [...previewsOf(narrowReport(report, null)), ...inEnvironments];
}

/** Problems come last, where a terminal leaves them in view. */
export function toText(report: Report, input: Input, { previews }: { previews: boolean }): string {
  const problems = problemLines(report, input);
  return [
    ...(previews ? allPreviews(report) : []),
    ...(problems.length > 0 ? [paint('Problems', 'bold'), ...problems, ''] : []),
    ...scope(report, input.files.size).map((line) => paint(line, 'dim')),
    verdict(report, input),
  ].join('\n');
}
