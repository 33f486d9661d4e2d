/**
 * The one document behind links, exports and saved workspaces. Every later release must open it whole, so a version
 * only ever gains optional keys. Any other change takes a new version, and a step here that upgrades the old one.
 */
import * as v from 'valibot';
import { code } from '../base/words.ts';
import type { Blanked } from '../model/blanked.ts';
import { mergeNotes, type Note } from '../model/notes.ts';
import type { Baseline, Settings, Workspace } from '../model/workspace.ts';
import type { Disk } from './disk.ts';
import { type Carrier, damaged, newer, type ReadResult } from './failure.ts';

export const FORMAT_VERSION = 1;
const FORMAT = 'slipway-design';

export interface WorkspaceDocument extends Required<Workspace> {
  /** Random, and the same in every copy that is shared, so that one sent back finds its origin. */
  id: string;
  name: string;
  baseline: Baseline | null;
  notes: readonly Note[];
  /** The ID of the open preview. */
  preview: string;
  /** The name of the environment that is shown; empty for the files that none takes. */
  environment?: string;
  /** The release that each cluster was judged by when it was shared, by `namespace/name`. */
  releases: Record<string, string>;
  /** What its sender left out. */
  blanked?: Blanked;
  /** It was made by Share. A file without this key is somebody's backup. */
  shared?: boolean;
  /** The environments that its reader is shown side by side. It is not saved. */
  sideBySide?: string[];
}

export const emptyDocument = (id: string, name: string): WorkspaceDocument => ({
  id,
  name,
  files: {},
  settings: {},
  baseline: null,
  notes: [],
  preview: 'listeners',
  releases: {},
});

// `v.record` drops keys such as `constructor`, which are good file names.
const recordOf = <Value>(schema: v.GenericSchema<Value>): v.GenericSchema<Record<string, Value>> =>
  v.custom<Record<string, Value>>(
    (record) =>
      typeof record === 'object' &&
      record !== null &&
      !Array.isArray(record) &&
      Object.values(record).every((value) => v.is(schema, value)),
  );

const Texts = recordOf(v.string());

const optionalText = v.optional(v.string());
const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const LAST_DATE = 8.64e15;

const texts = v.array(v.string());
const environment = { name: v.string(), namespace: optionalText, strimzi: optionalText, variables: v.optional(Texts) };

const EnvironmentSchema = v.union([
  v.looseObject({ ...environment, kustomize: v.string() }),
  v.looseObject({
    ...environment,
    chart: v.string(),
    values: v.optional(texts),
    set: v.optional(recordOf(v.union([v.string(), v.number(), v.boolean()]))),
    release: optionalText,
    apiVersions: v.optional(texts),
  }),
  v.looseObject({ ...environment, paths: texts }),
]);

const SettingsSchema = v.looseObject({
  strimzi: optionalText,
  featureGates: optionalText,
  namespace: optionalText,
  dnsDomain: optionalText,
  previewNodeIds: v.optional(v.array(v.number())),
  annotationNamespace: optionalText,
  variables: v.optional(Texts),
  defaultRelease: optionalText,
  environments: v.optional(v.array(EnvironmentSchema)),
  environment: optionalText,
});

const words = {
  id: v.string(),
  author: optionalText,
  text: v.string(),
  createdAt: v.pipe(count, v.maxValue(LAST_DATE)),
};

const namesakes = v.optional(v.array(v.string()));

const NoteSchema = v.looseObject({
  ...words,
  anchor: v.variant('kind', [
    v.looseObject({
      kind: v.literal('subject'),
      subject: v.string(),
      environment: optionalText,
      file: optionalText,
      ordinal: v.optional(count),
      namesakes,
    }),
    v.looseObject({
      kind: v.literal('line'),
      file: v.string(),
      line: count,
      quote: v.string(),
      within: optionalText,
      namesakes,
    }),
  ]),
  anchorVersion: count,
  replies: v.array(v.looseObject(words)),
  resolved: v.boolean(),
  resolvedVersion: count,
  deleted: v.optional(v.boolean()),
});

const BlankedSchema = v.object({
  leftOut: v.array(
    v.object({ file: v.string(), inBaseline: v.boolean(), secrets: texts, values: count, byGuess: v.boolean() }),
  ),
  variables: texts,
  changed: v.array(v.object({ name: v.string(), line: v.optional(count) })),
});

export const DocumentSchema = v.object({
  id: v.string(),
  name: v.string(),
  files: Texts,
  settings: SettingsSchema,
  baseline: v.nullable(v.looseObject({ label: v.string(), files: Texts, settings: v.optional(SettingsSchema) })),
  notes: v.pipe(
    v.array(NoteSchema),
    v.transform((notes): readonly Note[] => mergeNotes(notes)),
  ),
  preview: v.string(),
  environment: optionalText,
  releases: Texts,
  blanked: v.optional(BlankedSchema),
  shared: v.optional(v.boolean()),
  sideBySide: v.optional(texts),
});

const Header = v.object({ format: v.literal(FORMAT), version: v.pipe(count, v.minValue(1)) });

/** The JSON of a document. A carrier may add keys of its own beside the workspace's. */
export const writeDocument = (content: object, indent?: number): string =>
  JSON.stringify({ format: FORMAT, version: FORMAT_VERSION, ...content }, null, indent);

export function readDocument<Value>(
  json: string,
  schema: v.GenericSchema<unknown, Value>,
  carrier: Carrier,
): ReadResult<Value> {
  let document: unknown;
  try {
    document = JSON.parse(json);
  } catch {
    return damaged(carrier, 'its content is not JSON');
  }
  if (!v.is(Header, document)) return damaged(carrier, 'it holds no Slipway workspace');
  if (document.version > FORMAT_VERSION) return newer(carrier, document.version);
  const result = v.safeParse(schema, document, { abortEarly: true });
  if (result.success) return { ok: true, value: result.output };
  return damaged(carrier, `${code(v.getDotPath(result.issues[0]) ?? '')} is missing or of the wrong type`);
}

/** A workspace as the browser keeps it: the document, and what matters only on this machine. */
export interface Saved extends WorkspaceDocument {
  /** The example that the files are, for as long as they are untouched, and the settings that it brought. */
  example: { id: string; settings: Settings } | null;
  activeFile: string | null;
  /** It came as a link or a file. */
  received: boolean;
  /** The `contentDigest` of what was shared. While it still matches, a revision may take its place. */
  receivedDigest?: string;
  /** What was read from opened folders. */
  disk?: Disk;
}

const diskSchema = <Text>(text: v.GenericSchema<Text>) =>
  v.object({
    folders: v.array(v.object({ name: v.string(), handle: optionalText, prefix: optionalText, holdsGit: v.boolean() })),
    files: recordOf(
      v.object({
        text,
        encoding: v.optional(v.picklist(['utf-8', 'utf-16le', 'utf-16be', 'windows-1252', 'base64'])),
        inexact: v.optional(v.boolean()),
      }),
    ),
  });

export const SavedSchema = v.object({
  ...DocumentSchema.entries,
  example: v.nullable(v.object({ id: v.string(), settings: SettingsSchema })),
  activeFile: v.nullable(v.string()),
  received: v.boolean(),
  receivedDigest: optionalText,
  disk: v.optional(diskSchema(v.string())),
});

/** In storage, a text from disk is null while the workspace's file is the same, so that it is not kept twice. */
const StoredSchema = v.object({ ...SavedSchema.entries, disk: v.optional(diskSchema(v.nullable(v.string()))) });

const mapValues = <From, To>(record: Record<string, From>, change: (value: From, key: string) => To) =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));

export const toSaved = (
  { shared: _shared, sideBySide: _table, ...workspace }: WorkspaceDocument,
  received = false,
): Saved => ({
  ...workspace,
  example: null,
  activeFile: null,
  received,
});

export function toDocument({
  example: _example,
  activeFile: _file,
  received: _received,
  receivedDigest: _digest,
  disk: _disk,
  ...workspace
}: Saved): WorkspaceDocument {
  return workspace;
}

export function writeSaved({ disk, ...saved }: Saved): string {
  if (!disk) return writeDocument(saved);
  const files = mapValues(disk.files, (file, path) =>
    file.text === saved.files[path] ? { ...file, text: null } : file,
  );
  return writeDocument({ ...saved, disk: { ...disk, files } });
}

export function readSaved(json: string): ReadResult<Saved> {
  const read = readDocument(json, StoredSchema, 'saved workspace');
  if (!read.ok) return read;
  const { disk, ...saved } = read.value;
  if (!disk) return { ok: true, value: saved };
  const files = mapValues(disk.files, (file, path) => ({ ...file, text: file.text ?? saved.files[path] ?? '' }));
  return { ok: true, value: { ...saved, disk: { ...disk, files } } };
}
