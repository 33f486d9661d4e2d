import { LIMITS } from '../../../base/limits.ts';
import { nearest } from '../../../base/nearest.ts';
import { code } from '../../../base/words.ts';
import type { Origin } from '../../types.ts';
import { asParam, checkCount, describe, inputsOf, invoke } from './arguments.ts';
import { isTrue } from './builtins.ts';
import { Budget, decline, Failure, refuse, undecided } from './failure.ts';
import { show } from './format.ts';
import type { Call, Func } from './func.ts';
import { SyntaxFault } from './lexer.ts';
import { parseTemplate } from './parser.ts';
import {
  type Block,
  type Control,
  isBlank,
  type Located,
  type Operand,
  type Pipeline,
  type Template,
} from './syntax.ts';
import { computedFrom, originOfRange, segmentsOf, sliceText, TextBuilder, withoutNoValue } from './text.ts';
import { boxed, int, lookUp, NIL, type Str, sortedEntries, str, unknownIn, type Value } from './value.ts';

/** What all templates of a release share. */
export interface Library {
  readonly funcs: ReadonlyMap<string, Func>;
  readonly templates: ReadonlyMap<string, Block>;
  /** What stands for a template that is not defined, if Helm might well have it. */
  standIn(name: string, at: Origin): Value | undefined;
}

interface Scope {
  readonly out: TextBuilder;
  readonly variables: { readonly name: string; value: Value }[];
}

type Jump = 'break' | 'continue' | undefined;

const NO_ARGS: readonly Operand[] = [];

/** Runs one template file, with all that it includes. */
export class Evaluator {
  readonly budget = new Budget();
  /** The first action that printed each value with what may be an exponent. */
  readonly exponents = new Map<Origin, Pipeline>();
  private readonly library: Library;
  /** The templates that the `tpl` calls under way define, innermost last. */
  private readonly local: ReadonlyMap<string, Block>[] = [];
  private readonly parsed = new Map<Str, Template>();
  private depth = 0;
  private at: Located | undefined;

  constructor(library: Library) {
    this.library = library;
  }

  /** Throws a `Failure`. */
  render(body: Block, dot: Value): Str {
    try {
      return withoutNoValue(this.run(body, dot).build());
    } catch (error) {
      // A small stack, as in some workers, can run out before the limit on depth is reached.
      const failure = error instanceof RangeError ? new Failure('nests too deep for this browser', 'limit') : error;
      if (failure instanceof Failure) failure.span ??= this.at?.origin.span ?? null;
      throw failure;
    }
  }

  private run(body: Block, dot: Value, out = new TextBuilder()): TextBuilder {
    this.block(body, dot, { out, variables: [{ name: '$', value: dot }] });
    return out;
  }

  private enter(): void {
    this.budget.spend(1);
    if (++this.depth <= LIMITS.templateDepth) return;
    refuse(
      `templates call each other more than ${LIMITS.templateDepth} levels deep. One most likely includes itself without end`,
    );
  }

  private block(block: Block, dot: Value, scope: Scope): Jump {
    this.enter();
    let jump: Jump;
    for (const statement of block) {
      if (statement.kind === 'text') {
        this.budget.spend(1);
        scope.out.append(statement.text);
      } else if (statement.kind === 'action') this.print(statement.pipeline, dot, scope);
      else if (statement.kind === 'template') {
        const value = statement.pipeline ? this.pipeline(statement.pipeline, dot, scope) : NIL;
        this.at = statement.at;
        const standIn = this.callTemplate(statement.name, value, scope.out, statement.at);
        if (standIn) scope.out.append(show(standIn, this.budget));
      } else if (statement.kind === 'break' || statement.kind === 'continue') jump = statement.kind;
      else jump = this.control(statement, dot, scope);
      if (jump) break;
    }
    this.depth--;
    return jump;
  }

  private print(pipeline: Pipeline, dot: Value, scope: Scope): void {
    const value = this.pipeline(pipeline, dot, scope);
    if (pipeline.variables.length > 0) return;
    const text = value.kind === 'nil' ? str('<no value>') : show(value, this.budget);
    this.budget.spend((text.segments?.length ?? 0) / 4);
    if (text.value.length < 500 && text.value.includes('e+')) {
      for (const { origin } of segmentsOf(text)) if (!this.exponents.has(origin)) this.exponents.set(origin, pipeline);
    }
    scope.out.append(text, pipeline.origin);
  }

  private control(control: Control, dot: Value, scope: Scope): Jump {
    const declared = scope.variables.length;
    const value = this.pipeline(control.pipeline, dot, scope);
    let jump: Jump;
    if (control.kind === 'range' ? !this.loop(control, value, scope) : !isTrue(value)) {
      jump = this.block(control.otherwise, dot, scope);
    } else if (control.kind !== 'range') jump = this.block(control.body, control.kind === 'with' ? value : dot, scope);
    scope.variables.length = declared;
    return jump;
  }

  /** Whether there was anything to loop over. */
  private loop({ pipeline, body }: Control, over: Value, scope: Scope): boolean {
    const { variables, origin } = pipeline;
    const declared = scope.variables.length;
    const [first, second] = variables.map((name) => this.variable(name, scope));
    const turn = (key: Value, item: Value): boolean => {
      if (first) first.value = second ? key : item;
      if (second) second.value = item;
      const jump = this.block(body, item, scope);
      scope.variables.length = declared;
      return jump !== 'break';
    };
    if (over.kind === 'list') {
      const counted = computedFrom([origin]);
      over.items.every((item, at) => turn(second ? int(at, 'int', counted) : NIL, boxed(item)));
    } else if (over.kind === 'map') {
      this.budget.spend(over.entries.size);
      sortedEntries(over).every(([key, { value, keyOrigin }]) => turn(str(key, keyOrigin), boxed(value)));
    } else if (over.kind === 'int' && !second) {
      const counted = computedFrom([over.origin], origin.span);
      for (let at = 0n; at < over.value && turn(NIL, int(at, over.type, counted)); ) at++;
      return over.value > 0;
    } else if (over.kind === 'unknown') undecided(over.name);
    else if (over.kind !== 'nil') {
      const remedy = over.kind === 'float' ? '. Pass it through `int` first' : '';
      refuse(`\`range\` cannot loop over ${describe(over)}${second ? ' with two variables' : ''}${remedy}`);
    }
    return isTrue(over);
  }

  private variable(name: string, { variables }: Scope): { value: Value } {
    for (let at = variables.length - 1; at >= 0; at--) {
      const variable = variables[at];
      if (variable?.name !== name) continue;
      this.budget.spend((variables.length - at) / 50);
      return variable;
    }
    return refuse(`the variable ${code(name)} is not declared here`);
  }

  private pipeline(pipeline: Pipeline, dot: Value, scope: Scope): Value {
    this.enter();
    let piped: Value | undefined;
    for (const { head, args } of pipeline.commands) {
      this.at = head;
      if (head.term.kind === 'constant' && head.term.value === NIL) refuse('`nil` is not a command');
      piped = this.operand(head, dot, scope, args, piped);
      if (piped.kind === 'nil' && piped.boxed)
        piped = { kind: 'nil', boxed: false, origin: piped.origin, lookup: piped.lookup };
    }
    const value = piped ?? NIL;
    for (const name of pipeline.variables) {
      if (pipeline.assigns) this.variable(name, scope).value = value;
      else scope.variables.push({ name, value });
    }
    this.depth--;
    return value;
  }

  private operand(operand: Operand, dot: Value, scope: Scope, args = NO_ARGS, piped?: Value): Value {
    const { term, fields } = operand;
    if (term.kind === 'function' && fields.length === 0)
      return this.call(term.name, term.func, operand, dot, scope, args, piped);
    let value: Value;
    if (term.kind === 'dot') value = dot;
    else if (term.kind === 'constant') value = term.value;
    else if (term.kind === 'variable') value = this.variable(term.name, scope).value;
    else if (term.kind === 'group') value = this.pipeline(term.pipeline, dot, scope);
    else value = this.call(term.name, term.func, operand, dot, scope, NO_ARGS);

    this.at = operand;
    let hasArgs = args.length > 0 || piped !== undefined;
    this.budget.spend(fields.length / 4);
    for (let at = 0; at < fields.length; at++) {
      const name = fields[at] ?? '';
      const isLast = at === fields.length - 1;
      const method = value.methods?.get(name);
      // Go does not look at the arguments of a field of nothing.
      if (isLast && (method || value.kind === 'nil' || value.kind === 'unknown')) hasArgs = false;
      if (!method) value = fieldOf(value, name);
      else value = this.call(name, method, operand, dot, scope, isLast ? args : NO_ARGS, isLast ? piped : undefined);
    }
    return hasArgs ? refuse('this is not a function, so it takes no arguments') : value;
  }

  private call(
    name: string,
    func: Func,
    at: Operand,
    dot: Value,
    scope: Scope,
    args: readonly Operand[],
    piped?: Value,
  ): Value {
    checkCount(name, func, args.length + (piped ? 1 : 0));
    if (name === 'and' || name === 'or') {
      let value: Value = NIL;
      for (const arg of args) {
        value = this.operand(arg, dot, scope);
        if (value.kind === 'unknown' || isTrue(value) === (name === 'or')) return value;
      }
      return piped ?? value;
    }
    const paramAt = (position: number) => func.params[position] ?? func.rest ?? 'any';
    const values = args.map((arg, position) =>
      asParam(name, paramAt(position), this.operand(arg, dot, scope), arg.term.kind === 'constant'),
    );
    this.at = at;
    if (piped) values.push(asParam(name, paramAt(args.length), piped, false));
    const call: Call = {
      budget: this.budget,
      origin: () => {
        const origin = computedFrom(inputsOf(values), at.origin.span);
        this.budget.spend((origin.inputs?.length ?? 0) / 2);
        return origin;
      },
      include: (template, value) => {
        const out = new TextBuilder();
        return this.callTemplate(template, value, out, at) ?? out.build();
      },
      tpl: (text, value) => this.tpl(text, value, at),
    };
    const result = invoke(func, values, call);
    this.at = at;
    return result;
  }

  /** Gives a stand-in, and writes nothing, where the template belongs to a chart that is absent. */
  private callTemplate(name: string, dot: Value, out: TextBuilder, at: Located): Value | undefined {
    const { library, local } = this;
    const body = local.findLast((defines) => defines.has(name))?.get(name) ?? library.templates.get(name);
    const value = dot.kind === 'nil' ? NIL : dot;
    if (body) return void this.run(body, value, out);
    const unknown = unknownIn(str(name));
    if (unknown) undecided(unknown);
    const standIn = library.standIn(name, at.origin);
    if (standIn) return standIn;
    const meant = nearest(name, library.templates.keys());
    return refuse(`no template is named ${code(name)}${meant ? `. The nearest is ${code(meant)}` : ''}`);
  }

  private tpl(text: Str, dot: Value, at: Located): Value {
    if (!text.value.includes('{{')) return withoutNoValue(text);
    const { body, defines } = this.parsed.get(text) ?? this.parse(text, at);
    this.local.push(
      new Map([...defines].filter(([name, block]) => !isBlank(block) || !this.library.templates.has(name))),
    );
    const out = this.run(body, dot.kind === 'nil' ? NIL : dot);
    this.local.pop();
    return withoutNoValue(out.build());
  }

  private parse(text: Str, at: Located): Template {
    this.budget.spend(text.value.length / 2);
    const originAt = (start: number, end: number): Origin => {
      const origin = originOfRange(text, start, end);
      return origin?.span ? computedFrom([origin]) : at.origin;
    };
    try {
      const source = { text: text.value, slice: (start: number, end: number) => sliceText(text, start, end), originAt };
      const template = parseTemplate(source, this.library.funcs);
      this.parsed.set(text, template);
      return template;
    } catch (error) {
      if (!(error instanceof SyntaxFault)) throw error;
      const failure = error.declined
        ? new Failure(error.message, 'declined')
        : new Failure(`in the text that \`tpl\` gets, ${error.message}`);
      failure.span = originAt(error.start, error.end).span;
      throw failure;
    }
  }
}

function fieldOf(value: Value, name: string): Value {
  if (value.kind === 'map') return lookUp(value, name);
  if (value.kind === 'unknown') return value;
  if (value.kind === 'nil' && !value.boxed) return { kind: 'nil', boxed: false, lookup: { in: value, key: name } };
  if (value.kind === 'struct' && value.fields.size === 0) decline(`${code(`.${name}`)} of a ${code(value.type)}`);
  const field = value.kind === 'struct' ? value.fields.get(name) : undefined;
  return field ?? refuse(`${code(`.${name}`)} is read from ${describe(value)}`, value);
}
