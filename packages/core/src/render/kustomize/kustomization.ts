/** Finds and checks the kustomization of a folder. */

import { memoize } from '../../base/memo.ts';
import { baseName, joinPath } from '../../base/paths.ts';
import { code, listOf } from '../../base/words.ts';
import type { Finding } from '../../model/problem.ts';
import type { Field } from '../../source/field.ts';
import type { SourceFile } from '../../source/file.ts';
import { KUSTOMIZATION_NAMES } from '../../source/file-types.ts';
import { renderDeclined, renderFailed } from '../rules.ts';
import { type Layer, refuse } from './build.ts';
import { settingsIn } from './read.ts';
import { get, KUSTOMIZATION, shapeFaults, textOf } from './settings.ts';

const VERSIONS = new Map([
  ['Kustomization', 'kustomize.config.k8s.io/v1beta1'],
  ['Component', 'kustomize.config.k8s.io/v1alpha1'],
]);

const DECLINED = {
  vars: 'so each `$(NAME)` stays as written. Use `replacements`, which `kustomize edit fix --vars` writes for you',
  crds: 'so the references that they describe are not followed. Use `configurations`',
  openapi: "so lists are merged by Kubernetes' own schema only. Use JSON patches for the lists of custom resources",
  buildMetadata: 'so its labels and annotations are missing from the preview',
  validators: 'so they are not run',
  helmChartInflationGenerator: 'so its charts are left out. Use `helmCharts`',
};

export const isComponent = (root: Field): boolean => textOf(root, 'kind') === 'Component';

const faultsOf = memoize((root: Field): readonly Finding[] => {
  const faults = shapeFaults(root, KUSTOMIZATION);
  const kind = textOf(root, 'kind') || 'Kustomization';
  const version = VERSIONS.get(kind);
  const fail = (where: Field, message: string): number => faults.push(renderFailed.at(where, message));
  if (!version) {
    fail(get(root, 'kind'), `The kind is ${code(kind)}, so kustomize stops. Use \`Kustomization\` or \`Component\`.`);
  } else if ((textOf(root, 'apiVersion') || version) !== version) {
    fail(get(root, 'apiVersion'), `A ${kind} has the API version ${code(version)}, so kustomize stops at this one.`);
  }
  // kustomize folds the older spellings into the newer first, and an empty list is lost on the way.
  const counts = (field: Field): boolean =>
    /^(?:bases|imageTags)$/i.test(field.name)
      ? field.items.length > 0
      : field.exists && field.string !== '' && !/^(?:kind|apiVersion)$/i.test(field.name);
  if (faults.length === 0 && !root.fields.some(counts)) {
    fail(root, 'This kustomization is empty, so kustomize stops. List its files under `resources`.');
  }
  for (const [key, consequence] of Object.entries(DECLINED)) {
    const field = get(root, key);
    if (field.items.length + field.fields.length === 0) continue;
    faults.push(
      renderDeclined.at(field, `Slipway does not render \`${key}\`, ${consequence}.`, { span: field.keySpan }),
    );
  }
  return faults;
});

const filesOf = ({ build, folder }: Layer): SourceFile[] =>
  KUSTOMIZATION_NAMES.flatMap((name) => build.tree.file(joinPath(folder, name)) ?? []);

export const hasKustomization = (layer: Layer): boolean => filesOf(layer).length > 0;

/** The root of a folder's kustomization. `where` names the folder, unless it is the one that is built. */
export function loadKustomization({ build, folder }: Layer, where: Field | null): Field {
  const files = filesOf({ build, folder });
  const [file] = files;
  const named = code(folder || '.');
  if (!file) {
    refuse(where, `The folder ${named} has no \`kustomization.yaml\`, so kustomize stops. Add one, or name its files.`);
  }
  const root = settingsIn(file, where);
  if (files.length > 1) {
    const names = listOf(files.map(({ path }) => code(baseName(path))));
    build.report(renderFailed.at(root, `The folder ${named} has ${names}, so kustomize stops. Keep one of them.`));
  }
  const faults = faultsOf(root);
  for (const fault of faults) build.report(fault);
  // A misspelt `resources` must not make every patch look wrong as well.
  if (faults.some((fault) => fault.code === renderFailed.code)) build.incomplete = true;
  return root;
}
