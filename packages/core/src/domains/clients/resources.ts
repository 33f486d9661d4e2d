import { memoize } from '../../base/memo.ts';
import { type ClientKind, isClientKind, STRIMZI_GROUP } from '../../model/releases/kinds.ts';
import type { WorkspaceIndex } from '../../workspace/index.ts';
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
