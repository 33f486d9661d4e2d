/** Which other files a kustomization or a chart may read. It goes by the text alone, and takes too much when in doubt. */
import { folderOf, joinPath } from '../base/paths.ts';

/** Every word and every whole value of a kustomization, as a path from its folder. Most name nothing. */
export function pathsNamedBy(path: string, text: string): string[] {
  const lines = text.split('\n').map((line) => line.slice(0, 2000).replace(/(?:^|\s)#.*/s, ''));
  const names = lines.flatMap((line) => {
    const value = line.replace(/^[\s-]*(?:\w+:(?:\s+|$))?["']?(?:[\w.-]+=)?/, '').trimEnd();
    return [value.replace(/["']$/, ''), ...value.split(/[\s,=[\]{}"']+/)];
  });
  return [...new Set(names)].flatMap((name) => (/^[^/]/.test(name) ? joinPath(folderOf(path), name) : []));
}

const FILES_USE = /\.Files\b(?:\.(?:Get|GetBytes|Lines|Glob)[ (]{1,9}(?:printf )?["`]([^"`*?[{%\n]*))?/g;

/** How the paths start that a template reads through `.Files`. Where that is computed, any file of the chart may be meant. */
export const prefixesReadBy = (chart: string, text: string): string[] =>
  Array.from(text.matchAll(FILES_USE), ([, start = '']) => (chart === '' ? start : `${chart}/${start}`));
