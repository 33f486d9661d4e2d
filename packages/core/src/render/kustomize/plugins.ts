/** The configs of kustomize's built-in plugins, under `generators` and `transformers`. Other plugins are programs. */
import { code } from '../../base/words.ts';
import type { Field } from '../../source/field.ts';
import { decline, type Layer, refuse } from './build.ts';
import { inflate } from './charts.ts';
import { type FieldSpec, readSpecs } from './field-specs.ts';
import { generate } from './generators.ts';
import { withHash } from './hash.ts';
import { imageChange } from './images.ts';
import { applyJson6902, applyMergePatches, applyPatch } from './patches.ts';
import { applyReplacement } from './replacements.ts';
import { changeEach, type Resource } from './resource.ts';
import {
  CHART,
  checkShape,
  FIELD_SPECS,
  GENERATOR,
  get,
  IMAGE,
  isOn,
  itemsAt,
  PATCH,
  REPLACEMENT,
  REPLICA,
  type Shape,
  strings,
  textOf,
} from './settings.ts';
import { addAffix, addPairs, setNamespace, setReplicas } from './transformers.ts';
import { addValue } from './value-add.ts';
import { fieldOf } from './written.ts';

type Resources = readonly Resource[];
type Run = (layer: Layer, resources: Resources, config: Field) => Resources;
type Plugins = ReadonlyMap<string, readonly [Readonly<Record<string, Shape>>, Run]>;

const specsOf = (config: Field): readonly FieldSpec[] => readSpecs(get(config, 'fieldSpecs'));

const affixes =
  (...keys: ('prefix' | 'suffix')[]): Run =>
  (layer, resources, config) => {
    if (!get(config, 'fieldSpecs').exists) refuse(config, 'This has no `fieldSpecs`, so kustomize stops. Add them.');
    return keys.reduce((all, key) => addAffix(layer, all, get(config, key), specsOf(config), `${key}es`), resources);
  };

const pairs =
  (key: string): Run =>
  (layer, resources, config) =>
    addPairs(layer, resources, get(config, key), specsOf(config));

const namespace: Run = (layer, resources, config) => {
  const subjects = textOf(config, 'setRoleBindingSubjects');
  if (!['', 'defaultOnly', 'allServiceAccounts', 'none'].includes(subjects)) {
    const message = 'This must be `defaultOnly`, `allServiceAccounts` or `none`, so kustomize stops.';
    refuse(get(config, 'setRoleBindingSubjects'), message);
  }
  const field = get(get(config, 'metadata'), 'namespace');
  return setNamespace(layer, resources, field, specsOf(config), subjects, isOn(config, 'unsetOnly'));
};

const mergePatches: Run = (layer, resources, config) => {
  const entries = [...itemsAt(get(config, 'paths')), get(config, 'patches')].filter((entry) => textOf(entry) !== '');
  if (entries.length === 0) refuse(config, 'This has neither `paths` nor `patches`, so kustomize stops. Add one.');
  return applyMergePatches(layer, resources, entries);
};

const image: Run = ({ build }, resources, config) =>
  changeEach(build, resources, config, imageChange(get(config, 'imageTag'), specsOf(config)));

const replacements: Run = (layer, resources, config) =>
  itemsAt(get(config, 'replacements')).reduce(
    (all, entry) => layer.build.attempt(() => applyReplacement(layer, all, entry)) ?? all,
    resources,
  );

const AFFIXES = strings('prefix suffix');

export const TRANSFORMERS: Plugins = new Map([
  ['AnnotationsTransformer', [{ annotations: 'strings' }, pairs('annotations')]],
  ['LabelTransformer', [{ labels: 'strings' }, pairs('labels')]],
  ['PrefixTransformer', [AFFIXES, affixes('prefix')]],
  ['SuffixTransformer', [AFFIXES, affixes('suffix')]],
  ['PrefixSuffixTransformer', [AFFIXES, affixes('prefix', 'suffix')]],
  ['NamespaceTransformer', [{ unsetOnly: 'bool', setRoleBindingSubjects: 'string' }, namespace]],
  ['ImageTagTransformer', [{ imageTag: IMAGE }, image]],
  ['HashTransformer', [{}, ({ build }, all, config) => changeEach(build, all, config, withHash)]],
  ['PatchTransformer', [PATCH, applyPatch]],
  ['PatchJson6902Transformer', [PATCH, (layer, all, config) => applyJson6902(layer, all, config, 'jsonOp')]],
  ['PatchStrategicMergeTransformer', [{ paths: ['string'], patches: 'string' }, mergePatches]],
  ['ReplacementTransformer', [{ replacements: [REPLACEMENT] }, replacements]],
  [
    'ReplicaCountTransformer',
    [{ replica: REPLICA }, (layer, all, config) => setReplicas(layer, all, get(config, 'replica'), specsOf(config))],
  ],
  ['ValueAddTransformer', [strings('value targetFilePath'), addValue]],
]);

export const GENERATORS: Plugins = new Map([
  ['ConfigMapGenerator', [GENERATOR, (layer, all, entry) => generate(layer, all, { kind: 'ConfigMap', entry })]],
  ['SecretGenerator', [GENERATOR, (layer, all, entry) => generate(layer, all, { kind: 'Secret', entry })]],
  [
    'HelmChartInflationGenerator',
    [CHART, (layer, all, entry) => inflate(layer, all, { entry, globals: entry, namespace: '' })],
  ],
]);

export function runPlugin(layer: Layer, resources: Resources, { root, id }: Resource, plugins: Plugins): Resources {
  const config = fieldOf(root);
  if (id.group !== '' || id.version !== 'builtin' || id.kind === 'IAMPolicyGenerator') {
    decline(config, `${code(id.kind)} is a plugin that Slipway does not run, so what it makes or changes is left out.`);
  }
  const [shape, run] =
    plugins.get(id.kind) ??
    refuse(
      config.get('kind'),
      `kustomize has no built-in ${code(id.kind)} for this list, so it stops. Check the kind.`,
    );
  checkShape(config, { ...shape, fieldSpecs: FIELD_SPECS }, true);
  return run(layer, resources, config);
}
