import type { Finding } from '../model/problem.ts';
import { FileTree } from '../render/file-tree.ts';
import { renderChart } from '../render/helm/index.ts';
import { renderKustomization } from '../render/kustomize/index.ts';
import { resourcesIn } from '../render/resources.ts';
import { originAt } from '../render/source-map.ts';
import type { Origin } from '../render/types.ts';
import { readFile, type SourceFile } from '../source/file.ts';
import type { Span } from '../source/span.ts';

export type Files = Record<string, string>;

export const KAFKA = `apiVersion: kafka.strimzi.io/v1
kind: Kafka
metadata:
  name: main
spec:
  kafka:
    listeners:
      - name: plain
        port: 9092
        type: internal
        tls: false
      - name: edge
        port: 9094
        type: loadbalancer
        tls: true
    config:
      num.partitions: 3
`;

export const POOL = `apiVersion: kafka.strimzi.io/v1
kind: KafkaNodePool
metadata:
  name: nodes
  labels:
    strimzi.io/cluster: main
spec:
  replicas: 3
  roles: [controller, broker]
  storage: {type: ephemeral}
`;

export const APP = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: app
spec:
  template:
    spec:
      containers:
        - name: app
          image: shop:1
          envFrom:
            - configMapRef: {name: settings}
        - name: proxy
          image: envoy
`;

/** A patch for one of the resources above, with `spec` in flow style. */
export const patchOf = (resource: string, spec: string): string =>
  `${resource.split('\n', 4).join('\n')}\nspec: ${spec}\n`;

/** A base with those three resources, and `prod` with these fields. Other paths start at `prod`. */
export const overlay = (fields: string, others: Files = {}): Files => ({
  'base/kustomization.yaml': 'resources: [kafka.yaml, pool.yaml, app.yaml]\n',
  'base/kafka.yaml': KAFKA,
  'base/pool.yaml': POOL,
  'base/app.yaml': APP,
  'prod/kustomization.yaml': `resources:\n  - ../base\n${fields}`,
  ...Object.fromEntries(
    Object.entries(others).map(([path, text]) => [path.replace(/^(?:\.\.\/)?/, (up) => (up ? '' : 'prod/')), text]),
  ),
});

export const sourcesOf = (files: Files, before?: ReadonlyMap<string, SourceFile>): Map<string, SourceFile> =>
  new Map(
    Object.entries(files).map(([path, text]) => {
      const old = before?.get(path);
      return [path, old?.text === text ? old : readFile(path, text, new Map(), old?.docs)];
    }),
  );

export function build(files: Files, folder = 'prod', sources = sourcesOf(files)) {
  const rendered = renderKustomization(new FileTree(sources), { name: 'test', kustomize: folder }, renderChart);
  const resources = resourcesIn(rendered);
  const offsetOf = ({ file, doc }: Span): number => sources.get(file)?.layout.offsets[doc] ?? 0;
  const lineOf = (span: Span | null): string =>
    span ? `${span.file}:${files[span.file].slice(0, offsetOf(span) + span.start).split('\n').length}` : '';
  const textOf = (span: Span): string => files[span.file].slice(offsetOf(span) + span.start, offsetOf(span) + span.end);
  const describe = ({ span }: Origin): string => (span ? `${lineOf(span)} ${textOf(span)}` : '');

  /** The origin of the rendered value that follows `lead`, such as `replicas: `. */
  function origin(kind: string, lead: string): Origin {
    const file = rendered.files[resources.findIndex((one) => one.kind === kind)];
    const start = file.text.indexOf(lead) + lead.length;
    const found = start >= lead.length && originAt(file, start, file.text.indexOf('\n', start));
    if (!found) throw new Error(`No ${lead} in ${file.text}`);
    return found;
  }

  /** The place and the text of a value, then of what it overrode. */
  function chain(kind: string, lead: string): string[] {
    const places: string[] = [];
    for (let one: Origin | undefined = origin(kind, lead); one; one = one.overrode) places.push(describe(one));
    return places;
  }

  return {
    ...rendered,
    resources,
    origin,
    chain,
    inputs: (kind: string, lead: string) => origin(kind, lead).inputs?.map(describe),
    resource: (kind: string) => resources.find((one) => one.kind === kind),
    problems: rendered.findings.map(({ code, span }: Finding) => `${code} ${lineOf(span)}`),
    messages: rendered.findings.map(({ message }) => message).join('\n'),
  };
}
