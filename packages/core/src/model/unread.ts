import { groupBy } from '../base/collections.ts';
import { code, listOf } from '../base/words.ts';

export const UNREAD_REASONS = {
  syntax: 'not valid YAML',
  limit: 'past a limit',
  'not-text': 'not plain text',
  template: 'an unrendered template',
  patch: 'a patch that is not applied',
  'not-rendered': 'could not be rendered',
  'not-yaml': 'not taken for YAML',
  unused: 'input to kustomize or Helm that is not rendered',
  unrecognized: 'no resource or sidecar config',
} as const;

export type UnreadReason = keyof typeof UNREAD_REASONS;

/** A file, or a part of one, that was not understood. No verdict covers it. */
export interface UnreadPart {
  file: string;
  reason: UnreadReason;
  /** Where the part shows, from 1. Null for the whole file. */
  line: number | null;
  /** A hash of its text, by which a review sees that it changed. */
  digest: string;
}

/** One phrase for each reason, such as "`a.yaml` and `b.yaml:12` (not valid YAML)". */
export function describeUnread(
  parts: readonly UnreadPart[],
  most = 3,
  nameOf = (file: string): string => file,
): string[] {
  const locationOf = ({ file, line }: UnreadPart): string =>
    code(line === null || line === 1 ? nameOf(file) : `${nameOf(file)}:${line}`);
  return [...groupBy(parts, ({ reason }) => reason)].map(
    ([reason, own]) => `${listOf(own.map(locationOf), 'and', most)} (${UNREAD_REASONS[reason]})`,
  );
}
