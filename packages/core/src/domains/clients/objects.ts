/** The API versions and names of the kinds whose other fields are not checked. */
import { memoize } from '../../base/memo.ts';
import { isDnsSubdomain } from '../../base/names.ts';
import { code, listOf, plural } from '../../base/words.ts';
import type { Finding } from '../../model/problem.ts';
import { MODELS } from '../../model/releases/fields/index.ts';
import { CLIENT_KINDS, type ClientKind } from '../../model/releases/kinds.ts';
import { FIRST_WITH_V1, LAST_WITH_V1BETA2, RELEASES, type Release } from '../../model/releases/table.ts';
import type { WorkspaceIndex } from '../../workspace/index.ts';
import type { Resource } from '../../workspace/resources.ts';
import { ValidationContext } from '../schema/context.ts';
import { checkMetadata } from '../schema/metadata.ts';
import { apiVersionOf } from '../schema/resource.ts';
import { versionDeprecated, versionNotServed } from '../schema/rules/objects.ts';
import { checkFields } from '../schema/walk.ts';
import { clientKindOf, releaseOfClient } from './resources.ts';
import { kindRemoved, serviceName } from './rules.ts';

const LONGEST_SERVICE_NAME = 63;
const CONVERT = `Some fields differ in \`v1\`, so convert the file with Strimzi’s \`v1-api-conversion\` tool.`;

const serves = (release: Release, { apiVersion }: Resource, kind: ClientKind): boolean =>
  CLIENT_KINDS[kind].isIn(release) && release.apiVersions.some((version) => apiVersionOf(version) === apiVersion);

function checkServiceName({ root, name }: Resource, kind: ClientKind): Finding[] {
  const suffix = CLIENT_KINDS[kind].service;
  if (suffix === null || !isDnsSubdomain(name)) return [];
  const room = LONGEST_SERVICE_NAME - suffix.length;
  if (name.length <= room && !name.includes('.')) return [];
  const message = `The operator makes a Service called ${code(name + suffix)}, which the API server refuses. Use a name of at most ${room} characters, with no dots.`;
  return [serviceName.at(root.get('metadata', 'name'), message)];
}

const checkNames = memoize((resource: Resource, kind: ClientKind, release: Release): readonly Finding[] => {
  const context = new ValidationContext({ release, version: resource.version }, false, false);
  const metadata = resource.root.get('metadata');
  // Every kind has the same metadata.
  const shape = MODELS.Kafka.fields.get('metadata')?.shape;
  if (metadata.isMap && shape?.type === 'object') checkFields(context, metadata, shape);
  checkMetadata(context, resource.root);
  return [...context.findings, ...checkServiceName(resource, kind)];
});

function notServed(resource: Resource, kind: ClientKind, release: Release): Finding {
  const { isIn, successor } = CLIENT_KINDS[kind];
  if (successor && !isIn(release)) {
    const last = RELEASES.findLast(isIn);
    const message = `Strimzi ${release.id} has no ${kind}${last ? `, which ends with ${last.id}` : ''}, so the API server refuses it. Use ${successor}.`;
    return kindRemoved.at(resource.root.get('kind'), message);
  }
  const field = resource.root.get('apiVersion');
  const served = listOf(release.apiVersions.map(apiVersionOf).map(code), 'or');
  if (!field.exists)
    return versionNotServed.at(field, `There is no \`apiVersion\`, so kubectl refuses the resource. Use ${served}.`);
  const advice =
    resource.apiVersion === apiVersionOf('v1')
      ? `It is new in ${FIRST_WITH_V1.id}. Use ${served}.`
      : `Use ${served}.${release.apiVersions.includes('v1') ? ` ${CONVERT}` : ''}`;
  const message = `Strimzi ${release.id} does not serve ${kind} at ${code(resource.apiVersion)}, so the API server refuses it. ${advice}`;
  return versionNotServed.at(field, message);
}

function noteOutdated([first, ...others]: readonly Resource[]): Finding[] {
  if (!first) return [];
  const rest = others.length > 0 ? ` and ${plural(others.length, 'other resource')}` : '';
  const message = `${code(first.version)} is deprecated, and ${LAST_WITH_V1BETA2.id} is the last release to serve it. That concerns this ${first.kind}${rest}. ${CONVERT}`;
  return [versionDeprecated.at(first.root.get('apiVersion'), message, { about: 'clients' })];
}

export function checkObjects(index: WorkspaceIndex): Finding[] {
  const findings: Finding[] = [];
  const outdated: Resource[] = [];
  const general = index.release.release;
  for (const resource of index.resources) {
    const kind = clientKindOf(resource);
    if (!kind) continue;
    const { release, assumed } = releaseOfClient(index, resource);
    findings.push(...checkNames(resource, kind, release));
    if (resource.root.get('apiVersion').unknown) continue;
    // A release that is only assumed refuses nothing that another one serves.
    const judges = assumed ? RELEASES : [release];
    if (!judges.some((one) => serves(one, resource, kind))) {
      const last = assumed
        ? RELEASES.findLast((one) => one.order <= release.order && CLIENT_KINDS[kind].isIn(one))
        : null;
      findings.push(notServed(resource, kind, last ?? release));
    } else if (resource.version !== 'v1' && !CLIENT_KINDS[kind].successor) {
      const isDue = assumed
        ? index.kafkas.length > 0 && general.apiVersions.includes('v1')
        : release.apiVersions.includes('v1');
      if (isDue) outdated.push(resource);
    }
  }
  return findings.concat(noteOutdated(outdated));
}
