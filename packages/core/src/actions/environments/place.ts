/** Where a new file must go to be deployed by an environment. */

import { freeFileName } from '../../base/names.ts';
import { folderOf, joinPath, relativePath } from '../../base/paths.ts';
import { code } from '../../base/words.ts';
import { type Refusal, type Rewrite, refuse } from '../../model/output.ts';
import { kustomizationsIn } from '../../render/environments/kustomizations.ts';
import { rootOf } from '../../render/environments/manifests.ts';
import type { Analysis } from '../../report/analysis.ts';
import type { EnvironmentSummary } from '../../report/types.ts';
import { editsBetween } from '../../source/apply.ts';
import { toTextEdits } from '../../source/compile/index.ts';
import { appendItems, setEntries } from '../../source/edit.ts';
import type { Field } from '../../source/field.ts';
import { asTemplate, switchOf } from './templates.ts';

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

const BOTH = 'Both files then name the same objects. Merge them before you apply either.';

function placed(path: string, replaces: boolean, edits: Placed['edits'], notes: string[]): Placed {
  return { ok: true, title: `${replaces ? 'Replace' : 'Add'} ${code(path)}`, edits, notes, path, replaces };
}

/** The values file that only this release reads, where it has one. */
function ownValues({ index, report }: Analysis, { name, environment }: EnvironmentSummary): Field | undefined {
  const last = 'chart' in environment ? environment.values?.at(-1) : undefined;
  const path = joinPath('', last ?? '');
  const isShared = report.detail.environments.some((one) => one.name !== name && one.files.includes(path));
  return isShared ? undefined : rootOf(index.files.get(path));
}

/** A template that one release switches on. Undefined where it has no values of its own, or a schema refuses the key. */
function placeForRelease(analysis: Analysis, release: EnvironmentSummary, folder: string, args: PlaceArgs) {
  const { files } = analysis.workspace;
  const label = release.label.toLowerCase().replace(/[^a-z\d]+/g, '-');
  const wanted = joinPath(folder, args.fileName.replace(/(?=\.ya?ml$)/, `-${label}`));
  const path = args.keepBoth ? freeFileName(wanted, (one) => Object.hasOwn(files, one)) : wanted;
  const [key, values] = [switchOf(path), ownValues(analysis, release)];
  const switching = values && (values.get(key).bool ? [] : setEntries(values, { [key]: true }));
  if (!switching) return undefined;
  const own = editsBetween(files, { ...files, [path]: asTemplate(args.text, key) });
  const edits = [...own, ...toTextEdits(switching, analysis.index.layout)];
  const after = analysis.withChanges({ edits }).report.detail.environments.find(({ name }) => name === release.name);
  if (after?.failure && !release.failure) return undefined;
  const replaces = Object.hasOwn(files, path) && own.length > 0;
  const notes = [
    ...(path === wanted ? [] : [BOTH]),
    ...(switching.length > 0
      ? [`Only a release that sets ${code(key)} deploys it, so the others stay as they are.`]
      : []),
  ];
  return placed(path, replaces, edits, notes);
}

/** Asked of the whole workspace, since it edits the files as they are written. */
export function placeFile(
  analysis: Analysis,
  { environment: name, fileName, text, keepBoth }: PlaceArgs,
): Placed | Refusal {
  const { files } = analysis.workspace;
  const all = analysis.report.detail.environments;
  const summary = all.find((one) => one.name === name);
  const environment = summary?.environment;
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
  const notes = path === wanted ? [] : [BOTH];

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
  if (summary && sharers.length > 0) {
    const alone = placeForRelease(analysis, summary, folder, { fileName, text, keepBoth });
    if (alone) return alone;
    notes.push(
      `The file holds the addresses of ${code(name ?? '')}, and every release of the chart deploys it. Put an \`if\` around it, or keep it outside the chart.`,
    );
  }
  return placed(path, replaces, edits, notes);
}
