/** Edits that change what the brokers of a listener advertise. */
import { appendItems, type Edits, setValue } from '../../source/edit.ts';
import { type Inferred, inferHostTemplate, inferPortFormula, type Sample } from '../kafka/listeners/infer.ts';
import { writeEntries } from '../kafka/listeners/spec.ts';
import type { ListenerContext } from './listener-context.ts';

export const samplesOf = <Value>({ cluster }: ListenerContext, values: ReadonlyMap<number, Value>): Sample<Value>[] =>
  cluster.nodes.flatMap((node) => {
    const value = values.get(node.id);
    return value === undefined ? [] : { node, value };
  });

/** The template that gives every one of the values. */
function exactTemplate<Value>(
  samples: readonly Sample<Value>[],
  infer: (samples: readonly Sample<Value>[]) => Inferred<Value> | undefined,
): string | undefined {
  const inferred = infer(samples);
  return samples.every(({ node, value }) => inferred?.valueFor(node) === value) ? inferred?.template : undefined;
}

function advertise(
  { listener, spec }: ListenerContext,
  part: 'Host' | 'Port',
  values: ReadonlyMap<number, string | number>,
  template: string | undefined,
): Edits {
  const source = part === 'Host' ? 'hostSource' : 'portSource';
  // A template reaches every broker that has no override, so it must be meant for exactly those.
  const fits = listener.brokers.every((broker) => values.has(broker.id) === (broker[source] !== 'override'));
  if (template !== undefined && fits) return setValue(spec.configuration.get(`advertised${part}Template`), template);
  return writeEntries(spec, new Map([...values].map(([id, value]) => [id, { [`advertised${part}`]: value }])));
}

/** Gives brokers these hosts, by a template where the release has one, and else by overrides. */
export function advertiseHosts(
  context: ListenerContext,
  hosts: ReadonlyMap<number, string>,
  template = exactTemplate(samplesOf(context, hosts), inferHostTemplate),
): Edits {
  return advertise(context, 'Host', hosts, context.release.hostTemplates ? template : undefined);
}

/** Gives brokers these ports, by a formula where the release has one, and else by overrides. */
export function advertisePorts(
  context: ListenerContext,
  ports: ReadonlyMap<number, number>,
  template = exactTemplate(samplesOf(context, ports), inferPortFormula),
): Edits {
  return advertise(context, 'Port', ports, context.release.portTemplate ? template : undefined);
}

export const addAlternativeName = ({ spec }: ListenerContext, host: string): Edits =>
  appendItems(spec.configuration.get('bootstrap', 'alternativeNames'), [host]);
