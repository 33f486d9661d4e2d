/** The ConfigMaps and Secrets that injected volumes name, which must be in the pod's own namespace. */
import { memoize } from '../../../base/memo.ts';
import { code, listOf } from '../../../base/words.ts';
import type { Finding } from '../../../model/problem.ts';
import type { WorkspaceIndex } from '../../../workspace/index.ts';
import { knownNamespace } from '../../../workspace/nearby.ts';
import { isRecord } from '../configs/decode-schema.ts';
import type { Sidecar } from '../configs/types.ts';
import { addedVolumes } from './inject.ts';
import { volumeSourceElsewhere } from './rules.ts';
import type { PodTemplate } from './template.ts';

const KINDS = { configMap: 'ConfigMap', secret: 'Secret' } as const;
const MAX_FAULTS = 10;

/** The objects that a volume cannot do without. */
const sourcesOf = memoize((volume: object): readonly (readonly [kind: string, name: string])[] => {
  const projected = 'projected' in volume && isRecord(volume.projected) ? volume.projected.sources : [];
  return [volume, ...(Array.isArray(projected) ? projected : [])].flatMap((owner: unknown) =>
    Object.entries(KINDS).flatMap(([key, kind]) => {
      const source = isRecord(owner) ? owner[key] : undefined;
      const name = isRecord(source) && !source.optional && (source.secretName ?? source.name);
      return typeof name === 'string' ? [[kind, name] as const] : [];
    }),
  );
});

/** The namespaces that hold each object, by `kind/name`. Undefined stands for any. */
function placesIn(index: WorkspaceIndex): Map<string, Set<string | undefined>> {
  const places = new Map<string, Set<string | undefined>>();
  for (const resource of Object.values(KINDS).flatMap((kind) => index.ofKind(kind))) {
    const key = `${resource.kind}/${resource.name}`;
    // Tools that copy an object into other namespaces are told to by its annotations.
    const isCopied = resource.root
      .get('metadata', 'annotations')
      .fields.some(({ name }) => /reflect|replicat|sync/.test(name));
    places.set(key, (places.get(key) ?? new Set()).add(isCopied ? undefined : knownNamespace(resource)));
  }
  return places;
}

export function volumeSourceChecker(
  index: WorkspaceIndex,
): (template: PodTemplate, sidecar: Sidecar | undefined) => Finding[] {
  let places: ReturnType<typeof placesIn> | undefined;
  return (template, sidecar) => {
    const namespace = knownNamespace(template.resource);
    if (!sidecar?.resolved?.volumes.length || namespace === undefined) return [];
    return addedVolumes(template, sidecar.resolved)
      .flatMap(sourcesOf)
      .flatMap(([kind, name]) => {
        places ??= placesIn(index);
        const found = places.get(`${kind}/${name}`);
        return !found || found.has(namespace) || found.has(undefined) ? [] : { kind, name, found };
      })
      .slice(0, MAX_FAULTS)
      .map(({ kind, name, found }) => {
        const others = listOf(
          [...found].map((one) => code(one ?? '')),
          'and',
          3,
        );
        const message = `${code(sidecar.detail.label)} adds a volume of the ${kind} ${code(name)}, which these files have only in ${others}. The pod does not start until ${code(namespace)} has one too.`;
        return volumeSourceElsewhere.at(template.request, message, {
          about: `${template.request.identity}/${kind}/${name}`,
        });
      });
  };
}
