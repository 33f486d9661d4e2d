/** `advertisedPortTemplate`, as Strimzi works it out. */
import { LIMITS } from '../../../base/limits.ts';
import { code } from '../../../base/words.ts';
import { type Evaluate, parseShape } from './arithmetic.ts';

export const NODE_ID = '{nodeId}';

export type FormulaResult =
  | { readonly port: number }
  /** A phrase that follows the formula in a sentence. `limit`: Slipway gave up, and Strimzi might not. */
  | { readonly fault: string; readonly limit?: true };

const NUMBER = /^(?:[0-9,]*[0-9](?:\.[0-9]*)?|[0-9,]*\.[0-9]+)(?:E[0-9]+)?$/;
const SYMBOL = /^[-+*()]$/;
const INT_MAX = 2_147_483_647;

/** A whole fleet's formulas have a handful of shapes, such as `0 + ( 1 * 2 )`. */
const shapes = new Map<string, Evaluate | undefined>();
const MAX_SHAPES = 100;

function evaluatorOf(tokens: readonly string[]): Evaluate | undefined {
  let count = 0;
  const shape = tokens.map((token) => (SYMBOL.test(token) ? token : String(count++))).join(' ');
  if (shapes.size > MAX_SHAPES) shapes.clear();
  if (!shapes.has(shape)) shapes.set(shape, parseShape(shape));
  return shapes.get(shape);
}

/** How deep the brackets go; undefined where they do not pair up. */
function depthOf(tokens: readonly string[]): number | undefined {
  let depth = 0;
  let deepest = 0;
  for (const token of tokens) {
    depth += token === '(' ? 1 : token === ')' ? -1 : 0;
    if (depth < 0) return undefined;
    deepest = Math.max(deepest, depth);
  }
  return depth === 0 ? deepest : undefined;
}

function notANumber(piece: string): string {
  const operator = /[/^%]/.exec(piece)?.[0];
  if (operator) return `uses ${code(operator)}, and only \`+\`, \`-\` and \`*\` exist`;
  return /[{$]/.test(piece)
    ? `holds ${code(piece)}, and the only variable is \`${NODE_ID}\``
    : `holds ${code(piece)}, which is not a number`;
}

const trimmed = (piece: string): string => /[^\0- ](?:.*[^\0- ])?/s.exec(piece)?.[0] ?? '';

const refuse = (fault: string, limit?: true): (() => FormulaResult) => {
  const result: FormulaResult = limit ? { fault, limit } : { fault };
  return () => result;
};

/** Parses once, and gives the port for any node ID. The ID is put in as text, so `900{nodeId}` glues digits. */
export function readFormula(text: string): (id: number) => FormulaResult {
  if (text.length > LIMITS.formulaCharacters)
    return refuse(`is longer than ${LIMITS.formulaCharacters} characters`, true);
  const tokens = text
    .split(/([-+*()])/)
    .map(trimmed)
    .filter(Boolean);
  const pieces = tokens.filter((token) => !SYMBOL.test(token));
  const invalid = pieces.find((piece) => !NUMBER.test(piece.replaceAll(NODE_ID, '0')));
  if (tokens.length === 0) return refuse('is empty');
  if (invalid !== undefined) return refuse(notANumber(invalid));
  const depth = depthOf(tokens);
  if (depth === undefined) return refuse('has brackets that do not pair up');
  if (depth > LIMITS.formulaNesting) return refuse(`has brackets more than ${LIMITS.formulaNesting} deep`, true);
  const evaluate = evaluatorOf(tokens);
  if (!evaluate) return refuse('needs one operator between each two numbers, and no sign before a number');

  const parts = pieces.map((piece) => piece.replaceAll(',', '').split(NODE_ID));
  return (id) => {
    const result = evaluate(parts.map((part) => Number(part.length === 1 ? part[0] : part.join(String(id)))));
    return { port: Math.max(-INT_MAX - 1, Math.min(INT_MAX, Math.trunc(result))) || 0 };
  };
}

/** Such as `9000 + (12 * 10) = 9120`. */
export function workedOut(text: string, id: number, port: number): string {
  const filled = text.replaceAll(NODE_ID, String(id)).replace(/\s+/g, ' ').trim();
  return filled === String(port) ? filled : `${filled} = ${port}`;
}

/** `9000 + {nodeId}` for `900{nodeId}`, which agree up to node 9. Undefined unless digits are glued on that way. */
export function unglued(text: string): string | undefined {
  const digits = /^\s*(\d{1,5})\{nodeId\}\s*$/.exec(text)?.[1];
  return digits === undefined ? undefined : `${Number(digits) * 10} + ${NODE_ID}`;
}
