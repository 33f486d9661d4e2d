/** API versions and kinds. */
import { distance } from 'fastest-levenshtein';
import { memoize } from '../../base/memo.ts';
import { nearest } from '../../base/nearest.ts';
import { code, plural } from '../../base/words.ts';
import type { Finding } from '../../model/problem.ts';
import { listWords } from '../../model/releases/fields/describe.ts';
import { MODELS } from '../../model/releases/fields/index.ts';
import { isClientKind, STRIMZI_GROUP, type StrimziKind } from '../../model/releases/kinds.ts';
import { FIRST_WITH_V1, LAST_WITH_V1BETA2, type Release } from '../../model/releases/table.ts';
import { safeFix, suggestion } from '../../model/rule.ts';
import { setFirst, setValue } from '../../source/edit.ts';
import type { Resource } from '../../workspace/resources.ts';
import type { Conversion } from './convert.ts';
import { apiVersionOf, isKnownVersion, validateAs } from './resource.ts';
import { unknownKind, versionDeprecated, versionNotServed } from './rules/objects.ts';

function notConverted(resource: Resource, release: Release, { edits, blockers }: Conversion): Finding {
  const advice =
    blockers[0] ??
    `Convert it to \`v1\`; on a running cluster, do so while the operator is on ${FIRST_WITH_V1.id} to ${LAST_WITH_V1BETA2.id}.`;
  const message = `Strimzi ${release.id} serves only \`v1\`, so the API server refuses ${code(resource.version)}. ${advice}`;
  return versionNotServed.at(resource.root.get('apiVersion'), message, {
    fixes: [suggestion('Convert it to `v1`', edits)],
  });
}

/** For a resource whose `apiVersion` the release does not serve. */
export function checkVersion(
  resource: Resource,
  kind: StrimziKind,
  release: Release,
  convert: () => Conversion,
): Finding | undefined {
  const field = resource.root.get('apiVersion');
  if (resource.fragment || field.unknown || (field.exists && field.string === undefined)) return undefined;
  const known = isKnownVersion(resource, kind);
  if (known && resource.version !== 'v1') return notConverted(resource, release, convert());
  const fitting = release.apiVersions.find((version) =>
    validateAs(resource, kind, release, version).every(({ severity }) => severity !== 'error'),
  );
  const meant = apiVersionOf(fitting ?? release.apiVersions[0] ?? 'v1');
  const what = !field.exists
    ? 'There is no `apiVersion`, so kubectl refuses the resource.'
    : known
      ? `API version \`v1\` is new in Strimzi ${FIRST_WITH_V1.id}, so on ${release.id} the API server refuses it.`
      : `Strimzi ${release.id} does not serve ${code(resource.apiVersion)}, so the API server refuses it, and its fields are not checked.`;
  const edits = fitting || known || !field.exists ? setFirst(resource.root.get('apiVersion'), meant) : undefined;
  return versionNotServed.at(field, `${what} Use ${code(meant)}.`, {
    fixes: [suggestion(`Use ${code(meant)}`, edits)],
  });
}

export interface Outdated {
  readonly resource: Resource;
  readonly conversion: Conversion;
}

/** One note for the resources of one cluster. Its fix converts them together, since `auto` judges a pool or a user by its Kafka. */
export function noteDeprecatedVersions(outdated: readonly Outdated[], about: string): Finding[] {
  const first = outdated[0]?.resource;
  if (!first) return [];
  const blocker = outdated.find(({ conversion }) => conversion.blockers.length > 0)?.conversion.blockers[0];
  const others = outdated.length > 1 ? ` and ${plural(outdated.length - 1, 'other resource')}` : '';
  const advice = blocker ?? `Convert ${others ? 'them' : 'it'} to \`v1\` before you upgrade.`;
  const message = `${code(first.version)} is deprecated, and ${LAST_WITH_V1BETA2.id} is the last release to serve it. That concerns this ${first.kind}${others}. ${advice}`;
  const edits = blocker ? undefined : outdated.flatMap(({ conversion }) => conversion.edits ?? []);
  const title = others ? `Convert all ${outdated.length} to \`v1\`` : 'Convert it to `v1`';
  return [versionDeprecated.at(first.root.get('apiVersion'), message, { about, fixes: [suggestion(title, edits)] })];
}

const OTHER_KINDS =
  'KafkaConnect KafkaConnector KafkaConnectS2I KafkaBridge KafkaMirrorMaker KafkaMirrorMaker2 KafkaRebalance';
const KINDS: readonly string[] = [...Object.keys(MODELS), ...OTHER_KINDS.split(' ')];

/** The kind whose `spec` has all of the keys that are written. */
function kindBySpec({ root }: Resource): string | undefined {
  const keys = root.get('spec').fields.map(({ name }) => name);
  const fitting = Object.entries(MODELS).filter(([, model]) => {
    const spec = model.fields.get('spec')?.shape;
    return spec?.type === 'object' && keys.every((key) => spec.fields.has(key));
  });
  return fitting.length === 1 ? fitting[0]?.[0] : undefined;
}

/** For a resource of no modelled kind, which may be one that is misspelled. */
export const checkKind = memoize((resource: Resource): Finding | undefined => {
  const { root, kind, apiVersion, version } = resource;
  const [group = ''] = apiVersion.split('/');
  if (group !== STRIMZI_GROUP) {
    if (
      !(Object.hasOwn(MODELS, kind) || isClientKind(kind)) ||
      distance(group.slice(0, 100).toLowerCase(), STRIMZI_GROUP) > 2
    )
      return undefined;
    const message = `No API group is called ${code(group)}, so kubectl refuses the resource. Did you mean ${code(STRIMZI_GROUP)}?`;
    const fix = suggestion(
      `Use ${code(apiVersionOf(version))}`,
      setValue(root.get('apiVersion'), apiVersionOf(version)),
    );
    return versionNotServed.at(root.get('apiVersion'), message, { fixes: [fix] });
  }
  const field = root.get('kind');
  if (KINDS.includes(kind.replace(/List$/, '')) || field.unknown) return undefined;
  const same = KINDS.find((other) => other.toLowerCase() === kind.toLowerCase());
  const meant = same ?? nearest(kind, KINDS) ?? kindBySpec(resource);
  const what = kind === '' ? 'There is no `kind`' : `Strimzi has no kind ${code(kind)}`;
  const advice = meant
    ? `Write ${code(`kind: ${meant}`)}.`
    : `Use one such as ${listWords(Object.keys(MODELS), 'or')}.`;
  const fix =
    meant &&
    (same ? safeFix : suggestion)(`Write ${code(`kind: ${meant}`)}`, setFirst(resource.root.get('kind'), meant));
  return unknownKind.at(field, `${what}, so kubectl refuses the document. ${advice}`, { fixes: [fix || undefined] });
});
