/** Where a new KafkaUser or KafkaTopic goes, and what its head must say for the operator to see it. */
import { CLUSTER_LABEL, freeFileName } from '../../base/names.ts';
import { folderOf, joinPath } from '../../base/paths.ts';
import { code } from '../../base/words.ts';
import type { EntityOperator } from '../../domains/entity/operators.ts';
import type { Facts } from '../../domains/kafka/kraft/facts.ts';
import { apiVersionOf } from '../../domains/schema/resource.ts';
import { declaredName } from '../../render/lower/new-resources.ts';
import { type Origin, RELEASE_NAME, RELEASE_NAMESPACE } from '../../render/types.ts';
import type { Analysis } from '../../report/analysis.ts';
import type { Transaction } from '../../report/transaction.ts';
import { addDocuments } from '../../source/edit.ts';
import { renderYaml } from '../../source/render.ts';
import type { Json } from '../../source/tree.ts';
import type { Resource } from '../../workspace/resources.ts';

export interface Home extends Pick<Facts, 'kafka' | 'release'> {
  readonly operator: EntityOperator;
}

export const namespaceOf = ({ operator }: Home): string =>
  operator.watches ?? (operator.section?.get('watchedNamespace').text || operator.resource.namespace);

/** A name with the prefix and suffix that kustomize gives the Kafka, since it gives them to every resource. */
export function asRendered({ output }: Analysis, kafka: Resource, name: string): string {
  const declared = declaredName(output?.originOf(kafka.root.get('metadata', 'name').span));
  const at = declared ? kafka.name.lastIndexOf(declared) : -1;
  if (!declared || at < 0) return name;
  const [prefix, suffix] = [kafka.name.slice(0, at), kafka.name.slice(at + declared.length)];
  return (name.startsWith(prefix) ? '' : prefix) + name + (name.endsWith(suffix) ? '' : suffix);
}

const usesReleaseName = (origin: Origin | undefined): boolean =>
  origin !== undefined && (origin.label === RELEASE_NAME || (origin.inputs ?? []).some(usesReleaseName));

function documentOf({ output }: Analysis, home: Home, kind: string, name: string, spec: Json): Json {
  const { kafka, release, operator } = home;
  const namespace = namespaceOf(home);
  // Where the Kafka leaves its namespace to kubectl or to Helm, so does what goes with it.
  const written = kafka.root.get('metadata', 'namespace');
  const isLeft = !written.exists || output?.originOf(written.span)?.label === RELEASE_NAMESPACE;
  const isImplied = isLeft && namespace === kafka.namespace;
  const selected = [...operator.selector].flatMap(([key, value]) => (value === undefined ? [] : [[key, value]]));
  const version = release.apiVersions.includes(kafka.version) ? kafka.version : (release.apiVersions[0] ?? 'v1');
  return {
    apiVersion: apiVersionOf(version),
    kind,
    metadata: {
      name,
      ...(!isImplied && { namespace }),
      labels: { [CLUSTER_LABEL]: kafka.name, ...Object.fromEntries(selected) },
    },
    spec,
  };
}

/** Adds a resource after the last of its `siblings`, or else at the end of the Kafka's file. */
export function addResource(
  transaction: Transaction,
  home: Home,
  siblings: readonly Resource[],
  resource: { kind: string; name: string; spec: Json },
): void {
  const { index, output, workspace } = transaction.analysis;
  const document = documentOf(transaction.analysis, home, resource.kind, resource.name, resource.spec);
  // A template's users and topics often come from a loop, and its last document may be in one.
  const isTemplated = ({ doc }: Resource): boolean => output !== undefined && /(?:^|\/)templates\//.test(doc.file);
  const { kafka } = home;
  if (usesReleaseName(output?.originOf(kafka.root.get('metadata', 'name').span)))
    transaction.notes.push(
      `The Kafka is named after the release, and the new labels say ${code(kafka.name)}. If it is installed under another name, give this environment that release name first.`,
    );
  const lastBeside = isTemplated(kafka) ? kafka : index.resources.findLast(({ doc }) => doc.file === kafka.doc.file);
  const { root, doc } = siblings.findLast((one) => !isTemplated(one)) ?? lastBeside ?? kafka;
  if (output || !/\.json$/i.test(doc.file)) {
    transaction.edit(addDocuments(root, [document]));
    return;
  }
  const path = joinPath(folderOf(doc.file), `${resource.name}.yaml`);
  const file = freeFileName(path, (one) => Object.hasOwn(workspace.files, one));
  transaction.apply([{ file, start: 0, end: 0, text: renderYaml(document) }]);
}
