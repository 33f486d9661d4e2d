import type { FieldSpec } from './shape.ts';

/** The one way to read a field's `doc`: the studio's build moves those texts here, so that they load late. */
export const descriptionOf = ({ doc }: FieldSpec): string => doc;
