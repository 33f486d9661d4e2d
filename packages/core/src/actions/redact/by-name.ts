/** Finding the values whose keys call them credentials, in a document that parses. */
import type { Mapping, Node, Scalar } from '../../source/tree.ts';
import { holdsCredential, isHarmless, namesCredential } from './names.ts';

/** What other files say about this one. */
export interface Wanted {
  /** Placeholders that fill a credential. */
  readonly variables: ReadonlySet<string>;
  /** Whether a template puts the Helm value at this path into a credential. */
  readonly isValue: (path: readonly string[]) => boolean;
  /** Whether this value, under this key, was seen to end up in a Secret. */
  readonly isTraced?: (key: string, text: string) => boolean;
  /** The text is a patch of a Secret. */
  readonly patchesSecret?: boolean;
}

export const NOTHING: Wanted = { variables: new Set(), isValue: () => false };

export const NAME_KEYS = ['name', 'key', 'path'];
export const VALUE_KEY = /^(?:value|default)$/;
/** A JAAS string keeps its module and the names of its options, whose values go by their shape. */
export const IS_JAAS = /LoginModule\s/;

export const isWanted = (path: readonly string[], wanted: Wanted): boolean =>
  holdsCredential(path) || wanted.variables.has(path.at(-1) ?? '') || wanted.isValue(path);

/** Whether the `value` beside this `name`, or beside this `path` of a JSON patch, must go. */
export function namesPair(name: string, wanted: Wanted): boolean {
  if (/^\/stringData\b/.test(name) || (wanted.patchesSecret && /^\/data\b/.test(name))) return true;
  const path = name.split(name.startsWith('/') ? '/' : '.');
  // Argo CD names a Helm value by its dotted path.
  return isWanted(path, wanted) || wanted.isValue(['values', ...path]) || namesCredential(name);
}

const isPair = ({ entries }: Mapping, wanted: Wanted): boolean =>
  !entries.has('operator') &&
  NAME_KEYS.some((key) => {
    const name = entries.get(key)?.value;
    return name?.kind === 'scalar' && namesPair(name.text, wanted);
  });

export function scalarsByName(root: Node, wanted: Wanted): Scalar[] {
  const found: Scalar[] = [];
  function visit(node: Node, path: readonly string[], taken: boolean): void {
    if (node.kind === 'scalar') {
      // A port or a count that a chart writes into a Secret stays, since the chart may calculate with it.
      const isTraced = wanted.isTraced?.(path.at(-1) ?? '', node.text) === true;
      const isCount =
        /^\d{1,5}$/.test(node.text) && !taken && !holdsCredential(path) && (isTraced || wanted.isValue(path));
      const isCredential = taken || isTraced || isWanted(path, wanted);
      if (isCredential && !isCount && !isHarmless(node.text) && !IS_JAAS.test(node.text)) found.push(node);
    } else if (node.kind === 'list') {
      node.items.forEach((item, at) => {
        const flag = node.items[at - 1];
        const follows = flag?.kind === 'scalar' && /^--[\w.-]+$/.test(flag.text) && namesCredential(flag.text);
        visit(item, path, taken || (follows && item.kind === 'scalar' && !item.text.startsWith('--')));
      });
    } else {
      const pair = isPair(node, wanted);
      const refers = node.entries.has('remoteRef') || node.entries.has('secretName');
      for (const { key, value } of node.entries.values()) {
        if (refers && key === 'secretKey') continue;
        const isData = wanted.patchesSecret === true && key === 'data' && path.length === 0;
        visit(value, [...path, key], taken || isData || (pair && VALUE_KEY.test(key)));
      }
    }
  }
  visit(root, [], false);
  return found;
}
