/** Runs the templates of all charts of a release. */

import { byCodeUnit } from '../../base/collections.ts';
import { formatCount, LIMITS } from '../../base/limits.ts';
import { memoize } from '../../base/memo.ts';
import { baseName } from '../../base/paths.ts';
import { limitReached } from '../../model/limit-rules.ts';
import type { Finding } from '../../model/problem.ts';
import type { ChartRequest, RenderedFile } from '../types.ts';
import { capabilities } from './chart/capabilities.ts';
import { valueAt } from './chart/coalesce.ts';
import type { Instance } from './chart/dependencies.ts';
import { type ChartFile, spanOf } from './chart/folder.ts';
import { textOf } from './chart/load.ts';
import { asValues, chartObject, filesObject, releaseObject } from './chart/objects.ts';
import { compile } from './compile.ts';
import { exponentsIn } from './exponents.ts';
import { findingFor } from './failures.ts';
import { FUNCTIONS } from './functions/index.ts';
import { withEndTrimmed } from './install-order.ts';
import { type Manifests, manifestsIn } from './manifests.ts';
import { Evaluator, type Library } from './template/evaluate.ts';
import { Failure } from './template/failure.ts';
import { type Block, isBlank, type Template } from './template/syntax.ts';
import { segmentsOf } from './template/text.ts';
import { type Dict, dict, dictOf, str } from './template/value.ts';

interface Job {
  /** As Helm names it: `parent/charts/child/templates/a.yaml`. */
  readonly name: string;
  readonly basePath: string;
  readonly file: ChartFile;
  /** Its chart's top object, which all templates of that chart share. */
  readonly top: Dict;
}

export const isLibrary = ({ chart }: Instance): boolean => textOf(chart.metadata.get('type')) === 'library';
export const isPartial = (name: string): boolean => baseName(name).startsWith('_');

export const templateNames = (instance: Instance): string[] =>
  instance.chart.folder.names.filter(
    (name) => name.startsWith('templates/') && (!isLibrary(instance) || isPartial(name)),
  );

/** Deeper files come first, so a parent's definition replaces its subchart's. */
const depthOf = ({ name }: Job): number => name.split('/').length;

function jobsOf(root: Instance, values: Dict, request: ChartRequest): Job[] {
  const jobs: Job[] = [];
  const shared = { Release: releaseObject(request), Capabilities: capabilities(request.apiVersions ?? []) };
  const visit = (instance: Instance, own: Dict, path: string): Dict => {
    const { folder } = instance.chart;
    const subcharts = instance.children.map((child) => {
      const part = valueAt(own, [child.name]);
      return [
        child.name,
        { value: visit(child, part?.kind === 'map' ? part : dict(), `${path}/charts/${child.name}`) },
      ] as const;
    });
    const top = dictOf({
      ...shared,
      Values: asValues(own),
      Chart: chartObject(instance, instance === root),
      Files: filesObject(folder),
      Subcharts: dict(new Map(subcharts)),
    });
    const asDot = asValues(top);
    for (const name of templateNames(instance)) {
      const file = folder.read(name);
      if (file) jobs.push({ name: `${path}/${name}`, basePath: `${path}/templates`, file, top: asDot });
    }
    return top;
  };
  visit(root, values, root.name);
  const ranked = jobs.map((job) => ({ job, depth: depthOf(job) }));
  return ranked.sort((a, b) => b.depth - a.depth || byCodeUnit(b.job.name, a.job.name)).map(({ job }) => job);
}

export interface Release {
  readonly files: RenderedFile[];
  /** Undefined where a file could not be parsed. */
  readonly parsed: readonly Template[] | undefined;
  readonly templates: ReadonlyMap<string, Block>;
}

/** It keeps its identity while the templates do. */
const tableOf = memoize((_chart: object, names: readonly string[], parsed: readonly Template[]) => {
  const templates = new Map<string, Block>();
  for (const [at, { body, defines }] of parsed.entries()) {
    templates.set(names[at] ?? '', body);
    for (const [name, block] of defines) if (!templates.has(name) || !isBlank(block)) templates.set(name, block);
  }
  return templates;
});

export function renderRelease(
  root: Instance,
  values: Dict,
  request: ChartRequest,
  standIn: Library['standIn'],
  findings: Finding[],
): Release {
  const jobs = jobsOf(root, values, request);
  const [names, parsed, runnable]: [string[], Template[], [Job, Block][]] = [[], [], []];
  for (const job of jobs) {
    const template = compile(job.file);
    if (template instanceof Failure) {
      findings.push(findingFor(template, job.file, values));
      continue;
    }
    names.push(job.name);
    parsed.push(template);
    if (!isPartial(job.name)) runnable.push([job, template.body]);
  }

  const templates = tableOf(root.chart.metadata.doc, names, parsed);
  const library: Library = { standIn, funcs: FUNCTIONS, templates };
  const outputs: (Manifests & { name: string; source: string })[] = [];
  let [steps, characters] = [0, 0];
  for (const [{ name, basePath, file, top }, body] of runnable) {
    if (steps > LIMITS.releaseSteps || characters > LIMITS.templateCharacters) {
      const limits = `${formatCount(LIMITS.releaseSteps)} steps or ${formatCount(LIMITS.templateCharacters)} characters`;
      findings.push(
        limitReached.at(spanOf(file), `The release's templates pass ${limits}. This one and the rest are left out.`),
      );
      break;
    }
    top.entries.set('Template', { value: asValues(dictOf({ Name: str(name), BasePath: str(basePath) })) });
    const evaluator = new Evaluator(library);
    try {
      const output = evaluator.render(body, top);
      characters += output.value.length;
      if (!name.endsWith('NOTES.txt')) {
        const { text, kinds } = manifestsIn(output, file.source);
        findings.push(...exponentsIn(text, evaluator.exponents));
        if (text.value) outputs.push({ name, source: file.archive ?? file.source.path, text, kinds });
      }
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      findings.push(findingFor(error, file, values));
    }
    steps += evaluator.budget.spent;
  }
  const files = withEndTrimmed(outputs.reverse()).map(({ source, text }) => ({
    source,
    text: text.value,
    segments: segmentsOf(text),
  }));
  return { files, parsed: parsed.length === jobs.length ? parsed : undefined, templates };
}
