import { LONGEST_NAME } from '../../../base/names.ts';
import { NODE_ID } from './formula.ts';

export const POD_NAME = '{nodePodName}';

const VARIABLE = /(\{nodeId\}|\{nodePodName\})/;

/** A template cannot multiply the input: it and its host are cut, well past the longest valid ones. */
const LONGEST_TEMPLATE = 1_000;

export interface NodeNames {
  readonly id: number;
  readonly pod: string;
}

/** A host template for one node, cut into written and filled-in parts, which alternate. Other braces stay. */
export function hostParts(template: string, { id, pod }: NodeNames): string[] {
  const parts: string[] = [];
  let room = LONGEST_NAME;
  for (const written of template.slice(0, LONGEST_TEMPLATE).split(VARIABLE)) {
    const part = parts.length % 2 === 0 ? written : written === NODE_ID ? String(id) : pod;
    parts.push(part.length > room ? `${part.slice(0, room)}…` : part);
    room -= part.length;
    if (room < 0) break;
  }
  return parts;
}

export const fillHost = (template: string, node: NodeNames): string => hostParts(template, node).join('');

/** The text with typos such as `${nodeId}`, `{{ nodeId }}`, `{nodeid}` and `{brokerId}` put right. */
export function mendVariables(text: string): string {
  return text.replace(/\$?\{\{? ?([\w.-]{1,30}) ?\}\}?/g, (written, name: string) => {
    if (/^(?:node|broker)?[-_.]?id$|^(?:node|broker)$/i.test(name)) return NODE_ID;
    return /^(?:node)?[-_.]?pod(?:[-_.]?name)?$/i.test(name) ? POD_NAME : written;
  });
}

const DNS_NAME = /^(?:\*\.)?(?:[a-z0-9](?:[-a-z0-9]{0,61}[a-z0-9])?(?:\.|$))+$/i;
const GROUPS = /^[0-9a-f]{1,4}(?::[0-9a-f]{1,4})*$/i;

function isIpv6(host: string): boolean {
  const halves = host.replace(/(?<=:)\d{1,3}(?:\.\d{1,3}){3}$/, '0:0').split('::');
  const count = halves.filter(Boolean).join(':').split(':').length;
  const complete = halves.length === 1 ? count === 8 : halves.length === 2 && count < 8;
  return complete && halves.every((half) => half === '' || GROUPS.test(half));
}

/** An IP address or a DNS name. Capitals, a leading `*.` and a trailing dot are fine. */
export const isHost = (host: string): boolean => host.length <= 254 && (DNS_NAME.test(host) || isIpv6(host));

/** Equal for hosts that name the same thing. */
export const hostKey = (host: string): string => host.toLowerCase().replace(/\.$/, '');
