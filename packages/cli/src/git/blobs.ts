import { Failure } from '../failure.ts';
import { MAX_BYTES } from '../input/tree.ts';
import { askGit } from './run.ts';

const LACKING =
  'this clone lacks the text of some files, as a partial clone does, and Slipway fetches nothing. Clone without `--filter`, or in GitHub Actions without `filter` and `sparse-checkout`.';

/** The texts of the files that were asked for last, read with one call of git. */
export class Blobs {
  private loaded = new Map<string, Buffer>();

  /** The output is cut off where a file is too large. Those after it are then read one by one. */
  load(ids: readonly string[]): void {
    this.loaded = new Map();
    if (ids.length === 0) return;
    const asked = { input: `${ids.join('\n')}\n`, limit: MAX_BYTES + 1_000 };
    const { ok, output, complaint } = askGit(['cat-file', '--batch'], asked);
    if (!ok) throw new Failure(complaint.includes('promisor') ? LACKING : `git cannot read a file: ${complaint}`);
    let at = 0;
    for (const id of ids) {
      const start = output.indexOf('\n', at) + 1;
      if (start === 0) return;
      const [, type, size] = output.toString('latin1', at, start - 1).split(' ');
      if (type !== 'blob') throw new Failure(LACKING);
      const end = start + Math.min(Number(size), MAX_BYTES);
      if (end > output.length) return;
      this.loaded.set(id, output.subarray(start, end));
      at = start + Number(size) + 1;
    }
  }

  bytesOf(id: string): Buffer {
    if (!this.loaded.has(id)) this.load([id]);
    const bytes = this.loaded.get(id);
    if (!bytes) throw new Failure(`git gave no text for the object ${id}. Check the clone with \`git fsck\`.`);
    return bytes;
  }
}
