import { LIMITS } from '../../../base/limits.ts';
import { nearest } from '../../../base/nearest.ts';
import { code } from '../../../base/words.ts';
import type { Origin } from '../../types.ts';
import type { Func } from './func.ts';
import { SyntaxFault, type Token, tokenize } from './lexer.ts';
import { fitsInt64, parseDecimal, parseInteger, unquote } from './literals.ts';
import {
  type Block,
  type Command,
  type Control,
  isBlank,
  type Located,
  type Operand,
  type Pipeline,
  type Statement,
  type Template,
  type Term,
} from './syntax.ts';
import { bool, float, int, NIL, type Str, str, type Value } from './value.ts';

/** A template's text, and the way from its ranges to the workspace. */
export interface TemplateSource {
  readonly text: string;
  slice(start: number, end: number): Str;
  originAt(start: number, end: number): Origin;
}

const DOT: Term = { kind: 'dot' };

function numberOf(token: Token, origin: Origin): Value {
  const { text } = token;
  if (/^[-+]?[\d.]+i$/.test(text)) throw new SyntaxFault('complex numbers', token, true);
  const whole = parseInteger(text);
  if (whole !== undefined && fitsInt64(whole)) return int(whole, 'int', origin);
  const value =
    whole === undefined && /[.ep]/i.test(text) ? parseDecimal(text.replace(/(?<=\d)_(?=\d)/g, '')) : undefined;
  if (value === undefined) throw new SyntaxFault(`${code(text)} is not a number that Go can read`, token);
  return float(value, origin);
}

function contentOf(token: Token): string {
  const content = unquote(token.text);
  if (content === undefined) throw new SyntaxFault('this string has an escape that Go lacks. Double the `\\`', token);
  if (token.kind === 'char' && [...content].length !== 1) {
    throw new SyntaxFault('single quotes hold one character. Use double quotes for a string', token);
  }
  return content;
}

class Parser {
  private readonly source: TemplateSource;
  private readonly funcs: ReadonlyMap<string, Func>;
  private readonly tokens: readonly Token[];
  private readonly last: Token;
  private readonly defines = new Map<string, Block>();
  private at = 0;
  private variables = ['$'];
  private loops = 0;
  private depth = 0;

  constructor(source: TemplateSource, funcs: ReadonlyMap<string, Func>) {
    this.source = source;
    this.funcs = funcs;
    this.tokens = tokenize(source.text);
    this.last = { kind: 'end', text: '', start: source.text.length, end: source.text.length, spaced: false };
  }

  parse(): Template {
    const body = this.block();
    if (this.peek().kind !== 'end')
      throw new SyntaxFault(`this ${code(this.peek(1).text)} closes nothing`, this.peek(1));
    return { body, defines: this.defines };
  }

  private peek(ahead = 0): Token {
    return this.tokens[this.at + ahead] ?? this.last;
  }

  private next(): Token {
    return this.tokens[this.at++] ?? this.last;
  }

  private take(text: string): boolean {
    const found = this.peek().text === text;
    if (found) this.at++;
    return found;
  }

  private unexpected(token: Token): never {
    throw new SyntaxFault(
      token.kind === 'close' ? 'this action ends too early' : `${code(token.text)} cannot stand here`,
      token,
    );
  }

  private close(): void {
    if (this.peek().kind !== 'close') this.unexpected(this.peek());
    this.at++;
  }

  private since({ start }: Token): Located {
    const { end } = this.peek(-1);
    return { start, end, origin: this.source.originAt(start, end) };
  }

  private nested<Result>(token: Token, parse: () => Result): Result {
    if (++this.depth > LIMITS.templateNesting) {
      throw new SyntaxFault(`more than ${LIMITS.templateNesting} levels of nesting`, token, true);
    }
    const result = parse();
    this.depth--;
    return result;
  }

  /** Reads up to an `else`, an `end` or the end of the text. */
  private block(): Block {
    const block: Statement[] = [];
    for (let token = this.peek(); token.kind !== 'end'; token = this.peek()) {
      if (token.kind === 'open' && ['end', 'else'].includes(this.peek(1).text)) break;
      this.at++;
      if (token.kind === 'text') block.push({ kind: 'text', text: this.source.slice(token.start, token.end) });
      else if (this.depth === 0 && this.take('define')) this.definition(this.peek(-1));
      else block.push(this.action());
    }
    return block;
  }

  private end(opener: Token): void {
    if (this.next().kind === 'end') throw new SyntaxFault(`this ${code(opener.text)} has no \`end\``, opener);
    if (!this.take('end')) this.unexpected(this.peek());
    this.close();
  }

  private name(): string {
    const token = this.next();
    if (token.kind !== 'string') throw new SyntaxFault('a name in double quotes belongs here', token);
    return contentOf(token);
  }

  private definition(opener: Token): void {
    const name = this.name();
    this.close();
    this.define(name, opener);
  }

  private define(name: string, opener: Token): void {
    const { variables, loops } = this;
    [this.variables, this.loops] = [['$'], 0];
    const body = this.nested(opener, () => this.block());
    this.end(opener);
    [this.variables, this.loops] = [variables, loops];
    const earlier = this.defines.get(name);
    if (!earlier || isBlank(earlier)) this.defines.set(name, body);
    else if (!isBlank(body)) throw new SyntaxFault(`${code(name)} is defined twice in this file`, opener);
  }

  private action(): Statement {
    const opener = this.next();
    const { text: kind } = opener;
    if (kind === 'if' || kind === 'with' || kind === 'range') return this.control(kind, opener);
    if (kind === 'break' || kind === 'continue') {
      if (this.loops === 0) throw new SyntaxFault(`${code(kind)} stands outside any \`range\``, opener);
      this.close();
      return { kind };
    }
    if (kind === 'template' || kind === 'block') {
      const name = this.name();
      const at = this.since(opener);
      const pipeline = kind === 'template' && this.peek().kind === 'close' ? undefined : this.pipeline();
      this.close();
      if (kind === 'block') this.define(name, opener);
      return { kind: 'template', name, pipeline, at };
    }
    this.at--;
    const pipeline = this.pipeline();
    this.close();
    return { kind: 'action', pipeline };
  }

  private control(kind: Control['kind'], opener: Token): Control {
    return this.nested(opener, () => {
      const declared = this.variables.length;
      const pipeline = this.pipeline(kind === 'range');
      this.close();
      if (kind === 'range') this.loops++;
      const body = this.block();
      if (kind === 'range') this.loops--;
      let otherwise: Block = [];
      const hasElse = this.peek(1).text === 'else';
      if (hasElse) this.at += 2;
      if (hasElse && kind !== 'range' && this.take(kind)) otherwise = [this.control(kind, opener)];
      else {
        if (hasElse) {
          this.close();
          otherwise = this.block();
        }
        this.end(opener);
      }
      this.variables.length = declared;
      return { kind, pipeline, body, otherwise };
    });
  }

  private pipeline(isRange = false): Pipeline {
    const first = this.peek();
    const count = isRange && this.peek(1).text === ',' && this.peek(2).kind === 'variable' ? 2 : 1;
    const sign = this.peek(2 * count - 1).text;
    const declares = first.kind === 'variable' && (sign === ':=' || sign === '=');
    const variables = declares ? [first.text, this.peek(2).text].slice(0, count) : [];
    this.at += 2 * variables.length;
    this.variables.push(...variables);

    const commands = [this.command()];
    while (this.take('|') && !this.atCommandEnd()) {
      const command = this.command();
      const { term, fields } = command.head;
      if (term.kind === 'constant' || (term.kind === 'dot' && fields.length === 0)) {
        throw new SyntaxFault('a function belongs after `|`', command.head);
      }
      commands.push(command);
    }
    const { start, end, origin } = this.since(first);
    return { start, end, origin, variables, assigns: declares && sign === '=', commands };
  }

  private atCommandEnd(): boolean {
    const { kind, text } = this.peek();
    return kind === 'close' || text === ')' || text === '|';
  }

  private command(): Command {
    const head = this.operand();
    const args: Operand[] = [];
    while (!this.atCommandEnd()) {
      if (!this.peek().spaced) this.unexpected(this.peek());
      args.push(this.operand());
    }
    return { head, args };
  }

  private operand(): Operand {
    const first = this.next();
    const term = this.term(first);
    const fields = first.kind === 'field' ? [first.text.slice(1)] : [];
    while (this.peek().kind === 'field' && !this.peek().spaced) {
      if (term.kind === 'constant' || first.kind === 'dot') this.unexpected(this.peek());
      fields.push(this.next().text.slice(1));
    }
    const { start, end, origin } = this.since(first);
    return { start, end, origin, term, fields };
  }

  private term(token: Token): Term {
    const { kind, text } = token;
    if (kind === 'dot' || kind === 'field') return DOT;
    if (kind === 'variable') {
      if (!this.variables.includes(text))
        throw new SyntaxFault(`the variable ${code(text)} is not declared here`, token);
      return { kind, name: text };
    }
    if (text === '(') {
      const pipeline = this.nested(token, () => this.pipeline());
      if (!this.take(')')) throw new SyntaxFault('this bracket is never closed', token);
      return { kind: 'group', pipeline };
    }
    const func = kind === 'word' ? this.funcs.get(text) : undefined;
    return func ? { kind: 'function', name: text, func } : { kind: 'constant', value: this.constant(token) };
  }

  private constant(token: Token): Value {
    const { kind, text } = token;
    const origin = this.source.originAt(token.start, token.end);
    if (kind === 'string') return str(contentOf(token), origin);
    if (kind === 'char') return int(contentOf(token).codePointAt(0) ?? 0, 'int', origin);
    if (kind === 'number') return numberOf(token, origin);
    if (kind !== 'word') this.unexpected(token);
    if (text === 'true' || text === 'false') return bool(text === 'true', origin);
    if (text === 'nil') return NIL;
    const meant = nearest(text, this.funcs.keys());
    throw new SyntaxFault(`Helm has no function ${code(text)}${meant ? `. The nearest is ${code(meant)}` : ''}`, token);
  }
}

/** Throws a `SyntaxFault`. */
export const parseTemplate = (source: TemplateSource, funcs: ReadonlyMap<string, Func>): Template =>
  new Parser(source, funcs).parse();
