import {
  accessSync,
  chmodSync,
  chownSync,
  constants,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { type Decoded, decodeFile, encodeWindows1252 } from '@slipway/core/view';
import { Failure, reading, reasonOf } from '../failure.ts';
import { decodeUtf8, type InputFile } from './file.ts';
import { DISK } from './tree.ts';

function encode(text: string, encoding: Decoded['encoding']): Buffer {
  if (encoding === 'windows-1252') return Buffer.from(encodeWindows1252(text));
  const bytes = Buffer.from(text, encoding === 'utf-8' ? 'utf8' : 'utf16le');
  return encoding === 'utf-16be' ? bytes.swap16() : bytes;
}

/** Writes beside the file and renames, so that a full disk or an interruption cannot leave half a file. */
function replace(path: string, bytes: Buffer): void {
  const draft = `${path}.slipway-${process.pid}`;
  const { mode, uid, gid } = statSync(path);
  try {
    writeFileSync(draft, bytes, { mode, flag: 'wx' });
    if (process.getuid?.() === 0) chownSync(draft, uid, gid);
    chmodSync(draft, mode);
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

function attempt(path: string, action: () => void): void {
  try {
    action();
  } catch (error) {
    throw new Failure(`cannot fix ${path}: ${reasonOf(error)}.`);
  }
}

/** Saves new texts, each in the encoding that its file had. Every file is checked before the first is written. */
export function writeBack(changes: readonly { file: InputFile; text: string }[]): void {
  const writes = changes.map(({ file: { path, text: old, encoding }, text }) => {
    if (path === null || encoding === 'base64') throw new Error('Only a text file on disk can be written back.');
    const refusal = (reason: string) => new Failure(`cannot fix ${path}: ${reason}. No file was changed.`);
    const [bytes, name] = [reading(path, () => DISK.bytesOf(path)), encoding.toUpperCase()];
    if (decodeFile(bytes, decodeUtf8)?.text !== old) throw refusal('it changed while it was checked. Run it again');
    if (!encode(old, encoding).equals(bytes)) {
      throw refusal(`it holds bytes that are not ${name}, and they would be lost. Save it as UTF-8`);
    }
    if (decodeFile(encode(text, encoding), decodeUtf8)?.text !== text) {
      throw refusal(`the fix needs characters that ${name} lacks. Save it as UTF-8`);
    }
    attempt(path, () => accessSync(path, constants.W_OK));
    return () => attempt(path, () => replace(realpathSync(path), encode(text, encoding)));
  });
  for (const write of writes) write();
}
