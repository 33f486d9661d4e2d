import { describeUnread, listOf, plural, type Report } from '@slipway/core/view';
import type { ReactNode } from 'react';
import { useAnalysis } from '../../session/analysis.ts';
import { useReport } from '../../session/environment.ts';
import { Message } from '../../ui/Message.tsx';
import { SeverityIcon } from '../../ui/SeverityIcon.tsx';
import { releasesIn } from '../settings/releases.ts';
import { countsOf, describeCounts } from './counts.ts';

function kinds(counts: Record<string, number>): string {
  const named = Object.entries(counts).map(([kind, count]) =>
    plural(
      count,
      kind,
      kind
        .replace(/s$/, 'se')
        .replace(/(?<![aeiou])y$/, 'ie')
        .concat('s'),
    ),
  );
  return listOf(named, 'and', 12);
}

function lines(report: Report): [term: string, items: string[]][] {
  const { sidecars, pods, detail } = report;
  const against = `against Strimzi\u00a0${listOf(releasesIn(report))}`;
  const strimzi = kinds(detail.checked);
  const clients = kinds(detail.partlyChecked);
  const requests = pods.length > 0 ? `, and the requests of ${plural(pods.length, 'workload')}` : '';
  const skipped = detail.unread.filter(({ line }) => line === null).length;
  const read = Object.keys(detail.layout).length;
  const checked = [
    strimzi && `${strimzi}, ${against}`,
    report.clusters.some((cluster) => cluster.detail.fragment) && `The pasted part of a Kafka, ${against}`,
    clients && `The API versions, names and connections of ${clients}`,
    sidecars.length > 0 && `${plural(sidecars.length, 'sidecar config')}${requests}`,
    read > skipped && `The YAML of ${plural(read - skipped, 'file')}, as kubectl reads it`,
  ];
  const unchecked = [
    !report.complete && 'Whatever lies past the limit or fault that the problems name',
    clients && `The other fields of ${clients}`,
    kinds(detail.unchecked) && `The fields of ${kinds(detail.unchecked)}`,
    `${strimzi ? 'Embedded Kubernetes types, and what' : 'What'} only a cluster knows`,
  ];
  const said = (items: (string | false)[]): string[] => items.flatMap((item) => item || []);
  const groups: [string, string[]][] = [
    ['Not read', describeUnread(detail.unread, 6)],
    ['Checked', said(checked)],
    ['Not checked', said(unchecked)],
  ];
  return groups.filter(([, items]) => items.length > 0);
}

/** The files parse, but hold no resource and no part of one that Slipway knows. */
function isUnrecognised({ clusters, sidecars, pods, problems, detail }: Report): boolean {
  const seen = Object.keys({ ...detail.checked, ...detail.partlyChecked, ...detail.unchecked });
  return [clusters, sidecars, pods, problems, seen].every((found) => found.length === 0);
}

/** What was checked and against which release, so that no problems does not promise too much. */
export function Checked(): ReactNode {
  const report = useReport();
  const failed = useAnalysis((state) => state.failure !== null);
  if (failed) return <p className="dock-body muted">The files as they are now have not been checked.</p>;
  if (!report) return null;
  const allRead = report.detail.unread.length === 0;
  if (Object.keys(report.detail.layout).length === 0)
    return <p className="dock-body muted">There is nothing to check yet.</p>;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <div className="dock-body checked" tabIndex={0}>
      <p className="row">
        <SeverityIcon tone={report.problems.length === 0 && allRead && !isUnrecognised(report) ? 'ok' : 'info'} />
        <strong>
          {describeCounts(countsOf(report.problems))}
          {!allRead && ' in what was read'}
        </strong>
      </p>
      {isUnrecognised(report) && (
        <p>
          <Message text="Nothing here can be previewed. Paste a whole resource, a sidecar config, or the whole of a Kafka's `listeners:` or `entityOperator:`." />
        </p>
      )}
      <dl className="caption">
        {lines(report).map(([term, items]) => (
          <div key={term}>
            <dt>{term}</dt>
            {items.map((item) => (
              <dd key={item}>
                <Message text={item} />
              </dd>
            ))}
          </div>
        ))}
      </dl>
    </div>
  );
}
