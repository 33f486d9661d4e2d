/** What a report carries for a review. An edit pays only for one lookup a resource: the rest waits until it is read. */
import { flatMap, groupBy } from '../base/collections.ts';
import { hashText } from '../base/hash.ts';
import { canonical, isRecord } from '../base/json.ts';
import { memoize } from '../base/memo.ts';
import {
  type AbsentChart,
  type Deployed,
  type DeployedResource,
  isStrimziGroup,
  type ResourceBody,
  type SourceLine,
  type Unrendered,
} from '../model/deployed.ts';
import { STRIMZI_GROUP } from '../model/releases/kinds.ts';
import type { Files } from '../render/environments/types.ts';
import type { RenderedOutput } from '../render/output.ts';
import { sourceOf } from '../render/trace.ts';
import type { Field } from '../source/field.ts';
import { indexAt, type Span } from '../source/span.ts';
import type { Json } from '../source/tree.ts';
import type { WorkspaceIndex } from '../workspace/index.ts';
import type { Resource } from '../workspace/resources.ts';
import { digestOf } from './unread.ts';

type JsonObject = Record<string, Json>;

/** The namespace is part of a resource's name. The rest only the API server and kubectl write. */
const NOT_CONTENT = [
  'namespace',
  'uid',
  'resourceVersion',
  'generation',
  'creationTimestamp',
  'managedFields',
  'selfLink',
];
const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';

const without = (object: object, keys: readonly string[]): JsonObject =>
  Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key)));

function contentOf({ root }: Resource): Json {
  const { json } = root;
  if (!isRecord(json)) return {};
  const content = without(json, ['status']);
  if (!isRecord(content.metadata)) return content;
  const metadata = without(content.metadata, NOT_CONTENT);
  if (isRecord(metadata.annotations)) metadata.annotations = without(metadata.annotations, [LAST_APPLIED]);
  return { ...content, metadata };
}

const groupOf = ({ strimziKind, apiVersion }: Resource): string =>
  strimziKind ? STRIMZI_GROUP : apiVersion.slice(0, Math.max(0, apiVersion.lastIndexOf('/')));

const bodyOf = memoize((resource: Resource): ResourceBody => {
  let content: Json | undefined;
  let digest: string | undefined;
  return {
    get content() {
      content ??= isStrimziGroup(groupOf(resource)) ? contentOf(resource) : null;
      return content;
    },
    get digest() {
      digest ??= hashText(canonical(content ?? contentOf(resource)));
      return digest;
    },
  };
});

function linesOf(field: Field, value: Json, describe: (span: Span) => string): string[] {
  const parts = Array.isArray(value) ? [...value.entries()] : isRecord(value) ? Object.entries(value) : [];
  return [describe(field.span), ...parts.flatMap(([key, part]) => linesOf(field.get(key), part, describe))];
}

const firstInEachFile = (lines: readonly string[]): string[] =>
  [...groupBy(lines, (line) => line.replace(/^\d+/, '')).values()].flatMap((all) => all.slice(0, 1));

function toDeployed(
  resource: Resource,
  environment: string | null,
  lineAt: (span: Span) => SourceLine,
): DeployedResource {
  const { root, doc, kind, namespace, name } = resource;
  const body = bodyOf(resource);
  let lines: string | undefined;
  const describe = (span: Span): string => {
    const { file, line } = lineAt(span);
    return file === doc.file ? String(line) : `${line} ${file.replaceAll('\n', ' ')}`;
  };
  return {
    environment,
    file: doc.file,
    kind,
    group: groupOf(resource),
    namespace,
    name,
    body,
    get lines() {
      lines ??= (
        body.content === null && environment !== null
          ? firstInEachFile(linesOf(root, root.json ?? null, describe))
          : linesOf(root, body.content, describe)
      ).join('\n');
      return lines;
    },
  };
}

const asWritten = memoize(
  (resource: Resource, firstLine: number): DeployedResource =>
    toDeployed(resource, null, ({ file, start }) => ({
      file,
      line: firstLine + indexAt(resource.doc.lineStarts, start),
    })),
);

/** A kustomization describes resources, and is none. */
const isDeployed = ({ kind, apiVersion }: Resource): boolean =>
  kind !== '' && !apiVersion.startsWith('kustomize.config.k8s.io/');

export const plainResources = ({ resources, layout }: WorkspaceIndex): DeployedResource[] =>
  resources
    .filter(isDeployed)
    .map((resource) => asWritten(resource, layout[resource.doc.file]?.lines[resource.doc.doc] ?? 1));

/** Those of an environment, with their lines in the workspace's files. */
export function renderedResources(
  resources: readonly Resource[],
  environment: string,
  files: Files,
  output: RenderedOutput,
): DeployedResource[] {
  const lineAt = (rendered: Span): SourceLine => {
    const { file, doc, start } = sourceOf(files, output, rendered);
    const source = files.get(file);
    return { file, line: (source?.layout.lines[doc] ?? 1) + indexAt(source?.docs[doc]?.lineStarts ?? [], start) };
  };
  return flatMap(resources, (resource) =>
    isDeployed(resource) ? [toDeployed(resource, environment, lineAt)] : undefined,
  );
}

export function deployedFrom(
  files: Files,
  resources: readonly DeployedResource[],
  unrendered: readonly Unrendered[] = [],
  absent: readonly AbsentChart[] = [],
): Deployed {
  let digests: Deployed['digests'] | undefined;
  return {
    resources,
    unrendered,
    absent,
    get digests() {
      digests ??= Object.fromEntries([...files].map(([path, file]) => [path, digestOf(file)]));
      return digests;
    },
  };
}
