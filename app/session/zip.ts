import { strToU8, zipSync } from 'fflate';
import type { Files } from './workspace.ts';

export function zipFiles(files: Files): Uint8Array<ArrayBuffer> {
  const entries = Object.entries(files).map(([path, text]) => [path, strToU8(text)]);
  return new Uint8Array(zipSync(Object.fromEntries(entries)));
}
