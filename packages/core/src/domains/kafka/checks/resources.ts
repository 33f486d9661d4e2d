/** Requests and limits of CPU and memory. */

import { code } from '../../../base/words.ts';
import type { Finding } from '../../../model/problem.ts';
import { parseQuantity } from '../../../model/releases/fields/quantity.ts';
import type { Release } from '../../../model/releases/table.ts';
import { suggestion } from '../../../model/rule.ts';
import { setValue } from '../../../source/edit.ts';
import type { Field } from '../../../source/field.ts';
import { type Effect, isRead, type Part } from './parts.ts';
import { invalidResources, memoryInThousandths } from './rules/nodes.ts';
import { mendUnit } from './storage.ts';

/** A number counts as kubectl reads it, whatever way it is written. */
function amountOf({ json, unknown }: Field): number | undefined {
  if (typeof json === 'number') return json;
  return typeof json === 'string' && !unknown ? parseQuantity(json) : undefined;
}

function checkThousandths(field: Field): Finding[] {
  const text = field.string ?? '';
  const meant = text.endsWith('m') && (amountOf(field) ?? 0) < 1_000_000 ? mendUnit(text) : undefined;
  if (!meant || !amountOf(field)) return [];
  const message = `In a quantity \`m\` means thousandths, so ${code(text)} of memory is ${amountOf(field)} bytes. Write ${code(meant)}.`;
  return [
    memoryInThousandths.at(field, message, { fixes: [suggestion(`Change to ${code(meant)}`, setValue(field, meant))] }),
  ];
}

/** `byOperator`: the operator checks them itself. Otherwise only Kubernetes does, and it allows zero. */
export function checkResources(
  resources: Field,
  part: Effect & Pick<Part, 'name'>,
  release: Release,
  byOperator: boolean,
): Finding[] {
  if (!isRead(resources, release)) return [];
  const { blocks } = part;
  const outcome = byOperator ? part.refusal : `so Kubernetes refuses the Deployment of ${part.name}`;
  return ['cpu', 'memory'].flatMap((name) => {
    const [request, limit] = [resources.get('requests', name), resources.get('limits', name)];
    const unitTypos = name === 'memory' ? [request, limit].flatMap(checkThousandths) : [];
    const isTooLow = (amount = 1): boolean => amount < 0 || (byOperator && amount === 0);
    const low = [request, limit].filter((field) => isTooLow(amountOf(field)));
    if (low.length > 0) {
      return low.map((field) => {
        const message = `${code(`${field.parent?.name}.${name}`)} is ${code(field.text ?? '')}, which is not above zero, ${outcome}. Raise it, or leave it out.`;
        return invalidResources.at(field, message, { blocks });
      });
    }
    if (!((amountOf(request) ?? 0) > (amountOf(limit) ?? Number.POSITIVE_INFINITY))) return unitTypos;
    const message = `The ${name === 'cpu' ? 'CPU' : name} request ${code(request.text ?? '')} is above its limit ${code(limit.text ?? '')}, ${outcome}. Lower the request, or raise the limit.`;
    const fixes = [
      suggestion(`Raise the limit to ${code(request.text ?? '')}`, setValue(limit, request.json ?? null)),
      suggestion(`Lower the request to ${code(limit.text ?? '')}`, setValue(request, limit.json ?? null)),
    ];
    return [invalidResources.at(request, message, { blocks, fixes }), ...unitTypos];
  });
}
