import type { Field } from './field.ts';
import type { Edit } from './span.ts';
import type { Json } from './tree.ts';

/**
 * A change, as data. It says what to do to which field, and holds no offsets, so a change to rendered output can be
 * made in the patch or the values file that the field came from.
 */
export type Operation = FieldOperation | TextOperation;

export type FieldOperation = { readonly field: Field } & (
  | { readonly op: 'set'; readonly value: Json }
  | { readonly op: 'set-first'; readonly value: string }
  | { readonly op: 'set-entries'; readonly values: Readonly<Record<string, Json>> }
  | { readonly op: 'replace-entry'; readonly entries: object }
  | { readonly op: 'append'; readonly items: readonly Json[] }
  | { readonly op: 'remove'; readonly children: readonly Field[]; readonly prune: number }
  | { readonly op: 'comment'; readonly text: string }
  | { readonly op: 'rename'; readonly key: string }
  | { readonly op: 'move'; readonly to: Field; readonly value: Json }
  | { readonly op: 'add-documents'; readonly documents: readonly unknown[] }
  | { readonly op: 'quote' | 'quote-key' | 'wrap' | 'unwrap' | 'pairs-to-items' | 'delete-document' }
);

/** For text that does not parse, and so has no fields. */
export interface TextOperation extends Edit {
  readonly op: 'text';
}
