/** The settings and environments in force: those of `.slipway.yaml`, under those of the workspace. */
import { memoize } from '../base/memo.ts';
import { nearest } from '../base/nearest.ts';
import { baseName, folderOf, joinPath } from '../base/paths.ts';
import { code } from '../base/words.ts';
import { mapPaths, PROJECT_FILE } from '../model/environment.ts';
import type { Finding } from '../model/problem.ts';
import type { Settings, Workspace } from '../model/workspace.ts';
import { rootOf } from '../render/environments/manifests.ts';
import type { Candidate } from '../render/environments/types.ts';
import type { Field } from '../source/field.ts';
import { readFile, type SourceFile } from '../source/file.ts';
import type { Json } from '../source/tree.ts';
import { asEnvironment, environmentFault } from './declared-environments.ts';
import { badSetting, resolveSettings } from './settings.ts';

export interface Project {
  readonly file: SourceFile | undefined;
  /** Without `environments` and `environment`. */
  readonly settings: Settings;
  readonly declared: readonly Candidate[];
  readonly findings: readonly Finding[];
}

const SHARED_SETTINGS: Readonly<Record<Exclude<keyof Settings, 'environment' | 'environments'>, true>> = {
  strimzi: true,
  defaultRelease: true,
  featureGates: true,
  namespace: true,
  dnsDomain: true,
  previewNodeIds: true,
  annotationNamespace: true,
  variables: true,
};

/** As written, so that `0.50` stays a release, and a variable's `3` a text. */
function settingValue(field: Field): Json | undefined {
  if (field.name === 'variables' && field.isMap)
    return Object.fromEntries(field.fields.map(({ name, text = '' }) => [name, text]));
  return field.text ?? field.json;
}

const readProjectFile = memoize((file: SourceFile): Omit<Project, 'file'> => {
  const root = rootOf(file);
  const findings: Finding[] = [];
  const settings: Record<string, unknown> = {};
  const list = root?.get('environments');
  if (root && !root.isMap)
    findings.push(
      badSetting.at(
        root,
        `${code(PROJECT_FILE)} is not a map, so it is not used. Give settings by name, and a list of \`environments\`.`,
      ),
    );
  if (list?.exists && !list.isList)
    findings.push(
      badSetting.at(list, '`environments` is not a list, so it is not used. Start each environment with `- name:`.'),
    );
  for (const field of root?.fields.filter(({ name, exists }) => name !== 'environments' && exists) ?? []) {
    const isKnown = Object.hasOwn(SHARED_SETTINGS, field.name);
    const near = isKnown ? undefined : nearest(field.name, [...Object.keys(SHARED_SETTINGS), 'environments']);
    const unknown = `${code(field.name)} is not a setting, so it does nothing. ${near ? `Did you mean ${code(near)}?` : 'Remove it.'}`;
    const fault = isKnown ? resolveSettings({ [field.name]: settingValue(field) }).findings[0]?.message : unknown;
    if (fault) findings.push(badSetting.at(field, fault, { span: isKnown ? field.span : field.keySpan }));
    else settings[field.name] = settingValue(field);
  }
  const declared = (list?.items ?? []).flatMap((item): Candidate[] => {
    const value = item.isMap ? Object.fromEntries(item.fields.map((field) => [field.name, settingValue(field)])) : null;
    const fault = environmentFault(value);
    if (fault) findings.push(badSetting.at(fault.key ? item.get(fault.key) : item, fault.message));
    const why = { reason: `Declared in ${code(PROJECT_FILE)}.`, span: item.get('name').span };
    return fault
      ? []
      : [
          {
            environment: mapPaths(asEnvironment(value), (path) => joinPath(folderOf(file.path), path) || '.'),
            declaredIn: 'project-file',
            why,
          },
        ];
  });
  return { settings, declared, findings };
});

/** The one nearest to the top, since the repository's own folder may be part of every path. */
export const projectFileAmong = (paths: readonly string[]): string | undefined =>
  paths
    .filter((path) => path.endsWith(PROJECT_FILE) && baseName(path) === PROJECT_FILE)
    .sort((a, b) => a.length - b.length || (a < b ? -1 : 1))[0];

export function readProject({ files, settings: given }: Workspace, previous?: Project): Project {
  const path = projectFileAmong(Object.keys(files ?? {}));
  const text = path === undefined ? undefined : files[path];
  const isSame = previous?.file?.path === path && previous?.file?.text === text;
  const file = isSame
    ? previous?.file
    : path !== undefined && typeof text === 'string'
      ? readFile(path, text, new Map())
      : undefined;
  const shared = file && readProjectFile(file);

  const { environments = [], environment: _, ...own } = given ?? {};
  const findings = [...(shared?.findings ?? [])];
  const isList = Array.isArray(environments);
  if (!isList && environments !== null)
    findings.push(
      badSetting.at(null, 'The setting `environments` is not a list, so it is not used.', { about: 'environments' }),
    );
  const listed = (isList ? environments : []).flatMap((value, at): Candidate[] => {
    const fault = environmentFault(value);
    if (fault) findings.push(badSetting.at(null, fault.message, { about: `environments/${at}` }));
    const why = { reason: 'Declared in the settings.', span: null };
    return fault ? [] : [{ environment: asEnvironment(value), declaredIn: 'settings', why }];
  });

  const declared = new Map<string, Candidate>();
  for (const one of [...listed, ...(shared?.declared ?? [])]) {
    const { name } = one.environment;
    const earlier = declared.get(name);
    if (!earlier) declared.set(name, one);
    if (earlier?.declaredIn !== one.declaredIn) continue;
    findings.push(
      badSetting.at(one.why.span, `Two environments are named ${code(name)}, so the second is left out. Rename one.`, {
        about: name,
      }),
    );
  }
  const isSet = ([name, value]: [string, unknown]): boolean =>
    value !== undefined &&
    value !== null &&
    (value !== '' || name === 'featureGates') &&
    !(name === 'strimzi' && value === 'auto');
  const settings: Settings = shared
    ? { ...shared.settings, ...Object.fromEntries(Object.entries(own).filter(isSet)) }
    : own;
  if (shared?.settings.variables && own.variables)
    settings.variables = { ...shared.settings.variables, ...own.variables };
  return { file, settings, declared: [...declared.values()], findings };
}
