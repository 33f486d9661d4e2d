import type { Finding } from '../model/problem.ts';
import { FileTree } from '../render/file-tree.ts';
import { renderChart } from '../render/helm/index.ts';
import { resourcesIn } from '../render/resources.ts';
import type { ChartRequest } from '../render/types.ts';
import { readFile } from '../source/file.ts';
import type { Span } from '../source/span.ts';

export const chartYaml = (name: string, more = '') => `apiVersion: v2\nname: ${name}\nversion: 1.0.0\n${more}`;

/** Renders the chart at the root of some files. */
export function helm(given: Record<string, string>, request: Partial<ChartRequest> = {}) {
  const files = { 'Chart.yaml': chartYaml('demo'), ...given };
  const sources = new Map(Object.entries(files).map(([path, text]) => [path, readFile(path, text, new Map())]));
  const rendered = renderChart(new FileTree(sources), { name: 'test', chart: '.', ...request });
  /** As `file:line text`. */
  const place = (span: Span | null | undefined) => {
    const source = span && sources.get(span.file);
    if (!span || !source) return null;
    const base = source.layout.offsets[span.doc] ?? 0;
    const line = source.text.slice(0, base + span.start).split('\n').length;
    return `${span.file}:${line} ${source.text.slice(base + span.start, base + span.end)}`;
  };
  const codes = rendered.findings.map(({ code }: Finding) => code);
  return { ...rendered, resources: resourcesIn(rendered), codes, place };
}

/** A template whose one resource has the text that `body` prints under `out`. */
export const printing = (body: string, name = 'out') =>
  `{{ define "${name}" }}${body}{{ end }}kind: ${name}\nout: {{ include "${name}" . | toJson }}\n`;
