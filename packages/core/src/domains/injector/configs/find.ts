import { byCodeUnit } from '../../../base/collections.ts';
import { memoize } from '../../../base/memo.ts';
import { code } from '../../../base/words.ts';
import type { Finding } from '../../../model/problem.ts';
import { Field } from '../../../source/field.ts';
import type { Doc } from '../../../source/file.ts';
import type { WorkspaceIndex } from '../../../workspace/index.ts';
import { type Config, readConfig } from './config.ts';
import { memberOf } from './decode.ts';
import { configsIn } from './entries.ts';
import { baseNameOf } from './identity.ts';
import { unloadedConfig } from './rules.ts';
import { shapeOf } from './shape.ts';

export interface Found {
  /** In path order, then as written. */
  readonly configs: readonly Config[];
  /** The configs that are files, by path. */
  readonly byPath: ReadonlyMap<string, Config>;
  /** The first document of each file that has one. */
  readonly firstDocs: ReadonlyMap<string, Doc>;
  readonly findings: readonly Finding[];
}

const YAML_FILE = /\.ya?ml$/i;

const fileConfig = memoize((doc: Doc): Config => readConfig({ id: doc.file, root: Field.rootOf(doc), entry: null }));

/** Outside the place where configs belong, a name alone is too little to go by. */
function isSurelyConfig(doc: Doc): boolean {
  if (shapeOf(doc) !== 'config') return false;
  const has = (key: string): boolean => memberOf(Field.rootOf(doc), key).exists;
  return has('name') && ['inherits', 'containers', 'initContainers', 'env', 'volumes'].some(has);
}

const laterDocument = memoize((doc: Doc, afterConfig: boolean): Finding | undefined => {
  if (afterConfig ? shapeOf(doc) === 'other' : !isSurelyConfig(doc)) return undefined;
  const message =
    'The injector reads only the first document of a file, so this one is no config. Move it to a file of its own.';
  return unloadedConfig.at(memberOf(Field.rootOf(doc), 'name'), message);
});

function otherExtension(doc: Doc): Finding {
  const message = `${code(baseNameOf(doc.file))} looks like a sidecar config, but the injector loads only YAML files, so it is not previewed. Rename it to end in \`.yaml\`.`;
  return unloadedConfig.at(memberOf(Field.rootOf(doc), 'name'), message, { severity: 'info' });
}

function inFileOrder(a: Config, b: Config): number {
  return byCodeUnit(a.file, b.file) || a.root.doc.doc - b.root.doc.doc;
}

/** Finds the configs among a workspace's files and ConfigMaps. */
export const findConfigs = memoize((index: WorkspaceIndex): Found => {
  const firstDocs = new Map<string, Doc>();
  const byPath = new Map<string, Config>();
  const later: Doc[] = [];
  const otherFiles: Doc[] = [];
  for (const doc of index.docs) {
    if (!doc.root && !doc.fatal) continue;
    const first = !firstDocs.has(doc.file);
    if (first) firstDocs.set(doc.file, doc);
    const likeness = shapeOf(doc);
    if (!first && likeness !== 'other') later.push(doc);
    if (!first || likeness !== 'config') continue;
    if (YAML_FILE.test(doc.file)) byPath.set(doc.file, fileConfig(doc));
    else otherFiles.push(doc);
  }
  // The loop also visits the parents that it adds.
  for (const { inherits } of byPath.values()) {
    const parent = inherits && !inherits.upward && !byPath.has(inherits.target) && firstDocs.get(inherits.target);
    if (parent && shapeOf(parent) !== 'other') byPath.set(parent.file, fileConfig(parent));
  }

  const entries = index.ofKind('ConfigMap').map((configMap) => configsIn(configMap));
  return {
    configs: [...byPath.values(), ...entries.flatMap(({ items }) => items)].sort(inFileOrder),
    byPath,
    firstDocs,
    findings: [
      ...later.flatMap((doc) => (YAML_FILE.test(doc.file) && laterDocument(doc, byPath.has(doc.file))) || []),
      ...otherFiles.filter((doc) => !byPath.has(doc.file) && isSurelyConfig(doc)).map(otherExtension),
      ...entries.flatMap(({ findings }) => findings),
    ],
  };
});

export const configsById = memoize(
  (index: WorkspaceIndex): ReadonlyMap<string, Config> =>
    new Map(findConfigs(index).configs.map((config) => [config.id, config])),
);
