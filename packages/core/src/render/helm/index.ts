/** Renders a Helm chart as `helm template` does, and traces each piece of the output to its source. */

import { joinPath } from '../../base/paths.ts';
import { code } from '../../base/words.ts';
import { limitReached } from '../../model/limit-rules.ts';
import type { Finding } from '../../model/problem.ts';
import type { FileTree } from '../file-tree.ts';
import { renderDeclined, renderFailed } from '../rules.ts';
import type { ChartRequest, Rendered, RenderedFile } from '../types.ts';
import { absenceFindings, absentIn } from './absent.ts';
import { KUBERNETES_VERSION } from './chart/capabilities.ts';
import { coalesce } from './chart/coalesce.ts';
import { instantiate } from './chart/dependencies.ts';
import { workspaceFolder } from './chart/folder.ts';
import { type Chart, ChartLoader, isOutside, textOf } from './chart/load.ts';
import { parseVersion, satisfies } from './functions/semver.ts';
import { givenValues } from './given.ts';
import { renderRelease } from './release.ts';
import { replacedLists } from './replaced-lists.ts';
import { schemaFindings } from './schema.ts';
import type { Library } from './template/evaluate.ts';
import { Budget, Failure } from './template/failure.ts';
import type { Dict } from './template/value.ts';
import { unreadValues } from './unread-values.ts';

const RELEASE_NAME = /^(?=.{1,53}$)[a-z\d](?:[-a-z\d]*[a-z\d])?(?:\.[a-z\d](?:[-a-z\d]*[a-z\d])?)*$/;

/** What Helm checks before it runs any template. */
function refusalsOf({ metadata }: Chart, { release }: ChartRequest): Finding[] {
  const [type, range] = [metadata.get('type'), metadata.get('kubeVersion')];
  const version = parseVersion(KUBERNETES_VERSION);
  const findings: Finding[] = [];
  if (textOf(type) === 'library')
    findings.push(renderFailed.at(type, 'A library chart only serves other charts, so Helm does not render it.'));
  if (textOf(range) && version && !satisfies(version, textOf(range))) {
    const message = `The chart asks for Kubernetes ${code(textOf(range))}, and \`helm template\` assumes ${code(KUBERNETES_VERSION)}, so it refuses the chart.`;
    findings.push(renderFailed.at(range, message));
  }
  if (release && !RELEASE_NAME.test(release)) {
    const message = `Helm refuses the release name ${code(release)}. Use up to 53 small letters, digits, \`-\` and \`.\`.`;
    findings.push(renderFailed.at(metadata.get('name'), message, { about: release }));
  }
  return findings;
}

function renderLoaded(chart: Chart, given: Dict, request: ChartRequest, findings: Finding[]): RenderedFile[] {
  const budget = new Budget();
  const root = instantiate(chart, given, budget);
  const values = coalesce(given, root, budget);
  const absent = absentIn(root);
  const helpers = new Set<string>();
  const standIn: Library['standIn'] = (name, origin) => {
    if (absent.length === 0) return undefined;
    helpers.add(name);
    return { kind: 'unknown', name, origin };
  };
  findings.push(...schemaFindings(root, values), ...replacedLists(given, values));
  const { files, parsed, templates } = renderRelease(root, values, request, standIn, findings);
  if (parsed) findings.push(...unreadValues(root, given, templates, parsed));
  findings.push(...absenceFindings(absent, [...helpers], values));
  return files;
}

function render(tree: FileTree, request: ChartRequest, findings: Finding[]): RenderedFile[] {
  const path = joinPath('', request.chart);
  if (isOutside(request.chart) || isOutside(path)) {
    findings.push(
      renderDeclined.at(null, `The chart ${code(request.chart)} lies outside the files that are open.`, {
        about: path,
      }),
    );
    return [];
  }
  const chart = new ChartLoader(tree, findings).load(workspaceFolder(tree, path));
  if (!chart) return [];
  const place = chart.metadata.get('name').span;
  findings.push(...refusalsOf(chart, request));
  const given = givenValues(tree, request, place, findings);
  try {
    return given ? renderLoaded(chart, given, request, findings) : [];
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    const { kind, message, subject } = error;
    if (kind === 'limit')
      findings.push(limitReached.at(place, `Merging this release's values ${message}, so it is not rendered.`));
    else
      findings.push(
        renderFailed.at(subject?.origin?.span ?? place, `${message}. Helm renders nothing.`, { about: message }),
      );
    return [];
  }
}

export function renderChart(tree: FileTree, request: ChartRequest): Rendered {
  const findings: Finding[] = [];
  const files = render(tree, request, findings);
  // Aliases run one template several times, and many templates may fail in one helper.
  const distinct = new Map(findings.map((finding) => [JSON.stringify([finding.span, finding.message]), finding]));
  return { files, findings: [...distinct.values()] };
}
