/** Sums, differences, products and brackets. mathjs parses them, into nodes of our own: its own take 33 kB more. */
import * as mathjs from 'mathjs/number';

export type Evaluate = (numbers: readonly number[]) => number;

const OPERATIONS: Readonly<Record<string, (a: number, b: number) => number>> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
};

/** Without `evaluate`, it is or holds something that is not allowed. */
class Term {
  evaluate: Evaluate | undefined;
}

class Constant extends Term {
  constructor(index: number) {
    super();
    this.evaluate = (numbers) => numbers[index] ?? 0;
  }
}

class Brackets extends Term {
  constructor(content: Term) {
    super();
    this.evaluate = content.evaluate;
  }
}

class Operator extends Term {
  constructor(symbol: string, _name: string, operands: Term[], isImplicit = false) {
    super();
    const operation = isImplicit ? undefined : OPERATIONS[symbol];
    const [left, right] = operands.map(({ evaluate }) => evaluate);
    if (operation && left && right) this.evaluate = (numbers) => operation(left(numbers), right(numbers));
  }
}

const REFUSED =
  'Accessor Array Assignment Block Conditional Function FunctionAssignment Index Object Range Relational Symbol';

type Parse = (text: string) => Term;

/** mathjs exports its factories, but its types leave them out. */
const parse = (mathjs as unknown as { createParse(dependencies: object): Parse }).createParse({
  ...Object.fromEntries(REFUSED.split(' ').map((name) => [`${name}Node`, Term])),
  ConstantNode: Constant,
  ParenthesisNode: Brackets,
  OperatorNode: Operator,
  config: { number: 'number' },
  numeric: Number,
  typed: Object.assign((_name: string, signatures: { string: Parse }) => signatures.string, { addConversion() {} }),
});

/** Each constant in `shape`, as in `0 + ( 1 * 2 )`, is the index of a number. Undefined if it is malformed. */
export function parseShape(shape: string): Evaluate | undefined {
  try {
    return parse(shape).evaluate;
  } catch (error) {
    if (error instanceof SyntaxError || error instanceof TypeError) return undefined;
    throw error;
  }
}
