/**
 * Which values some branch of a chart's templates can read, found without running them. It errs to one side only: a
 * value that goes anywhere that is not followed counts as read, with all that is below it.
 */

import { LIMITS } from '../../base/limits.ts';
import type { Block, Command, Operand, Pipeline } from './template/syntax.ts';

/** A value that is read, and what is read below it. */
export class Reach {
  readonly children = new Map<string, Reach>();
  whole = false;

  child(key: string): Reach {
    const child = this.children.get(key) ?? new Reach();
    this.children.set(key, child);
    return child;
  }
}

/** All that an expression may be: values of the chart, or maps that `dict` made. */
type Options = readonly (Reach | ReadonlyMap<string, Options>)[];
type Variables = { readonly name: string; readonly options: Options }[];

/** Template functions that test a map without reading any of its keys. */
const TESTS = new Set(['not', 'empty', 'eq', 'ne', 'kindIs', 'kindOf', 'typeIs', 'typeOf']);
/** Template functions that return one of their arguments. */
const CHOICES = new Set(['and', 'or', 'default', 'coalesce', 'ternary', 'required', 'deepCopy']);
const MAX_OPTIONS = 50;
const MAX_CALLS = 30;

const textOf = (operand: Operand | undefined): string | undefined =>
  operand?.term.kind === 'constant' && operand.term.value.kind === 'string' ? operand.term.value.value : undefined;

/** As in `print $.Template.BasePath "/config.yaml"`. */
const namesFile = (operand: Operand | undefined): boolean =>
  operand?.term.kind === 'group' &&
  operand.term.pipeline.commands.some(({ args }) => args.some(({ fields }) => fields.at(-1) === 'BasePath'));

export class Tracer {
  readonly top = new Reach();
  /** Whether `tpl` runs text, which may read more. */
  runsText = false;
  /** The strings of the templates that `tpl` could run. */
  readonly texts = new Set<string>();
  private readonly templates: ReadonlyMap<string, Block>;
  private readonly traced = new Map<Block, Set<unknown>>();
  private readonly given = new WeakSet<object>();
  private steps = 0;
  private depth = 0;
  private calls = 0;

  constructor(templates: ReadonlyMap<string, Block>) {
    this.templates = templates;
  }

  trace(body: Block | undefined, dot: Options = [this.top]): void {
    if (!body || this.calls > MAX_CALLS) {
      this.giveUp(dot);
      return;
    }
    const traced = this.traced.get(body) ?? new Set();
    this.traced.set(body, traced);
    const fresh = dot.filter((option) => !traced.has(option));
    for (const option of fresh) traced.add(option);
    this.calls++;
    if (fresh.length > 0) this.block(body, fresh, [{ name: '$', options: fresh }]);
    this.calls--;
  }

  private giveUp(options: Options): void {
    for (const option of options) {
      if (option instanceof Reach) option.whole = true;
      else if (!this.given.has(option)) {
        this.given.add(option);
        for (const inner of option.values()) this.giveUp(inner);
      }
    }
  }

  private block(block: Block, dot: Options, outer: Variables): void {
    this.steps += block.length + outer.length / 50;
    if (this.steps > LIMITS.templateSteps / 10 || this.depth > LIMITS.templateNesting) this.top.whole = true;
    if (this.top.whole) return;
    const variables = [...outer];
    this.depth++;
    for (const statement of block) {
      if (statement.kind === 'action') {
        const options = this.pipeline(statement.pipeline, dot, variables);
        if (statement.pipeline.variables.length === 0) this.giveUp(options);
      } else if (statement.kind === 'template') {
        const options = statement.pipeline ? this.pipeline(statement.pipeline, dot, variables) : [];
        this.trace(this.templates.get(statement.name), options);
      } else if ('body' in statement) {
        const declared = variables.length;
        const options = this.pipeline(statement.pipeline, dot, variables);
        if (statement.kind === 'range') this.giveUp(options);
        this.block(statement.body, statement.kind === 'if' ? dot : statement.kind === 'with' ? options : [], variables);
        this.block(statement.otherwise, dot, variables);
        variables.length = declared;
      }
    }
    this.depth--;
  }

  private pipeline({ commands, variables: names, assigns }: Pipeline, dot: Options, variables: Variables): Options {
    let piped: Options | undefined;
    this.depth++;
    for (const command of commands) piped = this.command(command, dot, variables, piped);
    this.depth--;
    const options = piped ?? [];
    if (assigns || options.length > MAX_OPTIONS) {
      this.giveUp(options);
      return [];
    }
    for (const name of names) variables.push({ name, options });
    return options;
  }

  private command({ head, args }: Command, dot: Options, variables: Variables, piped?: Options): Options {
    const inputs = [...args.map((arg) => this.operand(arg, dot, variables)), ...(piped ? [piped] : [])];
    const name = head.term.kind === 'function' && head.fields.length === 0 ? head.term.name : '';
    const [first = [], second = []] = inputs;
    const keys = inputs.map((_, at) => textOf(args[at]));
    if (TESTS.has(name)) return [];
    if (CHOICES.has(name)) return [...new Set(inputs.flat())];
    if (['index', 'get', 'hasKey'].includes(name) && !keys.slice(1).includes(undefined)) {
      const found = this.fields(first, keys.slice(1).map(String));
      return name === 'hasKey' ? [] : found;
    }
    if (name === 'dict' && keys.every((key, at) => at % 2 || key !== undefined)) {
      return [new Map(keys.flatMap((key, at) => (at % 2 ? [] : [[String(key), inputs[at + 1] ?? []] as const])))];
    }
    const isTop = second.every((option) => option === this.top);
    if (name === 'include' && keys[0] !== undefined) this.trace(this.templates.get(keys[0]), second);
    else if (name === 'tpl' && isTop) {
      this.runsText = true;
      this.giveUp(first);
    } else if (!(name === 'include' && isTop && namesFile(args[0]))) this.giveUp(inputs.flat());
    return name ? [] : this.operand(head, dot, variables);
  }

  private operand(operand: Operand, dot: Options, variables: Variables): Options {
    const { term, fields } = operand;
    this.steps++;
    if (term.kind === 'dot') return this.fields(dot, fields);
    if (term.kind === 'group') return this.fields(this.pipeline(term.pipeline, dot, variables), fields);
    if (term.kind === 'variable')
      return this.fields(variables.findLast(({ name }) => name === term.name)?.options ?? [], fields);
    const text = textOf(operand);
    if (text?.includes('.')) this.texts.add(text);
    return [];
  }

  private fields(from: Options, keys: readonly string[]): Options {
    let options = from;
    for (const key of keys) {
      this.steps += options.length / 4;
      if (['AsMap', 'Table', 'PathValue', 'YAML'].includes(key)) this.giveUp(options);
      options = [...new Set(options.flatMap((one) => (one instanceof Reach ? one.child(key) : (one.get(key) ?? []))))];
    }
    return options;
  }
}
