/** A workspace as the browser keeps it: a design, and what matters only on this machine. */
import * as v from 'valibot';
import type { Settings } from '../model/workspace.ts';
import { type Design, DesignSchema, readDocument, SettingsSchema } from './document.ts';
import type { Outcome } from './failure.ts';

export interface Saved extends Design {
  /** The example that the files are, for as long as they are untouched, and the settings that it brought. */
  example: { id: string; settings: Settings } | null;
  activeFile: string | null;
  /** It came as a link or a file. */
  received: boolean;
}

export const SavedSchema = v.object({
  ...DesignSchema.entries,
  example: v.nullable(v.object({ id: v.string(), settings: SettingsSchema })),
  activeFile: v.nullable(v.string()),
  received: v.boolean(),
});

export const toSaved = (design: Design, received = false): Saved => ({
  ...design,
  example: null,
  activeFile: null,
  received,
});

export function toDesign({ example: _example, activeFile: _file, received: _received, ...design }: Saved): Design {
  return design;
}

export const readSaved = (json: string): Outcome<Saved> => readDocument(json, SavedSchema, 'saved workspace');
