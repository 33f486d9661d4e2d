import { readFile } from '../source/file.ts';
import { type Json, toJson } from '../source/tree.ts';
import type { Rendered } from './types.ts';

type JsonObject = { [key: string]: Json };

const isObject = (value: Json): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** The resources of rendered text, as kubectl would read it. */
export function resourcesIn({ files }: Rendered): JsonObject[] {
  return files
    .flatMap(({ text }) => readFile('rendered.yaml', text, new Map()).docs)
    .flatMap(({ root }) => (root ? [toJson(root)] : []))
    .filter(isObject);
}
