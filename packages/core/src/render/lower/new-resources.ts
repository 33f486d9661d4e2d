/** Adds resources to one environment alone: in files that its kustomization lists, or in its values. */
import { freeFileName } from '../../base/names.ts';
import { folderOf, joinPath } from '../../base/paths.ts';
import { appendItems, combine, type Edits, replaceText, setEntries } from '../../source/edit.ts';
import type { Field } from '../../source/field.ts';
import { renderYaml } from '../../source/render.ts';
import type { Json } from '../../source/tree.ts';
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

const stemOf = ({ kind, metadata }: Manifest): string =>
  `${kind}-${metadata?.name}`.toLowerCase().replace(/[^a-z\d.]+/g, '-');

export function addResources(files: Files, kustomization: Field, resources: readonly unknown[]): Edits {
  const pathOf = (name: string): string => joinPath(folderOf(kustomization.doc.file), name);
  const names: string[] = [];
  const created = (resources as readonly Manifest[]).map((resource) => {
    const declared = asDeclared(kustomization, resource);
    const name = freeFileName(`${stemOf(declared)}.yaml`, (one) => files.has(pathOf(one)) || names.includes(one));
    names.push(name);
    return replaceText({ file: pathOf(name), doc: 0 }, 0, 0, renderYaml(declared));
  });
  return combine(created, appendItems(kustomization.get('resources'), names));
}

/** A map, since Helm merges the maps of several values files and keeps only the last list. */
const VALUES_KEY = 'strimziResources';
const TEMPLATE_PATH = 'templates/strimzi-resources.yaml';
const TEMPLATE = `{{- range .Values.${VALUES_KEY} }}\n---\n{{ toYaml . }}\n{{- end }}\n`;

/** The chart gains a template that prints them, and that prints nothing for other values. */
export function addResourcesToValues(files: Files, chart: string, values: Field, resources: readonly unknown[]): Edits {
  const held = values.get(VALUES_KEY);
  const entries = resources.map((resource) => [stemOf(resource as Manifest), resource as Json] as const);
  if ((held.exists && !held.isMap) || entries.some(([key]) => held.get(key).exists)) return undefined;
  const file = joinPath(chart, TEMPLATE_PATH);
  const template = files.has(file) ? [] : [replaceText({ file, doc: 0 }, 0, 0, TEMPLATE)];
  return combine(template, setEntries(held, Object.fromEntries(entries)));
}
