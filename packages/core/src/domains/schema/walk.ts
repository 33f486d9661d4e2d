/** Walks a resource beside the field model. */

import { shapeBelow } from '../../model/releases/fields/index.ts';
import {
  type FieldSpec,
  holds,
  type ObjectShape,
  type ResolvedShape,
  resolveShape,
} from '../../model/releases/fields/shape.ts';
import type { Field } from '../../source/field.ts';
import { hasPlaceholder } from '../../source/placeholders.ts';
import { checkConstraints, checkUnused } from './constraints.ts';
import type { Scope, ValidationContext } from './context.ts';
import { checkDroppedKey, checkFreeValue, checkKey } from './implicit-typing.ts';
import { checkRequired, reportEmptyList } from './required.ts';
import { fitsType, reportWrongType } from './types.ts';
import { reportUnknownField } from './unknown.ts';
import { checkScalar } from './values.ts';
import { checkDeprecated, reportAbsentField } from './version-ranges.ts';

class Walk {
  /** Every map that was met, for the checks that must wait until all misplaced keys are known. */
  readonly scopes: Scope[] = [];
  private readonly context: ValidationContext;

  constructor(context: ValidationContext) {
    this.context = context;
  }

  value(field: Field, shape: ResolvedShape, outer: Scope | undefined): void {
    const { context } = this;
    if (field.unknown) return;
    if (!fitsType(field, shape)) reportWrongType(context, field, shape);
    else if (shape.type === 'object') this.object({ field, shape, outer });
    else if (shape.type === 'list') {
      const { items } = field;
      if (items.length < (shape.minItems ?? 0)) reportEmptyList(context, field);
      const itemShape = resolveShape(shape.item, context.target);
      for (const item of items) this.value(item, itemShape, outer);
    } else if (shape.type === 'map') {
      const valueShape = resolveShape(shape.value, context.target);
      for (const child of field.fields) {
        checkKey(context, child);
        if (child.exists) this.value(child, valueShape, outer);
      }
    } else if (shape.type === 'any') checkFreeValue(context, field);
    else checkScalar(context, field, shape);
  }

  private object(scope: Scope): void {
    this.scopes.push(scope);
    // The verdict on `type` bears on the other fields, wherever it is written.
    const type = scope.field.get('type');
    if (type.node) this.member(type, scope);
    for (const child of scope.field.fields) if (child.key !== 'type') this.member(child, scope);
  }

  private member(child: Field, scope: Scope): void {
    const { context } = this;
    const spec = this.specOf(child, scope);
    if (!spec) return;
    const shape = resolveShape(spec.shape, context.target);
    if (!scope.outer && spec.name === 'status') this.status(child, shape, scope);
    else {
      if (spec.deprecated) checkDeprecated(context, child, spec);
      if (spec.types) checkUnused(context, child, spec, scope);
      this.value(child, shape, scope);
    }
  }

  /** The field that a key stands for. A key that the release does not know is reported. */
  private specOf(child: Field, scope: Scope): FieldSpec | undefined {
    const { context } = this;
    const spec = scope.shape.fields.get(child.name);
    const known = spec && holds(spec, context.target);
    if (!child.exists) {
      if (known) checkDroppedKey(context, child);
    } else if (known) return spec;
    else if (spec) reportAbsentField(context, child, spec);
    else if (!hasPlaceholder(child.name)) reportUnknownField(context, child, scope);
    return undefined;
  }

  /** The API server drops `status` before it checks values, but after it has looked for unknown keys. */
  private status(field: Field, shape: ResolvedShape | undefined, outer: Scope): void {
    const { target } = this.context;
    if (shape?.type === 'list')
      for (const item of field.items) this.status(item, resolveShape(shape.item, target), outer);
    if (shape?.type !== 'object') return;
    const scope = { field, shape, outer };
    for (const child of field.fields) {
      if (this.specOf(child, scope)) this.status(child, shapeBelow(shape, child.name, target), scope);
    }
  }
}

export function checkFields(context: ValidationContext, root: Field, model: ObjectShape): void {
  const walk = new Walk(context);
  walk.value(root, model, undefined);
  for (const scope of walk.scopes) {
    checkRequired(context, scope);
    checkConstraints(context, scope);
  }
}
