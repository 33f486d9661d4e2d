import { flatMap } from '../../base/collections.ts';
import { memoize } from '../../base/memo.ts';
import { Field } from '../../source/field.ts';
import { type Doc, isChartTemplate, type SourceFile } from '../../source/file.ts';
import type { Files } from './types.ts';

/** A resource as it is written, before any rendering. */
export interface Manifest {
  readonly root: Field;
  readonly group: string;
  readonly kind: string;
  readonly name: string;
}

/** Only these say anything about environments, and a document that names none of their groups is not looked into. */
const TELLING = /strimzi|argoproj\.io|fluxcd\.io|gateway\.networking/;

const NONE: readonly Manifest[] = [];

const manifestsOf = memoize((doc: Doc): readonly Manifest[] => {
  if (!TELLING.test(doc.text)) return NONE;
  // A template of a Kafka resource is no plain namesake, and is slow to parse.
  if (isChartTemplate(doc.file, doc.text) && /^kind: Kafka/m.test(doc.text)) return NONE;
  const top = Field.rootOf(doc);
  return (top.get('kind').string === 'List' ? top.get('items').items : [top]).flatMap((root) => {
    const kind = root.get('kind').string;
    const group = root.get('apiVersion').string?.split('/')[0] ?? '';
    return kind ? { root, group, kind, name: root.get('metadata', 'name').text ?? '' } : [];
  });
});

export const manifestsIn = memoize((file: SourceFile): readonly Manifest[] => flatMap(file.docs, manifestsOf));

export const allManifests = memoize((files: Files): readonly Manifest[] => flatMap(files.values(), manifestsIn));

/** There may be thousands of these, and they neither install nor declare anything. */
const MEMBERS = new Set(['KafkaUser', 'KafkaTopic', 'KafkaNodePool']);

const landmarksIn = memoize((file: SourceFile) => manifestsIn(file).filter(({ kind }) => !MEMBERS.has(kind)));

/** All manifests but the members of Kafka clusters. */
export const landmarks = memoize((files: Files): readonly Manifest[] => flatMap(files.values(), landmarksIn));

/** The first document of a file that holds anything, such as a Chart.yaml. */
export function rootOf(file: SourceFile | undefined): Field | undefined {
  const doc = file?.docs.find(({ root }) => root);
  return doc && Field.rootOf(doc);
}

/** The top folder is the empty path inside, and `.` in an environment. */
export const shownPath = (folder: string): string => folder || '.';
