import type { TextEdit } from '../source/span.ts';
import type { Fix } from './problem.ts';

/** Why something cannot be generated or rewritten, and the way out. */
export interface Refusal {
  ok: false;
  reason: string;
  fixes: Fix[];
}

/** Text that is ready to paste. */
export interface Generated {
  ok: true;
  text: string;
  /** A name to download it under. */
  fileName: string;
  /** One sentence that says where it goes. */
  destination: string;
  notes: string[];
}

/** A change to the user's files, shown as a diff before it is applied. */
export interface Rewrite {
  ok: true;
  title: string;
  /** An edit at offset 0 of a file that does not exist creates that file. */
  edits: TextEdit[];
  notes: string[];
}

export const refuse = (reason: string, fixes: Fix[] = []): Refusal => ({ ok: false, reason, fixes });
