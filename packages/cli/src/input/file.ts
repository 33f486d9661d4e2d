import { resolve } from 'node:path';
import type { Readable } from 'node:stream';
import { type Decoded, decodeFile } from '@slipway/core/view';
import { Failure, reading, unreadable } from '../failure.ts';
import { DISK, MAX_BYTES } from './tree.ts';

export interface InputFile extends Decoded {
  /** Where it is on disk. Null for standard input and pipes. */
  readonly path: string | null;
}

export async function drain(stream: Readable, name: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of stream) {
      size += chunk.length;
      chunks.push(chunk);
      if (size > MAX_BYTES) break;
    }
  } catch (error) {
    throw unreadable(name, error);
  }
  return Buffer.concat(chunks);
}

/** A byte order mark stays in the text, so that a fixed file keeps it. */
const utf8 = new TextDecoder('utf-8', { ignoreBOM: true });

export const decodeUtf8 = (bytes: Uint8Array): string => utf8.decode(bytes);

export function decodeNamed(name: string, path: string | null, bytes: Buffer): InputFile {
  const file = decodeFile(bytes, decodeUtf8);
  if (file) return { ...file, path };
  throw new Failure(`cannot read ${name}: it is not text. Save it as UTF-8 or UTF-16.`);
}

export const readNamedFile = (path: string, tree = DISK): InputFile =>
  decodeNamed(
    path,
    resolve(path),
    reading(path, () => tree.bytesOf(path)),
  );
