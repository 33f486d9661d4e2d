/** Blanking the credentials in the resources that a report carries for a review. */
import { hashText } from '../../base/hash.ts';
import { canonical } from '../../base/json.ts';
import type { DeployedResource } from '../../model/deployed.ts';
import type { Report } from '../../report/types.ts';
import type { Json } from '../../source/tree.ts';
import { blankText } from './workspace.ts';

/** Null, as for a kind that is not Strimzi's, where a cut leaves no JSON behind. */
function parsed(text: string): Json {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

function blankResource(resource: DeployedResource): DeployedResource {
  if (resource.body.content === null) return resource;
  const text = JSON.stringify(resource.body.content, null, 1);
  const left = blankText(text);
  if (left === text) return resource;
  const content = parsed(left);
  return { ...resource, body: { content, digest: hashText(canonical(content)) }, withheld: resource.body.digest };
}

/** `compare` still tells that a credential changed. */
export function withoutCredentials(report: Report): Report {
  const deployed = { ...report.detail.deployed, resources: report.detail.deployed.resources.map(blankResource) };
  return { ...report, detail: { ...report.detail, deployed } };
}
