import type { Problem } from '../model/problem.ts';
import { inEnvironment } from '../model/subject.ts';
import type { Files } from '../render/environments/types.ts';
import type { RenderedOutput } from '../render/output.ts';
import { sourceOf } from '../render/trace.ts';
import type { Span } from '../source/span.ts';
import { NOWHERE, positionAt } from './problems.ts';

type Data = Record<string, unknown>;

/** These hold the user's own data, which has no spans, whatever its keys are. */
const OPAQUE = new Set(['spec', 'resolved', 'designedLabels', 'releasedLabels', 'fixes', 'edits']);

const isReference = (value: Data): boolean => typeof value.file === 'string' && typeof value.doc === 'number';

const isProblem = (value: Data): boolean => typeof (value.detail as Data | undefined)?.fingerprint === 'string';

/**
 * The edge of an environment. The rules know nothing of rendering, so whatever they give passes through here once, and
 * comes out with its spans in the workspace's files and its items marked with the environment.
 */
export class SourceMapper {
  private readonly environment: string;
  private readonly files: Files;
  private readonly output: RenderedOutput;
  private readonly done = new WeakMap<object, unknown>();

  /** `given` are spans of the workspace that were handed to the rules. */
  constructor(environment: string, files: Files, output: RenderedOutput, given: readonly (Span | null | undefined)[]) {
    this.environment = environment;
    this.files = files;
    this.output = output;
    for (const span of given) if (span) this.done.set(span, span);
  }

  map<Value>(value: Value): Value {
    return this.visit(value, '') as Value;
  }

  /** Undefined where a comment at the source suppresses it. */
  problem(problem: Problem): Problem | undefined {
    const mapped = this.map(problem);
    return positionAt({ ...mapped, span: mapped.detail.span }, this.files) ? mapped : undefined;
  }

  private visit(value: unknown, key: string): unknown {
    if (typeof value !== 'object' || value === null || OPAQUE.has(key)) return value;
    let result = this.done.get(value);
    if (result === undefined) {
      result = Array.isArray(value) ? this.list(value) : this.object(value as Data, key);
      this.done.set(value, result);
    }
    return result;
  }

  private list(items: readonly unknown[]): readonly unknown[] {
    const mapped = items.map((item) => this.visit(item, ''));
    return mapped.every((item, at) => item === items[at]) ? items : mapped;
  }

  private object(value: Data, key: string): unknown {
    if (isReference(value)) {
      const span = sourceOf(this.files, this.output, { start: 0, end: 0, ...value } as Span);
      return 'start' in value ? span : { file: span.file, doc: span.doc };
    }
    let copy: Data | undefined;
    for (const name of Object.keys(value)) {
      const old = value[name];
      const isSubject = key === 'detail' && (name === 'subject' || name === 'concerns') && typeof old === 'string';
      const now = isSubject
        ? inEnvironment(old, this.environment)
        : name === 'environment' && old === null
          ? this.environment
          : this.visit(old, name);
      if (now === old) continue;
      copy ??= { ...value };
      copy[name] = now;
    }
    if (!copy || !isProblem(copy)) return copy ?? value;
    const { span } = (copy as unknown as Problem).detail;
    return {
      ...copy,
      file: span?.file ?? null,
      ...(positionAt({ ...(copy as unknown as Problem), span }, this.files) ?? NOWHERE),
    };
  }
}
