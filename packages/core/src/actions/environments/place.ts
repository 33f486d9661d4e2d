/** Where a new file must go to be deployed by an environment. */

import { freeFileName } from '../../base/names.ts';
import { folderOf, joinPath, relativePath } from '../../base/paths.ts';
import { code } from '../../base/words.ts';
import { type Refusal, type Rewrite, refuse } from '../../model/output.ts';
import { kustomizationsIn } from '../../render/environments/kustomizations.ts';
import { rootOf } from '../../render/environments/manifests.ts';
import type { Analysis } from '../../report/analysis.ts';
import { editsBetween } from '../../source/apply.ts';
import { toTextEdits } from '../../source/compile/index.ts';
import { appendItems } from '../../source/edit.ts';

export interface PlaceArgs {
  readonly environment?: string | null;
  readonly fileName: string;
  readonly text: string;
  /** A file of that name stays, and this one gets another. */
  readonly keepBoth?: boolean;
}

export interface Placed extends Rewrite {
  readonly path: string;
  /** It takes the place of other text. */
  readonly replaces: boolean;
}

/** In a chart, the user's own `{{` must stay text. */
const asTemplate = (text: string): string => text.replaceAll('{{', '{{ "{{" }}');

/** Asked of the whole workspace, since it edits the files as they are written. */
export function placeFile(
  analysis: Analysis,
  { environment: name, fileName, text, keepBoth }: PlaceArgs,
): Placed | Refusal {
  const { files } = analysis.workspace;
  const all = analysis.report.detail.environments;
  const environment = all.find((one) => one.name === name)?.environment;
  const [first = ''] = environment && 'paths' in environment ? environment.paths : [];
  const folder = !environment
    ? ''
    : 'kustomize' in environment
      ? joinPath('', environment.kustomize)
      : 'chart' in environment
        ? joinPath(environment.chart, 'templates')
        : Object.hasOwn(files, first)
          ? folderOf(first)
          : first;
  const wanted = joinPath(folder, fileName);
  const path = keepBoth ? freeFileName(wanted, (one) => Object.hasOwn(files, one)) : wanted;
  const isChart = environment !== undefined && 'chart' in environment;
  const edits = editsBetween(files, { ...files, [path]: isChart ? asTemplate(text) : text });
  const replaces = Object.hasOwn(files, path) && edits.length > 0;
  const notes = path === wanted ? [] : ['Both files then name the same objects. Merge them before you apply either.'];

  if (environment && 'kustomize' in environment) {
    const { index } = analysis;
    const resources = rootOf(kustomizationsIn(index.files).get(folder)?.file)?.get('resources');
    const isListed = resources?.items.some((item) => joinPath(folder, item.text ?? '') === path);
    const listing = isListed ? [] : resources && appendItems(resources, [relativePath(folder, path)]);
    if (!listing) return refuse(`The kustomization in ${code(environment.kustomize)} cannot be edited. Mend it first.`);
    edits.push(...toTextEdits(listing, index.layout));
  }
  const sharers = all.filter(
    (one) =>
      one.name !== name &&
      !one.defaultsOnly &&
      'chart' in one.environment &&
      isChart &&
      one.environment.chart === environment.chart,
  );
  if (sharers.length > 0) {
    notes.push(
      `The file holds the addresses of ${code(name ?? '')}, and every release of the chart deploys it. Put an \`if\` around it, or keep it outside the chart.`,
    );
  }
  return { ok: true, title: `${replaces ? 'Replace' : 'Add'} ${code(path)}`, edits, notes, path, replaces };
}
