import { memoize } from '../../../base/memo.ts';
import { isDnsSubdomain } from '../../../base/names.ts';
import { buildSubject } from '../../../model/subject.ts';
import type { Field } from '../../../source/field.ts';
import type { Span } from '../../../source/span.ts';
import type { Json } from '../../../source/tree.ts';
import type { WorkspaceIndex } from '../../../workspace/index.ts';
import type { Resource } from '../../../workspace/resources.ts';
import { isRecord } from '../configs/decode-schema.ts';
import { identityOf } from '../configs/identity.ts';
import type { PodInjection } from './types.ts';

export type Spec = Record<string, Json>;

/** A Pod, or the template of a workload. It keeps its identity while its document does. */
export interface PodTemplate {
  readonly resource: Resource;
  /** The map that holds `metadata` and `spec`. */
  readonly field: Field;
  readonly spec: Spec;
  readonly request: Field;
  readonly status: Field;
  /** The request as lower-case `name:version`, if there is one. */
  readonly identity: string | undefined;
  /** Where it has no request: the labels and annotations that look like one. */
  readonly lookalikes: readonly Field[];
  /** The names of a StatefulSet's claim templates, which its pods have as volumes. */
  readonly claims: readonly string[];
}

const TEMPLATE = ['spec', 'template'];
const WORKLOADS = ['Deployment', 'StatefulSet', 'DaemonSet', 'ReplicaSet', 'ReplicationController', 'Job'];

const PATHS = new Map<string, readonly string[]>([
  ['Pod', []],
  ['CronJob', ['spec', 'jobTemplate', ...TEMPLATE]],
  ...WORKLOADS.map((kind) => [kind, TEMPLATE] as const),
]);

const looksLikeRequest = ({ name, text }: Field): boolean => text !== undefined && /\/requests?$/i.test(name);

const templateOf = memoize((resource: Resource, annotationNamespace: string): PodTemplate | undefined => {
  const field = resource.root.get(...(PATHS.get(resource.kind) ?? []));
  if (!field.isMap) return undefined;
  const spec = field.get('spec').json;
  const annotations = field.get('metadata', 'annotations');
  const request = annotations.get(`${annotationNamespace}/request`);
  const claims = resource.kind === 'StatefulSet' ? resource.root.get('spec', 'volumeClaimTemplates').items : [];
  return {
    resource,
    field,
    spec: isRecord(spec) ? spec : {},
    request,
    status: annotations.get(`${annotationNamespace}/status`),
    identity: request.exists ? identityOf(requestText(request)) : undefined,
    lookalikes: request.exists
      ? []
      : [...annotations.fields, ...field.get('metadata', 'labels').fields].filter(looksLikeRequest),
    claims: claims.flatMap((claim) => claim.get('metadata', 'name').text ?? []),
  };
});

export const requestText = (request: Field): string => request.text ?? JSON.stringify(request.json);

export function podTemplates({ resources, settings }: WorkspaceIndex): PodTemplate[] {
  return resources
    .filter(({ kind }) => PATHS.has(kind))
    .map((resource) => templateOf(resource, settings.annotationNamespace))
    .filter((template) => template !== undefined);
}

/** The annotation namespace under which a lookalike would be a request. */
export function namespaceOf({ name, parent }: Field): string | null {
  const prefix = name.slice(0, -'/request'.length);
  return parent?.name === 'annotations' && name.endsWith('/request') && isDnsSubdomain(prefix.toLowerCase())
    ? prefix
    : null;
}

export const subjectOf = ({ kind, namespace, name }: Resource): string => buildSubject('pod', kind, namespace, name);

const spanKey = ({ file, doc, start }: Span): string => `${doc}:${start}:${file}`;

export const nameSpanOf = ({ root }: Resource): Span => root.get('metadata', 'name').span;

/** Finds the template that a pod of the report was made from. */
export function templateFinder(index: WorkspaceIndex): (pod: PodInjection) => PodTemplate | undefined {
  const bySpan = new Map(podTemplates(index).map((template) => [spanKey(nameSpanOf(template.resource)), template]));
  return (pod) => bySpan.get(spanKey(pod.detail.span));
}
