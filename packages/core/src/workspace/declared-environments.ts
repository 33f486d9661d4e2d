import { isDnsLabel } from '../base/names.ts';
import { nearest } from '../base/nearest.ts';
import { code, listOf } from '../base/words.ts';
import type { Environment } from '../model/environment.ts';
import { releaseNamed } from './settings.ts';

type Check = readonly [wanted: string, test: (value: unknown) => boolean];

const isText = (value: unknown): value is string => typeof value === 'string' && value !== '';

const isMap = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const listOfTexts = (what: string): Check => [
  `a list of ${what}`,
  (value) => Array.isArray(value) && value.every(isText),
];

const mapOf = (wanted: string, types: readonly string[]): Check => [
  wanted,
  (value) => isMap(value) && Object.values(value).every((one) => types.includes(typeof one)),
];

const COMMON: Readonly<Record<string, Check>> = {
  name: ['a text', isText],
  namespace: ['a name such as `kafka`', (value) => isText(value) && isDnsLabel(value)],
  strimzi: [
    'a release as a text, such as `"0.51"`',
    (value) => value === 'auto' || (isText(value) && releaseNamed(value) !== undefined),
  ],
  variables: mapOf('a text for each name', ['string']),
};

const FOLDER: Check = ['a folder, or `.` for the top one', (value) => typeof value === 'string'];

const BY_TOOL: Readonly<Record<string, Readonly<Record<string, Check>>>> = {
  kustomize: { ...COMMON, kustomize: FOLDER },
  chart: {
    ...COMMON,
    chart: FOLDER,
    values: listOfTexts('values files'),
    set: mapOf('a text, a number or a boolean for each key', ['string', 'number', 'boolean']),
    release: ['a text', isText],
    apiVersions: listOfTexts('API versions'),
  },
  paths: { ...COMMON, paths: listOfTexts('files and folders') },
};

export interface EnvironmentFault {
  /** The key at fault, if it is one key. */
  readonly key?: string;
  readonly message: string;
}

/** Why a value is no environment. Callers without types, and `.slipway.yaml`, may give anything. */
export function environmentFault(value: unknown): EnvironmentFault | undefined {
  if (!isMap(value) || !isText(value.name))
    return { message: 'An environment has no `name`, so it is left out. Give it one.' };
  const leftOut = (key: string | undefined, what: string, remedy: string): EnvironmentFault => ({
    key,
    message: `The environment ${code(String(value.name))} ${what}, so it is left out. ${remedy}`,
  });
  const given = Object.entries(value).filter(([, one]) => one !== undefined && one !== null);
  const tools = Object.keys(BY_TOOL).filter((tool) => given.some(([key]) => key === tool));
  const checks = BY_TOOL[tools[0] ?? ''];
  if (!checks || tools.length > 1) {
    return leftOut(
      tools[1],
      'does not say what it deploys',
      `Give exactly one of ${listOf(Object.keys(BY_TOOL).map(code), 'or')}.`,
    );
  }
  for (const [key, one] of given) {
    const check = Object.hasOwn(checks, key) ? checks[key] : undefined;
    const near = check ? undefined : nearest(key, Object.keys(checks));
    if (!check)
      return leftOut(key, `has the unknown key ${code(key)}`, near ? `Did you mean ${code(near)}?` : 'Remove it.');
    if (!check[1](one)) return leftOut(key, `has an unusable ${code(key)}`, `Give ${check[0]}.`);
  }
  return undefined;
}

/** A value that has no fault, without the keys that hold nothing. */
export const asEnvironment = (value: unknown): Environment =>
  Object.fromEntries(
    Object.entries(value as object).filter(([, one]) => one !== undefined && one !== null),
  ) as unknown as Environment;
