/** The objects that a template starts from: `.Values`, `.Chart`, `.Release` and `.Files`. */

import { baseName } from '../../../base/paths.ts';
import { capitalised, code } from '../../../base/words.ts';
import type { Field } from '../../../source/field.ts';
import { type ChartRequest, type Origin, RELEASE_NAME, RELEASE_NAMESPACE } from '../../types.ts';
import { encodeBase64 } from '../functions/encodings.ts';
import { toYamlText } from '../functions/yaml.ts';
import { type Budget, decline, paid, refuse } from '../template/failure.ts';
import { type Func, fn } from '../template/func.ts';
import { computedFrom, originOf, sliceText, TextBuilder } from '../template/text.ts';
import { toBytes } from '../template/utf8.ts';
import {
  ANY_MAP,
  bool,
  type Dict,
  dict,
  dictOf,
  type Entry,
  int,
  list,
  STRING_MAP,
  type Str,
  str,
  type Value,
} from '../template/value.ts';
import { valueAt } from './coalesce.ts';
import { type Instance, importsOf, nameOf } from './dependencies.ts';
import { type Folder, packedOrigin, verbatimOrigin } from './folder.ts';
import { globMatcher } from './glob.ts';
import { textOf } from './load.ts';

const methodsOf = (methods: Readonly<Record<string, Func>>): ReadonlyMap<string, Func> =>
  new Map(Object.entries(methods));

/** The same entries, under Helm's own map type. */
export function asValues({ entries, origin }: Dict): Dict {
  const plain = dict(entries, ANY_MAP, origin);
  const at = ({ value: path }: Str, isMap: boolean): Value => {
    const value = valueAt(plain, path.split('.'));
    if (!value || (value.kind === 'map') !== isMap) refuse(`there is no ${isMap ? 'map' : 'value'} at ${code(path)}`);
    return value.kind === 'map' ? asValues(value) : value;
  };
  const methods = methodsOf({
    AsMap: fn([], () => plain),
    Table: fn(['string'], ([path]) => at(path, true)),
    PathValue: fn(['string'], ([path]) => at(path, false)),
    YAML: fn([], (_, { budget }) =>
      new TextBuilder()
        .append(toYamlText(plain, false, budget))
        .add('\n')
        .build(),
    ),
  });
  return { kind: 'map', entries, type: 'common.Values', origin, methods };
}

export function releaseObject({ release, namespace }: ChartRequest): Dict {
  const by = (label: string): Origin => ({ how: 'values', span: null, label });
  const helm: Origin = { how: 'computed', span: null, label: 'Helm' };
  return dictOf({
    Name: str(release || 'release-name', by(RELEASE_NAME)),
    Namespace: str(namespace || 'default', by(RELEASE_NAMESPACE)),
    IsInstall: bool(true, helm),
    IsUpgrade: bool(false, helm),
    Revision: int(1, 'int', helm),
    Service: str('Helm', helm),
  });
}

const GO_NAMES: Readonly<Record<string, string>> = { apiVersion: 'APIVersion', url: 'URL' };
const CHART_TEXTS = 'apiVersion appVersion condition description home icon kubeVersion name tags type version'.split(
  ' ',
);

export function chartObject({ chart, name, dependencies }: Instance, isRoot: boolean): Dict {
  const { metadata, folder } = chart;
  const packed =
    folder.archive === undefined ? undefined : packedOrigin('literal', `${folder.path}/Chart.yaml`, folder.archive);
  const text = (field: Field): Str =>
    str(textOf(field), packed ?? (field.exists ? { how: 'literal', span: field.span, field } : undefined));
  const texts = (of: Field, keys: readonly string[]): Record<string, Value> =>
    Object.fromEntries(keys.map((key) => [GO_NAMES[key] ?? capitalised(key), text(of.get(key))]));
  const annotations = metadata.get('annotations');
  return dictOf({
    ...texts(metadata, CHART_TEXTS),
    ...(name === chart.name ? {} : { Name: str(name) }),
    ...(metadata.get('apiVersion').exists ? {} : { APIVersion: str('v1') }),
    Description: str(textOf(metadata.get('description')).replace(/\s/g, ' '), text(metadata.get('description')).origin),
    Annotations: {
      ...dict(new Map(annotations.fields.map((field) => [field.name, { value: text(field) }])), STRING_MAP),
      isNil: !annotations.exists,
    },
    Deprecated: bool(metadata.get('deprecated').bool ?? false),
    IsRoot: bool(isRoot),
    Keywords: list(metadata.get('keywords').items.map(text)),
    Sources: list(metadata.get('sources').items.map(text)),
    Maintainers: list(metadata.get('maintainers').items.map((one) => dictOf(texts(one, ['name', 'email', 'url'])))),
    Dependencies: list(
      dependencies.map((one) =>
        dictOf({
          ...texts(one, ['alias', 'condition', 'repository', 'version']),
          Name: str(nameOf(one)),
          Enabled: bool(true),
          Tags: list(one.get('tags').items.map(text)),
          ImportValues: list(
            importsOf(one).map(({ child, parent }) => dictOf({ child: str(child), parent: str(parent) }, STRING_MAP)),
          ),
        }),
      ),
    ),
  });
}

function bytesOf(text: Str): Value {
  const origin = originOf(text);
  return list(
    Array.from(toBytes(text.value), (byte) => int(byte, 'uint8')),
    '[]uint8',
    origin,
  );
}

const NOT_FILES = /^(?:Chart\.(?:yaml|lock)$|values\.(?:yaml|schema\.json)$|templates\/|charts\/(?!.*\.prov$))/;
const LARGEST_BYTES = 1_000_000;

/** A file is read only when a template asks for its content. */
export function filesObject(folder: Folder, names = folder.names.filter((name) => !NOT_FILES.test(name))): Dict {
  const get = (name: string): Str => {
    const file = names.includes(name) ? folder.read(name) : undefined;
    if (!file) return str('');
    const { text, unread } = file.source;
    if (unread === 'no-string' || (unread === 'not-text' && text === '')) decline(`the content of ${code(name)}`);
    const mark = text.startsWith('\uFEFF') ? 1 : 0;
    return new TextBuilder().add(text.slice(mark), verbatimOrigin(file, mark, text.length)).build();
  };
  const bytes = (name: string): Value => {
    const text = get(name);
    return text.value.length > LARGEST_BYTES ? decline(`the bytes of a file as large as ${code(name)}`) : bytesOf(text);
  };
  const entry = (name: string): Entry => {
    let value: Value | undefined;
    return {
      get value() {
        value ??= bytes(name);
        return value;
      },
    };
  };
  const asYaml = (change: (text: Str) => Str, budget: Budget): Str => {
    const entries = paid(names, budget).map((name) => [baseName(name), { value: change(get(name)) }] as const);
    return toYamlText(dict(new Map(entries)), false, budget);
  };
  const methods = methodsOf({
    Get: fn(['string'], ([{ value }]) => get(value)),
    GetBytes: fn(['string'], ([{ value }]) => bytes(value)),
    Glob: fn(['string'], ([{ value }], { budget }) => {
      budget.spend(names.length * (1 + value.length / 10));
      return filesObject(folder, names.filter(globMatcher(value, 'files')));
    }),
    Lines: fn(['string'], ([{ value }], { budget }) => {
      const text = get(value);
      const lines = paid([...text.value.matchAll(/([^\n]*)\n|([^\n]+)$/g)], budget);
      return list(
        lines.map(({ index, 1: ended, 2: last }) => sliceText(text, index, index + (ended ?? last ?? '').length)),
        '[]string',
      );
    }),
    AsConfig: fn([], (_, { budget }) => asYaml((text) => text, budget)),
    AsSecrets: fn([], (_, { budget }) =>
      asYaml((text) => str(encodeBase64(toBytes(text.value)), computedFrom([originOf(text)])), budget),
    ),
  });
  return { kind: 'map', type: 'engine.files', entries: new Map(names.map((name) => [name, entry(name)])), methods };
}
