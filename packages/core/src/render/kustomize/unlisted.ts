/** Resource files that lie beside a kustomization, and that none of them names. */
import { groupBy } from '../../base/collections.ts';
import { memoize } from '../../base/memo.ts';
import { baseName, folderOf, joinPath } from '../../base/paths.ts';
import { code } from '../../base/words.ts';
import type { Finding } from '../../model/problem.ts';
import { suggestion } from '../../model/rule.ts';
import { appendItems } from '../../source/edit.ts';
import type { Field } from '../../source/field.ts';
import type { SourceFile } from '../../source/file.ts';
import { isKustomization } from '../../source/file-types.ts';
import type { FileTree } from '../file-tree.ts';
import { rootOf } from './read.ts';
import { fileNotListed } from './rules.ts';
import { get, textOf } from './settings.ts';

/** These are read by tools, or applied by hand to start a deployment, so they are at home beside a kustomization. */
const TOOLING =
  /^(?:builtin$|skaffold\/|(?:[\w.-]+\.)?(?:argoproj\.io|fluxcd\.io|config\.k8s\.io|kpt\.dev|x-k8s\.io|backstage\.io)\/)/;

const rootsOf = ({ docs }: SourceFile): Field[] => docs.map((doc) => rootOf(doc)).filter(({ exists }) => exists);

/** Every word that could be a path, in comments too: a line that is commented out was left out on purpose. */
const wordsOf = memoize((file: SourceFile): readonly string[] => {
  const scalars = (field: Field): string[] =>
    [field.text ?? [], ...[...field.fields, ...field.items].map(scalars)].flat();
  return [...file.text.split(/[\s"',=#[\]{}]+/), ...rootsOf(file).flatMap(scalars)].filter((word) =>
    /\.ya?ml$/.test(word),
  );
});

const isPluginConfig = memoize((file: SourceFile): boolean =>
  rootsOf(file).some((root) => root.get('apiVersion').text === 'builtin' || root.get('files').isList),
);

const nameOf = (root: Field): string => `${root.get('kind').text} ${code(root.get('metadata', 'name').text ?? '')}`;

/** A Secret beside a kustomization is most often a sample, or is applied by hand. */
const isResource = (root: Field): boolean =>
  root.get('kind').exists &&
  root.get('kind').text !== 'Secret' &&
  root.get('metadata', 'name').exists &&
  !TOOLING.test(root.get('apiVersion').text ?? 'builtin') &&
  !root.get('metadata', 'annotations', 'config.kubernetes.io/local-config').exists;

/** The kinds and names of the resources that a kustomization lists, itself or through its bases. */
function declaredBy(tree: FileTree, start: Field, byFolder: ReadonlyMap<string, readonly SourceFile[]>): Set<string> {
  const names = new Set<string>();
  const roots = new Set([start]);
  for (const root of roots) {
    for (const entry of ['resources', 'bases', 'components'].flatMap((key) => get(root, key).items)) {
      const path = joinPath(folderOf(root.doc.file), textOf(entry));
      const file = tree.file(path);
      for (const resource of file ? rootsOf(file) : []) names.add(nameOf(resource));
      for (const base of byFolder.get(path)?.flatMap(rootsOf) ?? []) roots.add(base);
    }
  }
  return names;
}

export function findUnlistedFiles(tree: FileTree): Finding[] {
  const paths = tree.pathsUnder('');
  const kustomizations = paths.filter(isKustomization).flatMap((path) => tree.file(path) ?? []);
  if (kustomizations.length === 0) return [];
  const byFolder = groupBy(kustomizations, ({ path }) => folderOf(path));
  const listed = new Set(
    kustomizations.flatMap((file) => wordsOf(file).map((word) => joinPath(folderOf(file.path), word))),
  );
  // A plugin's paths start at whichever kustomization uses it, so only the names of its files are compared.
  const plugins = [...listed].flatMap((path) => tree.file(path) ?? []).filter((file) => isPluginConfig(file));
  const named = new Set(plugins.flatMap((file) => wordsOf(file).map(baseName)));
  const declared = memoize((root: Field) => declaredBy(tree, root, byFolder));

  return paths.flatMap((path) => {
    const name = baseName(path);
    const [beside] = byFolder.get(folderOf(path)) ?? [];
    if (!beside || !/^[^.].*\.ya?ml$/.test(name) || isKustomization(path) || listed.has(path) || named.has(name))
      return [];
    const [kustomization] = rootsOf(beside);
    const file = tree.file(path);
    const roots = file ? rootsOf(file) : [];
    const [first] = roots;
    if (!kustomization?.isMap || !first || !roots.every(isResource)) return [];
    // A namesake of a listed resource is a patch or an alternative. As a resource it would stop the build.
    const namesakes = roots.filter((root) => declared(kustomization).has(nameOf(root))).length;
    const [list, item] = namesakes === 0 ? ['resources', name] : ['patches', { path: name }];
    const edits = namesakes % roots.length === 0 ? appendItems(get(kustomization, list), [item]) : undefined;
    const effect =
      namesakes === 0 ? `kustomize does not deploy ${nameOf(first)}` : `it does not change ${nameOf(first)}`;
    const isStrimzi = roots.some((root) => root.get('apiVersion').text?.includes('.strimzi.io/'));
    return fileNotListed.at(
      first.get('kind'),
      `No kustomization lists ${code(name)}, so ${effect}. Add it to \`${list}\` in ${code(beside.path)}.`,
      { severity: isStrimzi ? 'warning' : 'info', fixes: [suggestion(`List it under ${list}`, edits)] },
    );
  });
}
