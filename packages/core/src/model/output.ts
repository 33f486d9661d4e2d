import type { TextEdit } from '../source/span.ts';
import type { Fix } from './problem.ts';

/** Why something cannot be generated or rewritten, and the way out. */
export interface Refusal {
  ok: false;
  reason: string;
  fixes: Fix[];
  /** It could be made with the reach `shared`, which would also change these environments. */
  sharedWith?: string[];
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
  /** The other environments that share the place where this is decided. With the reach `shared`, they change too. */
  sharedWith?: string[];
}

/** `environment`: no other environment may change. `shared`: a value changes where it is decided, for all that read it. */
export type Reach = 'environment' | 'shared';

/** Operations, as edits of the workspace's files. */
export type Lowered = Omit<Rewrite, 'title'>;

export const refuse = (reason: string, fixes: Fix[] = []): Refusal => ({ ok: false, reason, fixes });
