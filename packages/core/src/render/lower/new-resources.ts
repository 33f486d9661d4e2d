/** Adds resources to one overlay alone: each in a file of its own, which the kustomization lists. */
import { freeFileName } from '../../base/names.ts';
import { folderOf, joinPath } from '../../base/paths.ts';
import { appendItems, combine, type Edits, replaceText } from '../../source/edit.ts';
import type { Field } from '../../source/field.ts';
import { renderYaml } from '../../source/render.ts';
import type { Files } from '../environments/types.ts';
import type { Origin } from '../types.ts';

/** The name that a resource was declared with, whatever prefix it has gained since. */
export function declaredName(origin: Origin | undefined): string | undefined {
  if (origin?.how === 'literal') return origin.field?.text;
  return [origin?.overrode, ...(origin?.inputs ?? [])].filter(Boolean).map(declaredName).find(Boolean);
}

interface Manifest {
  readonly kind?: string;
  readonly metadata?: { readonly name?: string; readonly namespace?: string };
}

/** A resource as it must be written for the kustomization to make it what it is. */
function asDeclared(kustomization: Field, resource: Manifest): Manifest {
  const { name = '', namespace, ...rest } = resource.metadata ?? {};
  const [prefix = '', suffix = ''] = ['namePrefix', 'nameSuffix'].map((key) => kustomization.get(key).text);
  const isAffixed = name.startsWith(prefix) && name.endsWith(suffix);
  const isPlaced = namespace === undefined || namespace === kustomization.get('namespace').text;
  const own = isAffixed ? name.slice(prefix.length, name.length - suffix.length) : name;
  return { ...resource, metadata: { name: own, ...(!isPlaced && { namespace }), ...rest } };
}

export function addResources(files: Files, kustomization: Field, resources: readonly unknown[]): Edits {
  const pathOf = (name: string): string => joinPath(folderOf(kustomization.doc.file), name);
  const names: string[] = [];
  const created = (resources as readonly Manifest[]).map((resource) => {
    const declared = asDeclared(kustomization, resource);
    const stem = `${declared.kind}-${declared.metadata?.name}`.toLowerCase().replace(/[^a-z\d.]+/g, '-');
    const name = freeFileName(`${stem}.yaml`, (one) => files.has(pathOf(one)) || names.includes(one));
    names.push(name);
    return replaceText({ file: pathOf(name), doc: 0 }, 0, 0, renderYaml(declared));
  });
  return combine(created, appendItems(kustomization.get('resources'), names));
}
