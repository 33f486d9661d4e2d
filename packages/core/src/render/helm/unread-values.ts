/** Keys of an environment's values that no template can read. */

import { memoize } from '../../base/memo.ts';
import { nearest } from '../../base/nearest.ts';
import { code } from '../../base/words.ts';
import type { Finding } from '../../model/problem.ts';
import { suggestion } from '../../model/rule.ts';
import { remove, renameKey } from '../../source/edit.ts';
import type { Field } from '../../source/field.ts';
import { absentIn } from './absent.ts';
import { valueAt } from './chart/coalesce.ts';
import { conditionsOf, type Instance, nameOf } from './chart/dependencies.ts';
import { compile } from './compile.ts';
import { Tracer } from './reach.ts';
import { templateNames } from './release.ts';
import { valueUnread } from './rules.ts';
import { Failure } from './template/failure.ts';
import type { Block, Template } from './template/syntax.ts';
import type { Dict, Value } from './template/value.ts';

const MAX_FINDINGS = 100;

/** It depends on the templates alone, so it outlasts edits to values. */
const traceOf = memoize((_chart: object, bodies: readonly Block[], all: readonly Template[], templates: Templates) => {
  const tracer = new Tracer(templates);
  for (const body of bodies) tracer.trace(body);
  // Text that `tpl` runs may include any definition.
  if (tracer.runsText) for (const { defines } of all) for (const body of defines.values()) tracer.trace(body);
  return tracer;
});

type Templates = ReadonlyMap<string, Block>;

const conditionsIn = memoize(({ chart }: Instance) => chart.dependencies.flatMap(conditionsOf));

const everyInstance = (instance: Instance): Instance[] => [instance, ...instance.children.flatMap(everyInstance)];

function textsIn(value: Value, texts: string[] = []): string[] {
  if (value.kind === 'string' && value.value.includes('{{')) texts.push(value.value);
  else if (value.kind === 'list') for (const item of value.items) textsIn(item, texts);
  else if (value.kind === 'map') for (const entry of value.entries.values()) textsIn(entry.value, texts);
  return texts;
}

function hasAnchor({ doc, fullSpan }: Field): boolean {
  return /[\s[{,]&[^\s&]/.test(doc.text.slice(fullSpan.start, fullSpan.end));
}

function findingFor(field: Field, path: readonly string[], known: readonly string[]): Finding {
  const unused = known.filter((key) => !field.parent?.get(key).node);
  const meant = nearest(field.name, unused);
  const key = path.join('.');
  const hint = meant ? ` The chart has ${code(meant)}.` : ' Check its spelling and its indentation.';
  return valueUnread.at(field, `No template reads ${code(key)}, so it has no effect.${hint}`, {
    span: field.keySpan,
    about: key,
    severity: meant ? 'warning' : 'info',
    fixes: [
      meant ? suggestion(`Rename it to ${code(meant)}`, renameKey(field, meant)) : undefined,
      suggestion(`Remove ${code(field.name)}`, remove(field)),
    ],
  });
}

/** Who may read a map of values: charts, each from its own `.Values`, and what they declare there. */
interface Reader {
  readonly instance: Instance;
  readonly path: readonly string[];
}

class Search {
  readonly findings: Finding[] = [];
  private readonly root: Instance;
  private readonly given: Dict;
  private readonly templates: Templates;
  private readonly parsed: readonly Template[];
  private readonly tracers = new Map<Instance, Tracer>();
  private readonly texts = new Map<Instance, string>();

  constructor(root: Instance, given: Dict, templates: Templates, parsed: readonly Template[]) {
    this.root = root;
    this.given = given;
    this.templates = templates;
    this.parsed = parsed;
  }

  private tracerOf(instance: Instance): Tracer {
    const known = this.tracers.get(instance);
    if (known) return known;
    const { folder, metadata } = instance.chart;
    const bodies = templateNames(instance)
      .flatMap((name) => folder.read(name) ?? [])
      .map(compile)
      .flatMap((template) => (template instanceof Failure ? [] : [template.body]));
    const tracer = traceOf(metadata.doc, bodies, this.parsed, this.templates);
    this.tracers.set(instance, tracer);
    return tracer;
  }

  /** All that `tpl` could get: strings of values and templates, and the chart's files. */
  private textOf(instance: Instance, { top, texts }: Tracer): string {
    const known = this.texts.get(instance);
    if (known !== undefined) return known;
    const { folder } = instance.chart;
    const names = top.children.has('Files') ? folder.names.filter((name) => !/^(?:templates|charts)\//.test(name)) : [];
    const files = names.map((name) => folder.read(name)?.source.text ?? '').filter((text) => text.includes('{{'));
    const values = [this.given, ...everyInstance(this.root).map(({ chart }) => chart.defaults)];
    const text = [...texts, ...files, ...values.flatMap((one) => textsIn(one))].join('\n');
    this.texts.set(instance, text);
    return text;
  }

  /** The keys that a reader reads in its map; undefined if that may be any. */
  private keysRead({ instance, path }: Reader): string[] | undefined {
    const tracer = this.tracerOf(instance);
    if (tracer.top.whole || tracer.top.children.has('Subcharts')) return undefined;
    let reach = tracer.top.children.get('Values');
    for (const key of path) reach = reach?.whole ? reach : reach?.children.get(key);
    // A map that is only tested is true or false by whether it has keys.
    if (reach && (reach.whole || (path.length > 0 && reach.children.size === 0))) return undefined;
    const keys = [...(reach?.children.keys() ?? [])];
    if (!tracer.runsText) return keys;
    for (const [, written = ''] of this.textOf(instance, tracer).matchAll(/\bValues\b((?:\.\w+)*)/g)) {
      const steps = written.split('.').slice(1);
      if (steps.some((step, at) => at < path.length && step !== path[at])) continue;
      const next = steps[path.length];
      if (next === undefined) return undefined;
      keys.push(next);
    }
    return keys;
  }

  /** Those who read below a key; undefined where one of them is not at hand. */
  private readersBelow(readers: readonly Reader[], key: string): Reader[] | undefined {
    const below = readers.map(({ instance, path }) => ({ instance, path: [...path, key] }));
    for (const { instance } of readers.filter(({ path }) => path.length === 0)) {
      const child = instance.children.find(({ name }) => name === key);
      if (child) below.push({ instance: child, path: [] });
      else if (key === 'tags' || instance.chart.dependencies.some((one) => nameOf(one) === key)) return undefined;
      else if (key === 'global') {
        const all = everyInstance(instance);
        if (absentIn(instance).length > 0 || all.some(({ disabled }) => disabled.length > 0)) return undefined;
        below.push(...all.slice(1).map((one) => ({ instance: one, path: [key] })));
      }
    }
    return below;
  }

  visit(map: Dict, path: readonly string[], readers: readonly Reader[]): void {
    const declared = new Set(
      readers.flatMap(({ instance, path: own }) => {
        const defaults = valueAt(instance.defaults, own);
        const conditions = conditionsIn(instance);
        return [
          ...(defaults?.kind === 'map' ? defaults.entries.keys() : []),
          ...conditions
            .filter((steps) => steps.length > own.length && own.every((key, at) => key === steps[at]))
            .map((steps) => steps[own.length] ?? ''),
          ...(own.length > 0 ? [] : ['global', 'tags', 'exports', ...instance.children.map(({ name }) => name)]),
          ...(own.length > 0 ? [] : instance.chart.dependencies.map(nameOf)),
        ];
      }),
    );
    let read: Set<string> | undefined;
    for (const [key, { value, keyOrigin }] of map.entries) {
      if (this.findings.length >= MAX_FINDINGS) return;
      if (!declared.has(key) && !read) {
        const lists = readers.map((reader) => this.keysRead(reader));
        if (lists.includes(undefined)) return;
        read = new Set(lists.flatMap((keys) => keys ?? []));
      }
      const field = keyOrigin?.field;
      if (declared.has(key) || read?.has(key)) {
        const below = value.kind === 'map' && this.readersBelow(readers, key);
        if (value.kind === 'map' && below) this.visit(value, [...path, key], below);
      } else if (field?.exists && !field.shared && !hasAnchor(field)) {
        this.findings.push(findingFor(field, [...path, key], [...(read ?? []), ...declared]));
      }
    }
  }
}

/** A key that the chart's defaults have is taken to be meant. */
export function unreadValues(
  root: Instance,
  given: Dict,
  templates: Templates,
  parsed: readonly Template[],
): Finding[] {
  if (everyInstance(root).some(({ chart }) => chart.isPartial)) return [];
  const search = new Search(root, given, templates, parsed);
  search.visit(given, [], [{ instance: root, path: [] }]);
  return search.findings;
}
