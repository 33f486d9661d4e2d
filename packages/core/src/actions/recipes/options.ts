/** The options of a recipe as they are in effect: as given, else from the files, else a default or a placeholder. */

import { isDnsLabel, isDnsSubdomain, isPort } from '../../base/names.ts';
import { code } from '../../base/words.ts';
import { hostKey } from '../../domains/kafka/listeners/hosts.ts';
import { isInClusterHost, isIpAddress, isServerName } from '../../domains/routes/hosts.ts';
import { type ListenerContext, ownParentRefs } from '../../domains/routes/listener-context.ts';
import { known, sectionsFor, versionOf, writtenNamespace } from '../../domains/routes/read.ts';
import { commentedTcpPort } from '../listeners/tcp-comment.ts';
import { type Existing, gatewayAmong } from './existing.ts';
import type { ListenerRecipe, OptionName, OptionValue, RecipeOptions } from './types.ts';

export type Options = Readonly<Record<OptionName, OptionValue>>;

export const PLACEHOLDER_BOOTSTRAP = 'bootstrap.example.com';
const PLACEHOLDER_CLASS = 'my-gateway-class';

const NAME = 'lower-case letters, digits, `-` and `.`';
const LABEL = 'at most 63 lower-case letters, digits and `-`';

interface Form {
  readonly noun: string;
  readonly wanted: string;
  readonly valid: (text: string) => boolean;
}

export const FORMS: Readonly<Record<OptionName, Form>> = {
  gatewayName: { noun: 'gateway name', wanted: NAME, valid: (name) => isDnsSubdomain(name) && name.length <= 240 },
  gatewayClass: { noun: 'gateway class', wanted: NAME, valid: isDnsSubdomain },
  gatewayNamespace: { noun: 'gateway namespace', wanted: LABEL, valid: isDnsLabel },
  bootstrapHost: {
    noun: 'bootstrap host',
    wanted: 'a host with no port, such as `kafka.example.com`',
    valid: (host) => isServerName(host) || isIpAddress(host),
  },
  bootstrapPort: {
    noun: 'bootstrap port',
    wanted: 'a number from 1 to 65535',
    valid: (port) => /^\d+$/.test(port) && isPort(Number(port)),
  },
  apiVersion: { noun: 'API version', wanted: '`v1` or `v1alpha2`', valid: (name) => /^v1(?:alpha[23])?$/.test(name) },
  controllerNamespace: { noun: 'controller namespace', wanted: LABEL, valid: isDnsLabel },
  controllerService: {
    noun: 'controller Service',
    wanted: LABEL,
    valid: (name) => isDnsLabel(name) && !/^\d/.test(name),
  },
};

/** The options that make a difference to a recipe for this listener. */
export function optionsOf(recipe: ListenerRecipe, { listener }: ListenerContext): OptionName[] {
  if (recipe === 'nginx-tcp') return ['controllerNamespace', 'controllerService', 'bootstrapHost', 'bootstrapPort'];
  if (listener.type === 'tlsroute') return ['gatewayClass', 'bootstrapPort'];
  return ['gatewayName', 'gatewayClass', 'gatewayNamespace', 'bootstrapHost', 'bootstrapPort', 'apiVersion'];
}

export function onlyValue<Value>(values: readonly (Value | null)[]): Value | undefined {
  return values.every((value) => value === values[0]) ? (values[0] ?? undefined) : undefined;
}

/** Earlier output may be in the workspace, and its placeholders are still no answer. */
const unlessPlaceholder = (value: string | undefined): string | undefined =>
  value === PLACEHOLDER_CLASS || value === PLACEHOLDER_BOOTSTRAP ? undefined : value;

function bootstrapHostInFiles(
  recipe: ListenerRecipe,
  { listener }: ListenerContext,
  { links }: Existing,
): string | undefined {
  if (listener.type === 'tlsroute') return listener.bootstrap.host ?? undefined;
  const hosts = listener.brokers.map(({ host }) => host && hostKey(host));
  const taken = new Set(hosts);
  const routed = links.filter(({ endpoint }) => endpoint.id === null).flatMap(({ backend }) => backend.route.hostnames);
  const named = [
    ...routed.flatMap((hostname) => unlessPlaceholder(known(hostname)) ?? []),
    ...listener.detail.alternativeNames,
  ];
  const usable = [...named, onlyValue(hosts) ?? ''].filter(
    (host) => FORMS.bootstrapHost.valid(host) && !isInClusterHost(host),
  );
  return recipe === 'tls-routes' ? usable.find((host) => isServerName(host) && !taken.has(hostKey(host))) : usable[0];
}

function bootstrapPortInFiles(
  recipe: ListenerRecipe,
  { field }: ListenerContext,
  { links, parents }: Existing,
): number | undefined {
  const refs = links.filter(({ endpoint }) => endpoint.id === null).flatMap(({ backend }) => backend.route.parents);
  const routed = onlyValue(refs.flatMap((ref) => sectionsFor(ref, parents)).map(({ port }) => port));
  return routed ?? (recipe === 'tls-routes' ? undefined : commentedTcpPort(field));
}

/** That of the listener's routes, or else of any route of the kind, since that shows what the cluster serves. */
function routeVersionInFiles({ links, routes }: Existing): string | undefined {
  const candidates = [...links.map(({ backend }) => backend.route), ...routes];
  return candidates.map(({ resource }) => versionOf(resource)).find(FORMS.apiVersion.valid);
}

/** Routes stay where they are, so that applying updates them. New ones go beside the Kafka. */
export function routeNamespaceOf({ cluster }: ListenerContext, { links }: Existing): string {
  const written = onlyValue(links.map(({ backend }) => writtenNamespace(backend.route.resource) ?? null));
  const crosses = links.every(({ backend }) => backend.namespace !== written);
  return written && crosses && isDnsLabel(written) ? written : cluster.namespace;
}

/**
 * TLS shares the brokers' port. TCP needs its own: the round one that a formula such as `19001 + {nodeId}` leaves
 * free, or else the first free one from the listener's.
 */
function defaultBootstrapPort(recipe: ListenerRecipe, { listener }: ListenerContext): number {
  const ports = listener.brokers.map(({ port }) => port);
  let port = listener.bootstrap.port ?? 9092;
  if (recipe === 'tls-routes') return onlyValue(ports) ?? port;
  const base = onlyValue(listener.brokers.map(({ id, port }) => (port === null ? null : port - id)));
  if (base !== undefined && base > 1000 && base % 100 === 1) return base - 1;
  for (const taken = new Set(ports); taken.has(port); ) port++;
  return port;
}

export function resolveOptions(
  recipe: ListenerRecipe,
  context: ListenerContext,
  existing: Existing,
  given: RecipeOptions,
): Options {
  function resolve(name: OptionName, inFiles: string | undefined, fallback: string, placeholder = false): OptionValue {
    const { noun, wanted, valid } = FORMS[name];
    const unset: OptionValue =
      inFiles !== undefined && valid(inFiles)
        ? { value: inFiles, from: 'files' }
        : { value: fallback, from: placeholder ? 'placeholder' : 'default' };
    const value = String(given[name] ?? '').trim();
    if (value === '') return unset;
    return valid(value)
      ? { value, from: 'option' }
      : { ...unset, error: `${code(value)} is no ${noun}. Use ${wanted}.` };
  }

  const { cluster, listener } = context;
  const { links, parents } = existing;
  const refs =
    listener.type === 'tlsroute' ? ownParentRefs(context) : links.flatMap(({ backend }) => backend.route.parents);
  const ref = gatewayAmong(refs, parents);
  const gatewayName = resolve('gatewayName', ref?.name, `${cluster.name}-kafka-${listener.name}`);
  const gatewayNamespace = resolve('gatewayNamespace', ref?.namespace, routeNamespaceOf(context, existing));
  const [gateway] = parents.find({ kind: 'Gateway', name: gatewayName.value, namespace: gatewayNamespace.value });
  const gatewayClass = gateway && known(gateway.root.get('spec', 'gatewayClassName'));
  return {
    gatewayName,
    gatewayNamespace,
    gatewayClass: resolve('gatewayClass', unlessPlaceholder(gatewayClass), PLACEHOLDER_CLASS, true),
    bootstrapHost: resolve(
      'bootstrapHost',
      bootstrapHostInFiles(recipe, context, existing),
      PLACEHOLDER_BOOTSTRAP,
      true,
    ),
    bootstrapPort: resolve(
      'bootstrapPort',
      bootstrapPortInFiles(recipe, context, existing)?.toString(),
      String(defaultBootstrapPort(recipe, context)),
    ),
    apiVersion: resolve('apiVersion', routeVersionInFiles(existing), 'v1'),
    controllerNamespace: resolve('controllerNamespace', undefined, 'ingress-nginx'),
    controllerService: resolve('controllerService', undefined, 'ingress-nginx-controller'),
  };
}
