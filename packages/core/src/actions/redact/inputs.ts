/** Whole files that feed a Secret: the inputs of a kustomize generator, patches, and files named as credentials. */
import { groupBy } from '../../base/collections.ts';
import { baseName, folderOf, joinPath } from '../../base/paths.ts';
import { parseDocument } from '../../source/parse.ts';
import { splitFile } from '../../source/split.ts';
import { linesIn } from './by-lines.ts';
import { generatorsIn, itemsAt, nodesIn, targetsSecret, textAt } from './by-tree.ts';
import { type Cut, REDACTED, redacting } from './cuts.ts';
import { namesCredential } from './names.ts';

/** `env`: lines of `KEY=value`. `content`: all of it is one value. */
export type InputRole = 'env' | 'content' | 'patch' | 'other patch';

const ENV_FILE = /\.(?:env|properties)$|(?:^|\/)\.env\b/;
const KEY_FILE = /\.(?:key|p12|pfx|jks|keytab)$|(?:^|\/)\.?(?:htpasswd|pgpass)$/;

function inputsOf(text: string): [string, InputRole][] {
  const { root, diagnostics } = parseDocument(text, new Map());
  if (root?.kind !== 'map' || diagnostics.length > 0) {
    const block = /secretGenerator\W(?:.|\r?\n(?![+-]?[A-Za-z]))*/.exec(text)?.[0] ?? '';
    const patches = /\bSecret\b/.test(text) ? [...text.matchAll(/\bpath: *["']?([\w./-]+)/g)] : [];
    return [
      ...(block.match(/[\w./-]+/g) ?? []).map((path): [string, InputRole] => [
        path,
        ENV_FILE.test(path) ? 'env' : 'content',
      ]),
      ...patches.map((match): [string, InputRole] => [match[1] ?? '', 'patch']),
    ];
  }
  const inputs: [string, InputRole][] = [];
  for (const node of nodesIn(root)) {
    if (node.kind === 'map' && node.entries.has('target'))
      inputs.push([textAt(node, 'path') ?? '', targetsSecret(node) ? 'patch' : 'other patch']);
    for (const generator of generatorsIn(node)) {
      inputs.push([textAt(generator, 'env') ?? '', 'env']);
      for (const item of itemsAt(generator, 'envs')) inputs.push([textAt(item) ?? '', 'env']);
      for (const item of itemsAt(generator, 'files'))
        inputs.push([textAt(item)?.replace(/^[^=]*=/, '') ?? '', 'content']);
    }
  }
  return inputs;
}

export function findInputs(files: ReadonlyMap<string, string>): Map<string, InputRole> {
  const roles = new Map<string, InputRole>();
  const byName = groupBy(files.keys(), baseName);
  for (const file of files.keys()) {
    const isNamed = namesCredential(baseName(file).replace(/\.(?:txt|env|properties)$/, ''));
    if (KEY_FILE.test(file) || (isNamed && /^[^.]*(?:\.txt|\.password)?$/.test(baseName(file))))
      roles.set(file, 'content');
    else if (isNamed && ENV_FILE.test(file)) roles.set(file, 'env');
  }
  for (const [file, text] of files) {
    // A manifest keeps its structure, whatever its name.
    if (roles.has(file) && /^(?:apiVersion|kind):/m.test(text)) roles.delete(file);
  }
  for (const [file, text] of files) {
    if (!/secretGenerator|\btarget\b/i.test(text) || !/secret|patches/i.test(text)) continue;
    for (const [path, role] of splitFile(file, text).flatMap(({ start, end }) => inputsOf(text.slice(start, end)))) {
      const exact = joinPath(folderOf(file), path);
      // Files that were opened one by one have lost their folders.
      const loose = (byName.get(baseName(path)) ?? []).filter(
        (other) => folderOf(other) === '' || folderOf(file) === '',
      );
      for (const input of files.has(exact) ? [exact] : loose) {
        if (input !== file && (!role.endsWith('patch') || (roles.get(input) ?? 'other patch') === 'other patch'))
          roles.set(input, role);
      }
    }
  }
  for (const [file, text] of files) {
    // A patch or a piece of a diff does not say its kind. Unless something shows otherwise, its `data` is a Secret's.
    const isPiece =
      !/\bkind"?:/.test(text) && (/secret/i.test(baseName(file)) || /\bpath"?: *["']?\/data\b/.test(text));
    if (!roles.has(file) && (isPiece || /^\+\+\+ \S*secret/im.test(text))) roles.set(file, 'patch');
  }
  return roles;
}

export function cutInput(text: string, role: InputRole | undefined): Cut[] {
  if (role === 'content') return [{ ...redacting(0, text.trimEnd().length), verbatim: true }];
  if (role !== 'env') return [];
  return linesIn(text).map(({ start, text: line }) => {
    const key = /^\uFEFF?\s*(?:export +)?[\w.-]+ *=(?!=*$)|^[A-Z_]+=$/.exec(line)?.[0];
    return redacting(start + (key?.length ?? 0), start + line.length, key ? REDACTED : '');
  });
}
