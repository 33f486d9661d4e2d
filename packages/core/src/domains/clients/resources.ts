import { memoize } from '../../base/memo.ts';
import { type ClientKind, isClientKind, STRIMZI_GROUP } from '../../model/releases/kinds.ts';
import type { WorkspaceIndex } from '../../workspace/index.ts';
import { Nearby } from '../../workspace/nearby.ts';
import type { ReleaseChoice } from '../../workspace/release.ts';
import type { Resource } from '../../workspace/resources.ts';

/** Undefined for other kinds, and for their namesakes in other API groups. */
export function clientKindOf({ kind, apiVersion }: Resource): ClientKind | undefined {
  return isClientKind(kind) && (apiVersion.startsWith(`${STRIMZI_GROUP}/`) || !apiVersion.includes('/'))
    ? kind
    : undefined;
}

export const clientsOf = (index: WorkspaceIndex, ...kinds: ClientKind[]): Resource[] =>
  kinds.flatMap((kind) => index.ofKind(kind).filter(clientKindOf));

/** A pasted part of a Kafka has no name, and may lack what a client needs. */
export const wholeKafkas = memoize((kafkas: readonly Resource[]): readonly Resource[] =>
  kafkas.filter(({ fragment }) => !fragment),
);

const everyKafka = memoize((kafkas: readonly Resource[]): Nearby => new Nearby(wholeKafkas(kafkas), () => ['any']));

/** Where nothing names the release, one from before `v1` shares that of the nearest Kafkas, if they agree. */
export function releaseOfClient(index: WorkspaceIndex, resource: Resource): ReleaseChoice {
  const own = index.releaseOf(resource);
  if (!own.assumed || resource.version === 'v1') return own;
  const near = everyKafka(index.kafkas).find('any', undefined, resource) ?? [];
  const [first, ...others] = near.map((kafka) => index.releaseOf(kafka));
  const isOlder = first?.assumed && first.release.order < own.release.order;
  return isOlder && others.every(({ release }) => release === first.release) ? first : own;
}
