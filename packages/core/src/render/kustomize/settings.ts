/** Reads the fields of a kustomization or of a built-in plugin. kustomize takes their names in any case. */
import { memoize } from '../../base/memo.ts';
import { nearest } from '../../base/nearest.ts';
import { code } from '../../base/words.ts';
import type { DocumentFix, Finding } from '../../model/problem.ts';
import { suggestion } from '../../model/rule.ts';
import { quoteValue, renameKey } from '../../source/edit.ts';
import type { Field } from '../../source/field.ts';
import { renderFailed } from '../rules.ts';
import { Stop } from './build.ts';
import { textIn } from './scalars.ts';

const childrenOf = memoize(
  (field: Field): ReadonlyMap<string, Field> => new Map(field.fields.map((child) => [child.name.toLowerCase(), child])),
);

/** A written field keeps its identity while its parent does, so that a transformer can memoize on it. */
export const get = (field: Field, key: string): Field => childrenOf(field).get(key.toLowerCase()) ?? field.get(key);

export const itemsAt = memoize((field: Field): readonly Field[] => field.items);

export function textOf(parent: Field, key?: string): string {
  const { node, doc, text } = key ? get(parent, key) : parent;
  return node?.kind === 'scalar' && text ? textIn(node, doc) : '';
}

export const isOn = (field: Field, key: string): boolean => get(field, key).bool === true;

/** `strings` is a map of strings, and `open` a map of anything. */
export type Shape =
  'string' | 'int' | 'bool' | 'strings' | 'open' | readonly [Shape] | { readonly [key: string]: Shape };

export const strings = (names: string): Record<string, Shape> =>
  Object.fromEntries(names.split(' ').map((name) => [name, 'string']));

const isListShape = (shape: Shape): shape is readonly [Shape] => Array.isArray(shape);

function unknownField(field: Field, known: readonly string[]): Finding {
  const meant = nearest(field.name, known);
  const advice = meant ? `Did you mean ${code(meant)}?` : 'Remove it, or check its indentation.';
  const isFree = meant && !field.parent?.get(meant).node;
  return renderFailed.at(field, `kustomize knows no field ${code(field.name)} here, so it stops. ${advice}`, {
    span: field.keySpan,
    fixes: isFree ? [suggestion(`Rename to ${meant}`, renameKey(field, meant))] : [],
  });
}

/** Where a field departs from its shape. A plugin's config is `lenient`: it may hold other fields, and unquoted numbers. */
export function shapeFaults(field: Field, shape: Shape, lenient = false): Finding[] {
  if (!field.exists) return [];
  const name = typeof field.key === 'string' ? code(field.key) : 'This';
  const mustBe = (what: string, fix?: DocumentFix): Finding[] => [
    renderFailed.at(field, `${name} must be ${what}, so kustomize stops.${fix ? ' Put it in quotes.' : ''}`, {
      fixes: [fix],
    }),
  ];
  if (shape === 'string') {
    const isString = (lenient ? field.text : field.string) !== undefined;
    return isString ? [] : mustBe('a string', suggestion('Put it in quotes', quoteValue(field)));
  }
  if (shape === 'int') return field.int === undefined ? mustBe('a whole number') : [];
  if (shape === 'bool') return field.bool === undefined ? mustBe('`true` or `false`') : [];
  if (isListShape(shape)) {
    return field.isList ? field.items.flatMap((item) => shapeFaults(item, shape[0], lenient)) : mustBe('a list');
  }
  if (!field.isMap) return mustBe('a map');
  if (shape === 'open') return [];
  if (shape === 'strings') return field.fields.flatMap((child) => shapeFaults(child, 'string', lenient));
  const shapes = new Map(Object.entries(shape).map(([key, inner]) => [key.toLowerCase(), inner]));
  return field.fields.flatMap((child) => {
    const inner = shapes.get(child.name.toLowerCase());
    if (inner) return shapeFaults(child, inner, lenient);
    return lenient ? [] : [unknownField(child, Object.keys(shape))];
  });
}

/** Stops at the first place where a field departs from its shape. */
export function checkShape(field: Field, shape: Shape, lenient = false): void {
  const [fault] = shapeFaults(field, shape, lenient);
  if (fault) throw new Stop(fault);
}

const GVK = strings('group version kind');
const ID = { ...GVK, ...strings('name namespace') };
const FIELD_OPTIONS: Shape = { ...strings('delimiter encoding'), index: 'int', create: 'bool' };
const GENERATOR_OPTIONS: Shape = {
  labels: 'strings',
  annotations: 'strings',
  disableNameSuffixHash: 'bool',
  immutable: 'bool',
};

const SELECTOR = { ...ID, ...strings('annotationSelector labelSelector') };
export const FIELD_SPECS: Shape = [{ ...GVK, path: 'string', create: 'bool' }];
export const PATCH = {
  ...strings('path patch'),
  target: SELECTOR,
  options: { allowNameChange: 'bool', allowKindChange: 'bool' },
} satisfies Shape;
export const IMAGE = strings('name newName newTag tagSuffix digest');
export const REPLICA: Shape = { name: 'string', count: 'int' };
export const REPLACEMENT = {
  ...strings('path sourceValue'),
  source: { ...ID, fieldPath: 'string', options: FIELD_OPTIONS },
  targets: [{ select: SELECTOR, reject: [SELECTOR], fieldPaths: ['string'], options: FIELD_OPTIONS }],
} satisfies Shape;
export const GENERATOR = {
  ...strings('name namespace behavior env'),
  literals: ['string'],
  files: ['string'],
  envs: ['string'],
  options: GENERATOR_OPTIONS,
} satisfies Shape;
export const CHART = {
  ...strings('name version repo releaseName namespace valuesFile valuesMerge kubeVersion nameTemplate'),
  additionalValuesFiles: ['string'],
  apiVersions: ['string'],
  valuesInline: 'open',
  includeCRDs: 'bool',
  skipHooks: 'bool',
  skipTests: 'bool',
  debug: 'bool',
  devel: 'bool',
} satisfies Shape;

export const KUSTOMIZATION: Shape = {
  ...strings('apiVersion kind namePrefix nameSuffix namespace'),
  metadata: { ...strings('name namespace'), labels: 'strings', annotations: 'strings' },
  resources: ['string'],
  bases: ['string'],
  components: ['string'],
  commonLabels: 'strings',
  commonAnnotations: 'strings',
  labels: [{ pairs: 'strings', includeSelectors: 'bool', includeTemplates: 'bool', fields: FIELD_SPECS }],
  patches: [PATCH],
  patchesJson6902: [PATCH],
  patchesStrategicMerge: ['string'],
  images: [IMAGE],
  imageTags: [IMAGE],
  replicas: [REPLICA],
  replacements: [REPLACEMENT],
  configMapGenerator: [GENERATOR],
  secretGenerator: [{ ...GENERATOR, type: 'string' }],
  generatorOptions: GENERATOR_OPTIONS,
  helmGlobals: strings('chartHome configHome'),
  helmCharts: [CHART],
  helmChartInflationGenerator: ['open'],
  configurations: ['string'],
  generators: ['string'],
  transformers: ['string'],
  validators: ['string'],
  sortOptions: { order: 'string', legacySortOptions: { orderFirst: ['string'], orderLast: ['string'] } },
  buildMetadata: ['string'],
  crds: ['string'],
  openapi: 'strings',
  vars: ['open'],
};
