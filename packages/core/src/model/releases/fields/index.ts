import type { StrimziKind } from '../kinds.ts';
import { KAFKA } from './kafka.ts';
import { KAFKA_NODE_POOL } from './pool.ts';
import { holds, type ObjectShape, type ResolvedShape, resolveShape, type Shape, type Target } from './shape.ts';
import { KAFKA_TOPIC } from './topic.ts';
import { KAFKA_USER } from './user.ts';

export const MODELS: Readonly<Record<StrimziKind, ObjectShape>> = {
  Kafka: KAFKA,
  KafkaNodePool: KAFKA_NODE_POOL,
  KafkaUser: KAFKA_USER,
  KafkaTopic: KAFKA_TOPIC,
};

/** The shape one step down: a key of an object or a map, or an index of a list. */
export function shapeBelow(shape: ResolvedShape, step: string | number, target: Target): ResolvedShape | undefined {
  let below: Shape | undefined;
  if (typeof step === 'number') below = shape.type === 'list' ? shape.item : undefined;
  else if (shape.type === 'map') below = shape.value;
  else if (shape.type === 'object') {
    const spec = shape.fields.get(step);
    below = spec && holds(spec, target) ? spec.shape : undefined;
  }
  return below && resolveShape(below, target);
}

export function shapeAt(
  root: ResolvedShape,
  path: readonly (string | number)[],
  target: Target,
): ResolvedShape | undefined {
  return path.reduce<ResolvedShape | undefined>((shape, step) => shape && shapeBelow(shape, step, target), root);
}
