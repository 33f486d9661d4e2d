import { Field } from '../source/field.ts';
import type { SourceFile } from '../source/file.ts';
import type { Variables } from '../source/placeholders.ts';
import type { Json } from '../source/tree.ts';
import { RenderedOutput } from './output.ts';
import type { Rendered } from './types.ts';

export type JsonObject = { [key: string]: Json };

function objectsIn(field: Field): Field[] {
  const items = field.get('items');
  if (field.get('kind').string?.endsWith('List') && items.isList) return items.items.flatMap(objectsIn);
  return field.isMap ? [field] : [];
}

/** The resources in some files, as kubectl would read them. */
export const resourceFieldsIn = (files: readonly SourceFile[]): Field[] =>
  files.flatMap(({ docs }) => docs).flatMap((doc) => objectsIn(Field.rootOf(doc)));

export const resourcesIn = ({ files }: Rendered, variables: Variables = new Map()): JsonObject[] =>
  resourceFieldsIn(new RenderedOutput(files, variables).files).map(({ json }) => json as JsonObject);
