/** Fields and values that only some releases have. */

import { capitalised, code } from '../../base/words.ts';
import type { DocumentFix } from '../../model/problem.ts';
import { type Choice, deprecationOf, type FieldSpec, holds, lifetime } from '../../model/releases/fields/shape.ts';
import { FIRST_WITH_V1, LAST_WITH_V1BETA2 } from '../../model/releases/table.ts';
import { safeFix, suggestion } from '../../model/rule.ts';
import { remove } from '../../source/edit.ts';
import type { Field } from '../../source/field.ts';
import { MIGRATE_FIRST } from '../kafka/kraft/state.ts';
import { REFUSED, type ValidationContext } from './context.ts';
import { aclOperationDropped, deprecatedField, notInRelease } from './rules/fields.ts';
import { successorOf } from './successors.ts';

/** What to do without a field or value that came later. */
const MEANWHILE: ReadonlyMap<string, string> = new Map([
  ['advertisedHostTemplate', 'give each broker an `advertisedHost` under `brokers`'],
  ['advertisedPortTemplate', 'give each broker an `advertisedPort` under `brokers`'],
  ['hostTemplate', 'give each broker a `host` under `brokers`'],
  ['tlsroute', 'use `cluster-ip` with TLSRoutes of your own'],
]);

function absence(context: ValidationContext, name: string, subject: FieldSpec | Choice): string {
  const { release, version } = context.target;
  const { first, last } = lifetime(subject);
  if (first && first.order > release.order) {
    const meanwhile = MEANWHILE.get(name) ?? 'do without it';
    return `${code(name)} is new in Strimzi ${first.id}, and ${release.id} lacks it, ${REFUSED}. Upgrade, or ${meanwhile}.`;
  }
  const advice = capitalised(subject.deprecated?.advice.replace(/^It [^;]+; /, '') ?? 'remove it.');
  const where = subject.api ? `API version ${code(version)}` : `Strimzi ${release.id}`;
  return `${code(name)} is gone from ${where}, ${REFUSED}. The last release to have it is ${last?.id}. ${advice}`;
}

const isNeededByZooKeeper = (field: Field, { onZooKeeper }: ValidationContext): boolean =>
  onZooKeeper && /^spec\.(zookeeper|kafka\.(replicas|storage))$/.test(field.path.join('.'));

const caution = (field: Field, context: ValidationContext): string =>
  isNeededByZooKeeper(field, context) ? ` ${MIGRATE_FIRST}` : '';

function removalFix(field: Field, context: ValidationContext): DocumentFix | undefined {
  if (isNeededByZooKeeper(field, context)) return undefined;
  const successor = successorOf(field);
  if (!successor) return suggestion(`Remove ${code(field.name)}`, remove(field));
  const fix = field.parent?.get(successor.key).exists ? suggestion : safeFix;
  return holds(successor, context.target) ? fix(`Use ${code(successor.key)}`, successor.edits) : undefined;
}

export function reportAbsentField(context: ValidationContext, field: Field, spec: FieldSpec): void {
  const successor = successorOf(field);
  if (successor && field.parent) context.accountFor(field.parent.get(successor.key));
  // It goes with a `type` that the release lacks too, and that is reported.
  const type = (field.parent?.name === 'configuration' ? field.parent.parent : field.parent)?.get('type');
  if (spec.types && type && context.wasRefused(type) && spec.types.includes(type.string ?? '')) return;
  context.reportKey(notInRelease, field, absence(context, spec.name, spec) + caution(field, context), () => [
    removalFix(field, context),
  ]);
}

export function reportAbsentChoice(context: ValidationContext, field: Field, choice: Choice): void {
  context.refuse(field);
  context.report(notInRelease, field, absence(context, choice.value, choice));
}

/** Once `v1` is served the User Operator reads users in that version, from which the API server cuts `operation`. */
function losesOperation({ target: { release } }: ValidationContext, field: Field): boolean {
  const servesBoth = release.order >= FIRST_WITH_V1.order && release.order <= LAST_WITH_V1BETA2.order;
  return servesBoth && field.name === 'operation' && !field.parent?.get('operations').exists;
}

export function checkDeprecated(context: ValidationContext, field: Field, spec: FieldSpec): void {
  if (losesOperation(context, field)) {
    const message = `Strimzi ${context.target.release.id} reads users as \`v1\`, which has no \`operation\`, so the rule is left without one and the user is refused. Use the list \`operations\`.`;
    context.reportKey(aclOperationDropped, field, message, () => [removalFix(field, context)]);
    return;
  }
  const deprecation = deprecationOf(spec, context.target);
  // The KRaft rules say what becomes of `zookeeper`, since that depends on the cluster's mode.
  if (!deprecation || spec.name === 'zookeeper') return;
  const message = `${code(spec.name)} is deprecated, and API version \`v1\` drops it. ${deprecation.advice}${caution(field, context)}`;
  const removable = successorOf(field) !== undefined || deprecation.advice.endsWith('remove it.');
  context.reportKey(deprecatedField, field, message, () => (removable ? [removalFix(field, context)] : []));
}

export function checkDeprecatedChoice(context: ValidationContext, field: Field, choice: Choice): void {
  const deprecation = choice.api && deprecationOf(choice, context.target);
  if (!deprecation) return;
  const message = `Type ${code(choice.value)} is deprecated, and API version \`v1\` drops it. ${deprecation.advice}`;
  context.report(deprecatedField, field, message);
}
