import { memoize } from '../base/memo.ts';
import { code } from '../base/words.ts';
import { LAST_WITH_V1BETA2, LAST_WITH_ZOOKEEPER, NEWEST, type Release } from '../model/releases/table.ts';
import type { Why } from '../source/span.ts';
import type { Operator } from './operator.ts';
import type { Resource } from './resources.ts';
import type { ResolvedSettings } from './settings.ts';

export interface ReleaseChoice extends Why {
  readonly release: Release;
  /** Guessed from the resource, and not named by a setting or an operator. */
  readonly assumed: boolean;
}

/** The release where no resource has a say. The operator is `disputed` if one of another release fits as well. */
export function workspaceRelease(
  settings: ResolvedSettings,
  operator: Operator | undefined,
  disputed = false,
): ReleaseChoice {
  if (settings.release)
    return { release: settings.release, reason: 'Chosen in the settings.', span: null, assumed: false };
  if (operator?.release) {
    const reason = disputed
      ? `The files install the operator at several releases, and ${code(operator.resource.doc.file)} has the newest.`
      : `The image tag of the operator Deployment ${code(operator.resource.name)} names it.`;
    return { release: operator.release, reason, span: operator.container.get('image').span, assumed: disputed };
  }
  if (settings.install) return { ...settings.install, assumed: false };
  const reason =
    settings.defaultRelease === NEWEST
      ? 'Nothing in the files points to an older release.'
      : 'Nothing in the files points to a release, and this one was the newest when they were shared.';
  return { release: settings.defaultRelease, reason, span: null, assumed: true };
}

export const chooseRelease = memoize(
  (
    resource: Resource,
    settings: ResolvedSettings,
    operator: Operator | undefined,
    disputed: boolean | undefined,
  ): ReleaseChoice => {
    const general = workspaceRelease(settings, operator, disputed);
    if (!general.assumed || operator) return general;
    const zookeeper = resource.root.get('spec', 'zookeeper');
    if (resource.strimziKind === 'Kafka' && zookeeper.exists) {
      const reason = 'The Kafka has `spec.zookeeper`, and this is the last release that runs ZooKeeper.';
      return { release: LAST_WITH_ZOOKEEPER, reason, span: zookeeper.span, assumed: true };
    }
    const old = resource.strimziKind === 'Kafka' ? resource.version === 'v1beta2' : resource.version !== 'v1';
    if (!old) return general;
    const reason = `The ${resource.kind} is ${code(resource.version)}, and this is the last release that serves versions before \`v1\`.`;
    return { release: LAST_WITH_V1BETA2, reason, span: resource.root.get('apiVersion').span, assumed: true };
  },
);
