import { freeName, LAST_APPLIED } from '../../base/names.ts';
import { code, listOf, plural } from '../../base/words.ts';
import { CONFIG, knownPart } from '../../domains/injector/configs/decode-schema.ts';
import type { ResolvedSidecar } from '../../domains/injector/configs/types.ts';
import { inject, listIn, nameOf } from '../../domains/injector/pods/inject.ts';
import { type PodTemplate, templateFinder } from '../../domains/injector/pods/template.ts';
import type { PodInjection } from '../../domains/injector/pods/types.ts';
import { type Generated, type Refusal, refuse } from '../../model/output.ts';
import type { Analysis } from '../../report/analysis.ts';
import type { Field } from '../../source/field.ts';
import { renderDocuments } from '../../source/render.ts';

function textsOf(map: Field): Record<string, string> {
  const written = map.fields.filter(({ name, text }) => text !== undefined && name !== LAST_APPLIED);
  return Object.fromEntries(written.map(({ name, text = '' }) => [name, text]));
}

/** A StatefulSet's controller gives its first pod a volume for each claim template. */
function withClaims(spec: object, { claims, resource }: PodTemplate): object {
  if (claims.length === 0) return spec;
  const claimed = claims.map((name) => ({ name, persistentVolumeClaim: { claimName: `${name}-${resource.name}-0` } }));
  const others = listIn(spec, 'volumes').filter((volume) => !claims.includes(nameOf(volume)));
  return { ...spec, volumes: [...claimed, ...others] };
}

function toManifest(template: PodTemplate, config: ResolvedSidecar, name: string): object {
  const { field, resource, status } = template;
  const labels = textsOf(field.get('metadata', 'labels'));
  const annotations = { ...textsOf(field.get('metadata', 'annotations')), [status.name]: 'injected' };
  const metadata = {
    name,
    namespace: resource.namespace,
    ...(Object.keys(labels).length > 0 && { labels }),
    annotations,
  };
  return { apiVersion: 'v1', kind: 'Pod', metadata, spec: withClaims(inject(template, config), template) };
}

function podNameOf({ resource: { kind, name, root } }: PodTemplate): string {
  const own = name || `${root.get('metadata', 'generateName').text ?? ''}pod`;
  return kind === 'StatefulSet' ? `${own}-0` : own;
}

const titleOf = ({ kind, namespace, name }: PodInjection): string => `${kind} ${code(`${namespace}/${name}`)}`;

function nothingToGenerate({ report }: Analysis): Refusal {
  const first =
    report.pods.find(({ detail }) => detail.refusals.length > 0) ?? report.pods.find(({ detail }) => detail.request);
  if (!first) {
    const problem = report.problems.find(({ area }) => area === 'pod');
    const advice = problem?.message ?? 'Open a Pod or a workload whose pod template has the request annotation.';
    return refuse(`No pod asks for a sidecar. ${advice}`, problem?.fixes);
  }
  const { reason, span } = first.detail.refusals[0] ?? first.detail.why;
  const problem = report.problems.find(({ message, file }) => message === reason && file === span?.file);
  return refuse(`No pod starts with a sidecar. ${titleOf(first)}: ${reason}`, problem?.fixes);
}

/** One Pod for each Pod or workload that gets a sidecar, as the injector hands it back to the API server. */
export function generatePods(analysis: Analysis, _options?: object): Generated | Refusal {
  const { index, report } = analysis;
  const templateOf = templateFinder(index);
  const configs = new Map(report.sidecars.map(({ detail, resolved }) => [detail.id, resolved]));
  const taken = new Set<string>();
  const documents = report.pods.flatMap((pod) => {
    const [template, config] = [templateOf(pod), configs.get(pod.detail.config ?? '')];
    if (pod.outcome !== 'injected' || pod.detail.refusals.length > 0 || !template || !config) return [];
    const name = freeName(podNameOf(template), (candidate) => taken.has(`${pod.namespace}/${candidate}`));
    taken.add(`${pod.namespace}/${name}`);
    const comment = `${pod.kind} ${pod.namespace}/${pod.name}, with ${pod.sidecar} injected`;
    return { comment, value: toManifest(template, knownPart(config, CONFIG) as ResolvedSidecar, name) };
  });
  if (documents.length === 0) return nothingToGenerate(analysis);

  const leftOut = (why: string, test: (pod: PodInjection) => boolean): string[] => {
    const pods = report.pods.filter(test);
    return pods.length > 0 ? [`Left out, as ${why}: ${listOf(pods.map(titleOf))}.`] : [];
  };
  return {
    ok: true,
    text: renderDocuments(documents),
    fileName: 'injected-pods.yaml',
    destination: `${plural(documents.length, 'pod')} after injection, to review or to try with \`kubectl apply --dry-run=server\`. Keep deploying the workloads themselves.`,
    notes: [
      ...leftOut('they cannot be created after injection', ({ detail }) => detail.refusals.length > 0),
      ...leftOut('they get no sidecar', ({ outcome }) => outcome !== 'injected'),
    ],
  };
}
