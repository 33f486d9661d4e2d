/** Values that name something else in the workspace. */

import { CLUSTER_LABEL } from '../../base/names.ts';
import { plural } from '../../base/words.ts';
import { inheritsPath } from '../../domains/injector/configs/identity.ts';
import type { Analysis } from '../../report/analysis.ts';
import { textAt } from '../../source/outline.ts';
import type { Context } from './context.ts';
import { specOf } from './known-keys.ts';
import { endsWith, isAt } from './place.ts';
import type { Completion } from './types.ts';

export interface Reference {
  readonly value: string | number;
  readonly kind: Completion['kind'];
  readonly summary: string;
}

/** What a pod can ask for, with the containers that it would get. */
export function requestNames({ report }: Analysis): Map<string, string> {
  const loadable = report.sidecars.filter(({ resolved, detail }) => resolved && !detail.shadowedBy);
  return new Map(
    loadable.map(({ resolved, detail }) => [detail.label, plural(resolved?.containers.length ?? 0, 'container')]),
  );
}

/** The brokers that have no entry yet. */
function brokerIds({ analysis, resource, site }: Context): Reference[] {
  const own = resource?.root.get('metadata', 'name').span;
  const cluster = analysis.report.clusters.find(
    ({ detail: { span } }) => span.file === own?.file && span.doc === own.doc && span.start === own.start,
  );
  const entry = site.place.above?.entry;
  const taken = new Set(
    entry?.parent?.children.map((other) => (other === entry ? undefined : textAt(other, 'broker'))),
  );
  return (cluster?.nodes ?? [])
    .filter(({ id, roles }) => roles.includes('broker') && !taken.has(String(id)))
    .map(({ id, pod }) => ({ value: id, kind: 'reference', summary: pod }));
}

/** Those of the resource's own namespace come first, since no other takes it. */
function clusterNames({ analysis, resource }: Context): Reference[] {
  const kafkas = new Map(analysis.index.kafkas.filter(({ name }) => name !== '').map((kafka) => [kafka.id, kafka]));
  return [...kafkas.values()]
    .sort((a, b) => Number(b.namespace === resource?.namespace) - Number(a.namespace === resource?.namespace))
    .map(({ name, namespace }) => ({ value: name, kind: 'reference', summary: `in ${namespace}` }));
}

/** Config files at or below this one's folder, but for those that would close a cycle. */
function parentPaths({ analysis, file }: Context): Reference[] {
  const configs = analysis.report.sidecars.filter(({ entry }) => entry === null);
  const parents = new Map(configs.map(({ detail }) => [detail.id, detail.inherits?.parent]));
  const descends = (id: string): boolean => {
    const seen = new Set<string>();
    for (let at: string | null | undefined = id; at && !seen.has(at); at = parents.get(at)) seen.add(at);
    return seen.has(file);
  };
  return configs.flatMap(({ file: other, detail }) => {
    const value = descends(detail.id) ? undefined : inheritsPath(file, other);
    return value === undefined ? [] : { value, kind: 'file' as const, summary: detail.label };
  });
}

export function referencesAt(context: Context): Reference[] {
  const { analysis, site, requestKey } = context;
  const { place } = site;
  if (place.subject.kind === 'sidecar')
    return isAt(place, 'inherits') && !place.subject.embedded ? parentPaths(context) : [];
  if (isAt(place, 'metadata', 'labels', CLUSTER_LABEL)) return clusterNames(context);
  if (endsWith(place, 'configuration', 'brokers', 0, 'broker')) return brokerIds(context);
  if (specOf(place, context)?.name !== requestKey) return [];
  return [...requestNames(analysis)].map(([value, summary]) => ({ value, kind: 'reference', summary }));
}
