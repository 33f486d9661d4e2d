/** To and from YAML, JSON and TOML. */

import { LIMITS } from '../../../base/limits.ts';
import type { ParseDiagnostic } from '../../../source/diagnostics.ts';
import { type Parsed, parseDocument } from '../../../source/parse.ts';
import type { Json, Node } from '../../../source/tree.ts';
import type { Origin } from '../../types.ts';
import { type Budget, decline, needKnown, refuse } from '../template/failure.ts';
import { type Call, type Func, type Funcs, fn, withUnknown } from '../template/func.ts';
import { originOfRange } from '../template/text.ts';
import {
  bool,
  dict,
  dictOf,
  float,
  list,
  placeholderFor,
  type Str,
  str,
  unknownIn,
  type Value,
} from '../template/value.ts';
import { type JsonStyle, toJsonText } from './json.ts';
import { toTomlText } from './toml.ts';
import { toYamlText } from './yaml.ts';

/** Every number is a float, since Helm reads YAML by way of JSON. */
export function scalarOf(value: string | number | boolean | null, origin: Origin | undefined): Value {
  if (typeof value === 'string') return str(value, origin);
  if (typeof value === 'number') return float(value, origin);
  return value === null ? { kind: 'nil', boxed: false, origin } : bool(value, origin);
}

const ACCEPTED: readonly ParseDiagnostic['kind'][] = [
  'duplicate-key',
  'missing-separator',
  'after-end-marker',
  'text-after-separator',
];

/** Why Helm cannot read a document. Slipway's own reader is more forgiving. */
export const yamlFault = ({ fatal, diagnostics }: Parsed): ParseDiagnostic | undefined =>
  fatal ?? diagnostics.find(({ kind }) => !ACCEPTED.includes(kind));

function fromNode(node: Node, text: Str, budget: Budget): Value {
  budget.spend(1);
  if (node.kind === 'scalar') return scalarOf(node.value, originOfRange(text, node.start, node.end));
  if (node.kind === 'list') return list(node.items.map((item) => fromNode(item, text, budget)));
  const map = dict();
  for (const [key, { keyStart, keyEnd, value }] of node.entries) {
    map.entries.set(key, { value: fromNode(value, text, budget), keyOrigin: originOfRange(text, keyStart, keyEnd) });
  }
  return map;
}

function readYaml(text: Str, { budget }: Call): Value | undefined {
  budget.spend(text.value.length / 2);
  const parsed = parseDocument(text.value, new Map());
  const fault = yamlFault(parsed);
  if (fault?.kind.startsWith('too-')) decline('reading YAML that is this large or this deep');
  return fault ? undefined : parsed.root ? fromNode(parsed.root, text, budget) : scalarOf(null, undefined);
}

function fromJson(json: Json, origin: Origin, budget: Budget, depth = 0): Value {
  budget.descend(depth);
  if (typeof json !== 'object' || json === null) return scalarOf(json, origin);
  if (Array.isArray(json)) return list(json.map((item) => fromJson(item, origin, budget, depth + 1)));
  const entries = Object.entries(json).map(
    ([key, item]) => [key, { value: fromJson(item, origin, budget, depth + 1), keyOrigin: origin }] as const,
  );
  return dict(new Map(entries));
}

/** JSON that was put together from values is also read as YAML, whose reader knows where each value stands. */
function readJson(text: Str, call: Call): Value | undefined {
  let json: Json;
  try {
    json = JSON.parse(text.value);
  } catch {
    return undefined;
  }
  const isTraceable = text.segments && text.value.length < LIMITS.templateSteps / 100 && !/\\[/u]/.test(text.value);
  return (isTraceable && readYaml(text, call)) || fromJson(json, call.origin(), call.budget);
}

/** Helm hands a reader's error back as data. Its words are Go's, so they are unknown here. */
const reader = (name: string, kind: 'map' | 'list', read: typeof readYaml): Func =>
  fn(['string'], ([text], call) => {
    const value = read(text, call);
    if (value?.kind === kind) return value;
    if (value?.kind === 'nil') {
      const empty = kind === 'map' ? dict() : list([]);
      return read === readYaml ? empty : { ...empty, isNil: true };
    }
    const unknown = unknownIn(text);
    if (unknown) return { kind: 'unknown', name: unknown };
    const error = str(placeholderFor(`${name}.error`));
    return kind === 'map' ? dictOf({ Error: error }) : list([error]);
  });

const jsonWriter = (style: JsonStyle): Func => fn(['any'], ([value], { budget }) => toJsonText(value, style, budget));

export const DOCUMENTS: Funcs = withUnknown('passes', {
  toYaml: fn(['any'], ([value], { budget }) => toYamlText(value, false, budget)),
  toYamlPretty: fn(['any'], ([value], { budget }) => toYamlText(value, true, budget)),
  toJson: jsonWriter({}),
  toPrettyJson: jsonWriter({ pretty: true }),
  toRawJson: jsonWriter({ raw: true }),
  toToml: fn(['any'], ([value], { budget }) => toTomlText(value, budget)),
  fromYaml: reader('fromYaml', 'map', readYaml),
  fromYamlArray: reader('fromYamlArray', 'list', readYaml),
  fromJson: reader('fromJson', 'map', readJson),
  fromJsonArray: reader('fromJsonArray', 'list', readJson),
  mustFromJson: fn(['string'], ([text], call) => {
    needKnown(text);
    return readJson(text, call) ?? refuse('`mustFromJson` gets text that is not JSON');
  }),
});
