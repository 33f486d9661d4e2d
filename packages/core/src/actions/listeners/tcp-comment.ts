/**
 * A listener has no field for what stands in front of it, or for the port that its bootstrap has there. Until routes
 * say so, a comment keeps both in the files, where links, reloads and the command line find them.
 */
import type { Field } from '../../source/field.ts';

export const tcpComment = (bootstrapPort: number): string => `TCP routes, bootstrap port ${bootstrapPort}`;

/** The bootstrap port in such a comment within the listener. */
export function commentedTcpPort({ doc, fullSpan }: Field): number | undefined {
  const text = doc.text.slice(fullSpan.start, fullSpan.end);
  const port = /# TCP routes, bootstrap port (\d{1,5})\b/.exec(text)?.[1];
  return port === undefined ? undefined : Number(port);
}
