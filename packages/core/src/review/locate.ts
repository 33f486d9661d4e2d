import { memoize } from '../base/memo.ts';
import type { Report } from '../report/types.ts';
import type { Span } from '../source/span.ts';
import {
  clusterSubject,
  listenerSubject,
  parentOf,
  podSubject,
  problemSubject,
  secretSubject,
  sidecarSubject,
} from './subjects.ts';

/** Where a subject is. */
export interface Place {
  /** The text that decides it. Null for a problem that no file causes. */
  span: Span | null;
  /** What a problem says. */
  message?: string;
  /** Finds one of its rows: a broker, or a label. */
  row?: (name: string) => Span | undefined;
}

function listPlaces(report: Report): ReadonlyMap<string, Place> {
  const places = new Map<string, Place>();
  const add = (subject: string, place: Place): unknown => places.has(subject) || places.set(subject, place);
  for (const cluster of report.clusters) {
    add(clusterSubject(cluster), { span: cluster.detail.span });
    for (const listener of cluster.listeners) {
      const { span, bootstrapHost } = listener.detail;
      const row = (name: string): Span | undefined => {
        if (name === 'bootstrap') return bootstrapHost.span ?? span;
        const broker = listener.brokers.find(({ id }) => String(id) === name);
        if (!broker) return undefined;
        return (broker.portSource === 'default' ? broker.detail.host.span : broker.detail.port.span) ?? span;
      };
      add(listenerSubject(cluster, listener), { span, row });
    }
  }
  for (const secret of report.secrets) {
    const { span, labels } = secret.detail;
    const row = (key: string): Span | undefined => {
      const label = labels.findLast((candidate) => candidate.key === key);
      return label && (label.why.span ?? span);
    };
    add(secretSubject(secret), { span, row });
  }
  for (const sidecar of report.sidecars) add(sidecarSubject(sidecar), { span: sidecar.detail.span });
  for (const pod of report.pods) add(podSubject(pod), { span: pod.detail.span });
  for (const problem of report.problems)
    add(problemSubject(problem), { span: problem.detail.span, message: problem.message });
  return places;
}

/** Every subject of a report but the rows of listeners and Secrets. */
const placesIn = memoize(listPlaces);

/** Undefined if the report has no such subject. */
export function locate(report: Report, subject: string): Place | undefined {
  const places = placesIn(report);
  const parent = parentOf(subject);
  const span = places.get(parent)?.row?.(subject.slice(parent.length + 1));
  return span ? { span } : places.get(subject);
}
