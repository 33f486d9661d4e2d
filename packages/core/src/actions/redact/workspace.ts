/** Blanking one workspace: its files, and the values in its settings. */
import { groupBy } from '../../base/collections.ts';
import type { Environment } from '../../model/environment.ts';
import type { Settings, Workspace } from '../../model/workspace.ts';
import type { FileRange } from '../../source/span.ts';
import { NOTHING, type Wanted } from './by-name.ts';
import { applyCuts, type Cut, REDACTED, redacting } from './cuts.ts';
import { findCuts } from './find.ts';
import { cutInput, findInputs } from './inputs.ts';
import { holdsCredential, isHarmless, namesCredential } from './names.ts';
import type { Traced } from './origins.ts';
import { spareReferences } from './references.ts';
import { findSources } from './sources.ts';

export interface BlankedFile {
  readonly file: string;
  readonly before: string;
  readonly after: string;
  readonly cuts: readonly Cut[];
}

export interface BlankedWorkspace<Kept> {
  readonly kept: Kept;
  /** Every file, also those with no cuts. */
  readonly files: readonly BlankedFile[];
  /** The settings that went, by name, with the values that they had. */
  readonly settings: ReadonlyMap<string, string>;
}

const INLINE_VALUES = /^values(?:Object|Inline)?$/;

export const blankText = (text: string): string => applyCuts(text, spareReferences(text, findCuts(text, NOTHING)));

function blankSettings(
  settings: Settings,
  { variables, isValue, isTraced }: Wanted,
  gone: Map<string, string>,
): Settings {
  function blank<Value>(values: Record<string, Value>, owner: string, isSet: boolean): Record<string, Value | string> {
    return Object.fromEntries(
      Object.entries(values).flatMap(([name, value]): [string, Value | string][] => {
        const text = String(value);
        const path = name.replace(/\[\d+\]/g, '').split('.');
        // `env[0].value` is named by `env[0].name`.
        const label = name.endsWith('.value') ? String(values[name.replace(/value$/, 'name')] ?? '') : name;
        const isWanted =
          namesCredential(label) ||
          (isSet ? holdsCredential(path) || isValue(path) || isTraced?.(name, text) : variables.has(name));
        const left = isWanted && !isHarmless(text) ? REDACTED : blankText(text);
        if (left === text) return [[name, value]];
        gone.set(owner + name, text);
        // Without its value a placeholder shows as open, which is true. A chart may require one.
        return isWanted && !isSet ? [] : [[name, left]];
      }),
    );
  }
  const blankEnvironment = (environment: Environment): Environment => {
    const owner = `${environment.name}: `;
    return {
      ...environment,
      ...(environment.variables && { variables: blank(environment.variables, owner, false) }),
      ...('set' in environment && environment.set && { set: blank(environment.set, owner, true) }),
    };
  };
  return {
    ...settings,
    ...(settings.variables && { variables: blank(settings.variables, '', false) }),
    ...(settings.environments && { environments: settings.environments.map(blankEnvironment) }),
  };
}

function cutRange(text: string, { start, end }: FileRange): Cut {
  const written = text.slice(start, end);
  return redacting(start, start + written.trimEnd().length, /^["'|>]/.test(written) ? `"${REDACTED}"` : REDACTED);
}

export function blankWorkspace<Kept extends Workspace>(
  workspace: Kept,
  ranges: readonly FileRange[],
  traced: Traced,
): BlankedWorkspace<Kept> {
  const texts = new Map(Object.entries(workspace.files));
  const roles = findInputs(texts);
  for (const file of traced.files) roles.set(file, 'content');
  const given = groupBy(ranges, ({ file }) => file);
  const values = groupBy(traced.values, ({ file }) => file);
  const tracedIn =
    (file: string | null): Wanted['isTraced'] =>
    (key, text) =>
      values.get(file)?.some((value) => value.key === key && value.text === text) === true;
  const cutsOf = (file: string, text: string, wanted: Wanted): Cut[] => {
    const role = roles.get(file);
    if (role === 'env' || role === 'content') return cutInput(text, role);
    const found = findCuts(text, { ...wanted, patchesSecret: role === 'patch' });
    return found.concat((given.get(file) ?? []).map((range) => cutRange(text, range)));
  };
  const first = new Map([...texts].map(([file, text]) => [file, cutsOf(file, text, NOTHING)]));
  const sources = findSources(texts, first);
  const listed = new Set(workspace.settings?.environments?.flatMap((it) => ('values' in it && it.values) || []));
  const variables = [...sources.variables];
  const chartFiles = sources.chartFiles.map((path) => `/${path.replace(/\*.*/, '')}`).filter((path) => path !== '/');

  const files = [...texts].map(([file, before]): BlankedFile => {
    const isValues =
      !file.endsWith('.schema.json') &&
      (listed.has(file) || /values/i.test(file) || !/^(?:kind|name|apiVersion):/m.test(before));
    const isValue = (path: readonly string[]): boolean => {
      const inline = path.findIndex((step) => INLINE_VALUES.test(step));
      return (
        (isValues || (inline >= 0 && !file.endsWith('.json'))) && sources.isValue(path.slice(isValues ? 0 : inline + 1))
      );
    };
    if (chartFiles.some((path) => `/${file}`.includes(path))) roles.set(file, 'content');
    const isSource =
      isValues ||
      roles.has(file) ||
      values.has(file) ||
      /\bvalues/.test(before) ||
      variables.some((name) => before.includes(name));
    const wanted = { variables: sources.variables, isValue, isTraced: tracedIn(file) };
    const found = isSource ? cutsOf(file, before, wanted) : (first.get(file) ?? []);
    const cuts = spareReferences(before, found.concat(sources.cuts.get(file) ?? []));
    return { file, before, after: applyCuts(before, cuts), cuts };
  });
  const gone = new Map<string, string>();
  const settings =
    workspace.settings && blankSettings(workspace.settings, { ...sources, isTraced: tracedIn(null) }, gone);
  const blanked = Object.fromEntries(files.map(({ file, after }) => [file, after]));
  return { kept: { ...workspace, files: blanked, ...(gone.size > 0 && { settings }) }, files, settings: gone };
}
