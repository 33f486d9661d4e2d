import { memoize } from '../../base/memo.ts';
import type { Finding } from '../../model/problem.ts';
import { MODELS } from '../../model/releases/fields/index.ts';
import { STRIMZI_GROUP, type StrimziKind, servedVersions } from '../../model/releases/kinds.ts';
import { LAST_WITH_V1BETA2, type Release } from '../../model/releases/table.ts';
import type { Resource } from '../../workspace/resources.ts';
import { ValidationContext } from './context.ts';
import { checkMetadata } from './metadata.ts';
import { deprecatedField } from './rules/fields.ts';
import { checkFields } from './walk.ts';

export const apiVersionOf = (version: string): string => `${STRIMZI_GROUP}/${version}`;

export const isServed = ({ apiVersion, version }: Resource, kind: StrimziKind, release: Release): boolean =>
  servedVersions(release, kind).includes(version) && apiVersion === apiVersionOf(version);

/** Some release serves it. */
export const isKnownVersion = (resource: Resource, kind: StrimziKind): boolean =>
  isServed(resource, kind, LAST_WITH_V1BETA2);

/** What the API server finds in a resource, its API version aside, if it were of `version`. */
export function validateAs(
  resource: Resource,
  kind: StrimziKind,
  release: Release,
  version: string,
  onZooKeeper = false,
): Finding[] {
  // A `...` line stands for omitted fields, and is reported itself.
  const partial = resource.fragment || resource.doc.diagnostics.some((diagnostic) => diagnostic.kind === 'ellipsis');
  const context = new ValidationContext({ release, version }, partial, onZooKeeper);
  checkFields(context, resource.root, MODELS[kind]);
  checkMetadata(context, resource.root);
  return context.findings;
}

/** A version that the release does not serve is one mistake, so the fields are judged by the most lenient one. */
export const checkResource = memoize(
  (resource: Resource, kind: StrimziKind, release: Release, onZooKeeper: boolean): readonly Finding[] => {
    const validate = (version: string): Finding[] => validateAs(resource, kind, release, version, onZooKeeper);
    if (isServed(resource, kind, release)) return validate(resource.version);
    if (resource.fragment) return validate(release.apiVersions.at(-1) ?? 'v1');
    const apiVersion = resource.root.get('apiVersion');
    // The fields of a version from before these releases are not known.
    if (apiVersion.exists && !apiVersion.unknown && !isKnownVersion(resource, kind)) return [];
    return validate('v1beta2').filter((finding) => finding.code !== deprecatedField.code);
  },
);
