/** The Markdown of hover help and of a completion's details. */

import { availability, choicesOf, listWords, typeName } from '../../model/releases/fields/describe.ts';
import { descriptionOf } from '../../model/releases/fields/description.ts';
import {
  type Choice,
  deprecationOf,
  type FieldSpec,
  holds,
  isRequired,
  type ResolvedShape,
  resolveShape,
  type Target,
} from '../../model/releases/fields/shape.ts';

const paragraphs = (...parts: readonly (string | false | undefined)[]): string => parts.filter(Boolean).join('\n\n');

function limits(shape: ResolvedShape, target: Target): string | undefined {
  if (shape.type === 'list') return limits(resolveShape(shape.item, target), target);
  if (shape.type === 'integer' || shape.type === 'number') {
    if (shape.min === undefined) return undefined;
    return shape.max === undefined ? `At least ${shape.min}.` : `From ${shape.min} to ${shape.max}.`;
  }
  if (shape.type === 'kubernetes') return 'Slipway does not check what it holds.';
  if (shape.type !== 'string') return undefined;
  const values = choicesOf(shape, target).map((choice) => choice.value);
  if (values.length > 0) return `Values: ${listWords(values, 'or')}.`;
  return shape.pattern && `It must be ${shape.pattern.expects}.`;
}

function history(subject: FieldSpec | Choice, target: Target): string {
  const deprecation = deprecationOf(subject, target);
  return paragraphs(
    !holds(subject, target) && `**Not in \`${target.version}\` on Strimzi ${target.release.id}.**`,
    deprecation && holds(subject, target) && `**Deprecated.** ${deprecation.advice}`,
    availability(subject),
  );
}

export function fieldSummary(spec: FieldSpec, target: Target): string {
  return typeName(resolveShape(spec.shape, target), target) + (isRequired(spec, target) ? ', required' : '');
}

export function fieldDoc(spec: FieldSpec, target: Target): string {
  return paragraphs(
    descriptionOf(spec),
    limits(resolveShape(spec.shape, target), target),
    spec.types && `For type ${listWords(spec.types, 'or')}.`,
    history(spec, target),
  );
}

export const choiceDoc = (choice: Choice, target: Target): string => paragraphs(choice.doc, history(choice, target));
