/** Finds the template that gives most of a set of per-broker values. */
import { NODE_ID, readFormula } from './formula.ts';
import { fillHost, type NodeNames, POD_NAME } from './hosts.ts';

export interface Sample<T> {
  readonly node: NodeNames;
  readonly value: T;
}

export interface Inferred<T> {
  readonly template: string;
  valueFor(node: NodeNames): T | undefined;
}

/** Candidates come from this many samples at each end, so a few odd brokers cannot hide the pattern. */
const SEEDS = 4;

const seedsOf = <T>(samples: readonly T[]): readonly T[] =>
  samples.length <= 2 * SEEDS ? samples : [...samples.slice(0, SEEDS), ...samples.slice(-SEEDS)];

/** The first of those that fit most. It must fit more than half, and two where there are two. */
function best<T>(
  samples: readonly Sample<T>[],
  templates: readonly string[],
  read: (template: string) => Inferred<T>['valueFor'],
): Inferred<T> | undefined {
  let found: Inferred<T> | undefined;
  let most = Math.floor(samples.length / 2);
  for (const template of new Set(templates)) {
    const valueFor = read(template);
    const fits = samples.filter(({ node, value }) => valueFor(node) === value).length;
    if (fits > most) [found, most] = [{ template, valueFor }, fits];
  }
  return found;
}

function hostCandidates({ node, value }: Sample<string>): string[] {
  const id = String(node.id);
  const pieces = value.split(id);
  const each = pieces
    .slice(1, 8)
    .map((_, at) => `${pieces.slice(0, at + 1).join(id)}${NODE_ID}${pieces.slice(at + 1).join(id)}`);
  const whole = value.replace(new RegExp(`(?<!\\d)${id}(?!\\d)`, 'g'), NODE_ID);
  return [value.replaceAll(node.pod, POD_NAME), whole, ...each].filter((template) => template !== value);
}

export function inferHostTemplate(samples: readonly Sample<string>[]): Inferred<string> | undefined {
  // Digits in an IP address or a zero-padded number fit by luck, and would be wrong for a later broker.
  const seeds = seedsOf(samples).filter(({ value }) => value.length <= 254);
  const patterns = seeds.filter(({ value }) => !/^[\d.]+$|:/.test(value)).flatMap(hostCandidates);
  const constants = samples.length > 1 ? seeds.map(({ value }) => value) : [];
  const plain = patterns.filter((template) => !/\d\{nodeId\}|\{nodeId\}\d/.test(template));
  return best(samples, [...plain, ...constants], (template) => (node) => fillHost(template, node));
}

function linear(base: number, step: number): string {
  if (step === 0) return String(base);
  const term = Math.abs(step) === 1 ? NODE_ID : `${NODE_ID} * ${Math.abs(step)}`;
  if (step < 0) return `${base} - ${term}`;
  return base < 0 ? `${term} - ${-base}` : `${base} + ${term}`;
}

export function inferPortFormula(samples: readonly Sample<number>[]): Inferred<number> | undefined {
  const seeds = seedsOf(samples);
  const lines = seeds.flatMap((a, at) =>
    seeds.slice(at + 1).map((b) => ({ from: a, step: (b.value - a.value) / (b.node.id - a.node.id) })),
  );
  const formulas = lines
    .filter(({ step }) => Number.isInteger(step))
    .sort((a, b) => Math.abs(a.step) - Math.abs(b.step))
    .map(({ from, step }) => linear(from.value - step * from.node.id, step));
  return best(samples, formulas, (template) => {
    const formula = readFormula(template);
    return ({ id }) => {
      const outcome = formula(id);
      return 'port' in outcome ? outcome.port : undefined;
    };
  });
}
