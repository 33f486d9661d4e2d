/**
 * Holds the model against Strimzi's CRDs. Both are written out as lists of facts, so a difference in either direction
 * shows. `SLIPWAY_CRDS` may name another folder of `RELEASE/crds/*.yaml`, to check the releases in between.
 */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { type StrimziKind, servedVersions } from '../kinds.ts';
import { findRelease } from '../table.ts';
import { MODELS } from './index.ts';
import { QUANTITY_PATTERN } from './quantity.ts';
import { holds, isRequired, type ObjectShape, resolveShape, type Shape, type Target } from './shape.ts';

interface Schema {
  type?: string;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema;
  items?: Schema;
  required?: string[];
  enum?: string[];
  pattern?: string;
  minimum?: number;
  maximum?: number;
  minItems?: number;
  oneOf?: Schema[];
  'x-kubernetes-int-or-string'?: boolean;
  'x-kubernetes-preserve-unknown-fields'?: boolean;
  'x-kubernetes-validations'?: { rule: string }[];
}

interface Crd {
  spec: {
    names: { kind: StrimziKind };
    versions: { name: string; served: boolean; schema: { openAPIV3Schema: Schema } }[];
  };
}

const KUBERNETES_TYPES = /\.(affinity|securityContext|(tolerations|topologySpreadConstraints|networkPolicyPeers)\[\])$/;
/** The API server defines these, whatever a CRD says. */
const BUILT_IN = /^\.(apiVersion|kind|metadata)\b/;
const UNDERSTOOD = new Set([
  ...'type properties additionalProperties items required enum pattern minimum maximum minItems oneOf'.split(' '),
  ...'anyOf description example x-kubernetes-int-or-string x-kubernetes-preserve-unknown-fields'.split(' '),
  'x-kubernetes-validations',
]);

const fact = (path: string, name: string, value: unknown): string[] =>
  value === undefined ? [] : [`${path} ${name} ${value}`];
const sorted = (words: Iterable<string>): string => [...new Set(words)].sort().join();

/** The fields other than `type` that a CEL rule reads, and the value of `type` that it is about. */
function celFact(path: string, rule: string): string {
  const keys = [...rule.matchAll(/self\.(\w+)/g)].map((match) => match[1] ?? '');
  return `${path} rule ${sorted([...keys, 'type'])} ${/['"]([\w-]+)['"]/.exec(rule)?.[1]}`;
}

function crdFacts(schema: Schema, path: string): string[] {
  if (KUBERNETES_TYPES.test(path)) return [`${path} type kubernetes`];
  const open = schema['x-kubernetes-preserve-unknown-fields'];
  if (open) return [`${path} type map`, `${path}.* type any`];
  const type = schema['x-kubernetes-int-or-string'] ? 'quantity' : schema.additionalProperties ? 'map' : schema.type;
  // A `oneOf` with one branch that requires nothing cannot fail.
  const branches = schema.oneOf?.flatMap((branch) => branch.required ?? []) ?? [];
  return [
    `${path} type ${type}`,
    ...Object.keys(schema).flatMap((key) => (UNDERSTOOD.has(key) ? [] : [`${path} keyword ${key}`])),
    ...fact(path, 'enum', schema.enum && sorted(schema.enum)),
    ...fact(path, 'pattern', schema.pattern && new RegExp(schema.pattern).source),
    ...fact(path, 'min', schema.minimum ?? schema.minItems),
    ...fact(path, 'max', schema.maximum),
    ...fact(path, 'one-of', branches.length > 0 ? sorted(branches) : undefined),
    ...(schema['x-kubernetes-validations'] ?? []).map(({ rule }) => celFact(path, rule)),
    ...(schema.required ?? []).map((key) => `${path}.${key} required`),
    ...(schema.items ? crdFacts(schema.items, `${path}[]`) : []),
    ...(schema.additionalProperties ? crdFacts(schema.additionalProperties, `${path}.*`) : []),
    ...Object.entries(schema.properties ?? {}).flatMap(([key, child]) => crdFacts(child, `${path}.${key}`)),
  ];
}

function objectFacts(shape: ObjectShape, path: string, target: Target): string[] {
  const fields = [...shape.fields.values()].filter((spec) => holds(spec, target));
  const rules = shape.constraints.filter((rule) => holds(rule, target));
  return [
    ...rules.map((rule) =>
      rule.rule === 'one-of'
        ? `${path} one-of ${sorted(rule.keys)}`
        : `${path} rule ${sorted([...rule.keys, 'type'])} ${rule.type}`,
    ),
    ...fields.filter((spec) => isRequired(spec, target)).map((spec) => `${path}.${spec.name} required`),
    ...fields.flatMap((spec) => modelFacts(spec.shape, `${path}.${spec.name}`, target)),
  ];
}

function modelFacts(unsettled: Shape, path: string, target: Target): string[] {
  const shape = resolveShape(unsettled, target);
  const own = `${path} type ${shape.type === 'list' ? 'array' : shape.type}`;
  switch (shape.type) {
    case 'object':
      return [own, ...objectFacts(shape, path, target)];
    case 'list':
      return [own, ...fact(path, 'min', shape.minItems), ...modelFacts(shape.item, `${path}[]`, target)];
    case 'map':
      return [own, ...modelFacts(shape.value, `${path}.*`, target)];
    case 'string': {
      const values = shape.choices?.filter((choice) => holds(choice, target)).map((choice) => choice.value);
      return [
        own,
        ...fact(path, 'enum', values && sorted(values)),
        ...fact(path, 'pattern', shape.pattern?.regex.source),
      ];
    }
    case 'integer':
    case 'number':
      return [own, ...fact(path, 'min', shape.min), ...fact(path, 'max', shape.max)];
    case 'quantity':
      return [own, ...fact(path, 'pattern', QUANTITY_PATTERN.source)];
    default:
      return [own];
  }
}

const comparable = (facts: string[]): string[] => facts.filter((line) => !BUILT_IN.test(line)).sort();

const root = process.env.SLIPWAY_CRDS ?? join(process.env.SLIPWAY_SHARED ?? '../shared', 'upstream/strimzi');
const tags = readdirSync(root).filter((name) => /^\d+\.\d+\.\d+$/.test(name));

it('finds CRDs to compare with', () => expect(tags.length).toBeGreaterThanOrEqual(4));

describe.each(tags)('Strimzi %s', (tag) => {
  it.each(readdirSync(join(root, tag, 'crds')))('%s', (file) => {
    const release = findRelease(tag.replace(/\.\d+$/, ''));
    if (!release) throw new Error(`The release table lacks ${tag}`);
    const { spec }: Crd = parse(readFileSync(join(root, tag, 'crds', file), 'utf8'));
    const served = spec.versions.filter((version) => version.served);
    expect(sorted(served.map(({ name }) => name))).toBe(sorted(servedVersions(release, spec.names.kind)));
    for (const { name: version, schema } of served) {
      const ours = modelFacts(MODELS[spec.names.kind], '', { release, version });
      expect(comparable(ours), version).toEqual(comparable(crdFacts(schema.openAPIV3Schema, '')));
    }
  });
});
