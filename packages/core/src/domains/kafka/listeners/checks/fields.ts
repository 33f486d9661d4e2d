/** The operator's rules for one listener's own fields. */
import { groupBy } from '../../../../base/collections.ts';
import { code, listOf } from '../../../../base/words.ts';
import type { DocumentFix, Finding } from '../../../../model/problem.ts';
import { suggestion } from '../../../../model/rule.ts';
import { combine, remove, renameKey, setValue, wrapInList } from '../../../../source/edit.ts';
import type { Field } from '../../../../source/field.ts';
import { incomplete, ingressDeprecated, needsTls, wrongType } from '../rules.ts';
import { HOSTED_TYPES, LISTENER_TYPES, type ListenerSpec, type ListenerType } from '../spec.ts';
import { type Context, named, REFUSED } from './context.ts';

type Allowed = ReadonlyMap<string, readonly ListenerType[]>;

const allowed = (...rows: (readonly [keys: string, types: readonly ListenerType[]])[]): Allowed =>
  new Map(rows.flatMap(([keys, types]) => keys.split(' ').map((key) => [key, types] as const)));

const WITH_SERVICES = LISTENER_TYPES.filter((type) => type !== 'internal');

const IN_CONFIGURATION = allowed(
  ['useServiceDnsDomain', ['internal', 'cluster-ip']],
  [
    'ipFamilyPolicy ipFamilies publishNotReadyAddresses perBrokerLabelsTemplate perBrokerAnnotationsTemplate',
    WITH_SERVICES,
  ],
  ['hostTemplate', HOSTED_TYPES],
  ['parentRefs', ['tlsroute']],
  ['class', ['ingress', 'loadbalancer']],
  ['externalTrafficPolicy', ['nodeport', 'loadbalancer']],
  ['preferredNodePortAddressType', ['nodeport']],
  ['loadBalancerSourceRanges finalizers allocateLoadBalancerNodePorts createBootstrapService', ['loadbalancer']],
);

/** In `bootstrap`, and in each entry of `brokers[]`. */
const IN_ENDPOINT = allowed(
  ['labels annotations', WITH_SERVICES],
  ['host', HOSTED_TYPES],
  ['nodePort', ['nodeport', 'loadbalancer']],
  ['externalIPs', ['nodeport']],
  ['loadBalancerIP', ['loadbalancer']],
);

const PASS_WHEN_EMPTY = new Set([
  'perBrokerLabelsTemplate',
  'perBrokerAnnotationsTemplate',
  'labels',
  'annotations',
  'loadBalancerSourceRanges',
  'finalizers',
]);

function counts(field: Field): boolean {
  if (field.name === 'createBootstrapService') return field.bool === false;
  return PASS_WHEN_EMPTY.has(field.name) ? field.items.length + field.fields.length > 0 : field.exists;
}

/** Turns `host` fields into the ones that do what their author most likely wanted. */
function advertiseInstead(fields: readonly Field[], { release }: Context): DocumentFix | undefined {
  const [first] = fields;
  const inBootstrap = first?.parent?.name === 'bootstrap';
  const key =
    first?.name === 'hostTemplate' ? 'advertisedHostTemplate' : inBootstrap ? 'alternativeNames' : 'advertisedHost';
  const fits = first?.name === 'host' || (first?.name === 'hostTemplate' && release.hostTemplates);
  if (!fits || fields.some((field) => field.parent?.get(key).node)) return undefined;
  const edits = fields.flatMap((field) => [renameKey(field, key), inBootstrap ? wrapInList(field) : []]);
  return suggestion(`Change to ${code(key)}`, combine(...edits));
}

function misplaced(
  spec: ListenerSpec,
  prefix: string,
  maps: readonly Field[],
  table: Allowed,
  context: Context,
): Finding[] {
  const { type } = spec;
  const misplaced = maps
    .flatMap((map) => map.fields)
    .filter((field) => type && table.get(field.name)?.includes(type) === false && counts(field));
  return [...groupBy(misplaced, (field) => field.name)].map(([key, fields]) => {
    const instead = advertiseInstead(fields, context);
    const types = table.get(key) ?? [];
    const only = types === WITH_SERVICES ? 'every type but `internal`' : listOf(types.map(code));
    const message = `${code(prefix + key)} is for ${only}, and ${named(spec)} is ${code(type ?? '')}, ${REFUSED}. ${instead?.title ?? 'Remove it, or change the type'}.`;
    const removal = combine(
      ...fields.map((field) => remove(field, { prune: prefix === 'brokers[].' ? 0 : prefix ? 2 : 1 })),
    );
    const fixes = [instead, suggestion(`Remove ${code(prefix + key)}`, removal)];
    return wrongType.at(fields[0]?.keySpan ?? null, message, {
      fixes,
      about: `${spec.field.identity}/${prefix}${key}`,
    });
  });
}

function checkTls(spec: ListenerSpec): Finding[] {
  const causes = [
    ...(spec.type === 'route' || spec.type === 'ingress' ? [`the type ${code(spec.type)}`] : []),
    ...(spec.field.get('authentication', 'type').text === 'tls' ? ['authentication of type `tls`'] : []),
    ...(spec.configuration.get('brokerCertChainAndKey').exists ? ['`brokerCertChainAndKey`'] : []),
  ];
  if (spec.tls !== false || causes.length === 0) return [];
  const tls = spec.field.get('tls');
  const message = `TLS is off for ${named(spec)}, which has ${listOf(causes)}, ${REFUSED}. Set \`tls: true\`.`;
  return [needsTls.at(tls, message, { fixes: [suggestion('Set `tls: true`', setValue(tls, true))] })];
}

function checkComplete(spec: ListenerSpec): Finding[] {
  const { type, configuration } = spec;
  const lacks = (field: Field, what: string, remedy: string): Finding =>
    incomplete.at(
      field,
      `${code(what)} is ${field.exists ? 'empty' : 'missing'} in ${named(spec)}, ${REFUSED}. ${remedy}`,
    );
  const findings: Finding[] = [];
  const host = configuration.get('bootstrap', 'host');
  const hidden = configuration.unknown || configuration.get('bootstrap').unknown;
  if ((type === 'ingress' || type === 'tlsroute') && !host.exists && !hidden) {
    findings.push(lacks(host, 'bootstrap.host', 'Add the name that clients start from.'));
  }
  const parents = configuration.get('parentRefs');
  if (
    type === 'tlsroute' &&
    (parents.isList ? parents.items.length === 0 : !parents.exists) &&
    !configuration.unknown
  ) {
    findings.push(lacks(parents, 'parentRefs', 'Name the Gateway that the routes attach to.'));
  }
  // The field checks report a key that is missing altogether.
  for (const field of configuration.get('brokerCertChainAndKey').fields) {
    if (field.string === '') findings.push(lacks(field, `brokerCertChainAndKey.${field.name}`, 'Fill it in.'));
  }
  return findings;
}

export function checkFields(spec: ListenerSpec, context: Context): Finding[] {
  const { configuration } = spec;
  const { release } = context;
  const successor = release.tlsRouteListener ? '`tlsroute`' : '`cluster-ip` with Gateway routes';
  const deprecated = spec.type === 'ingress' && release.ingressDeprecated;
  return [
    ...misplaced(spec, '', [configuration], IN_CONFIGURATION, context),
    ...misplaced(spec, 'bootstrap.', [configuration.get('bootstrap')], IN_ENDPOINT, context),
    ...misplaced(spec, 'brokers[].', configuration.get('brokers').items, IN_ENDPOINT, context),
    ...checkTls(spec),
    ...checkComplete(spec),
    ...(deprecated
      ? [
          ingressDeprecated.at(
            spec.field.get('type'),
            `The type \`ingress\` is deprecated, and still works in Strimzi ${release.id}. Plan a move to ${successor}.`,
          ),
        ]
      : []),
  ];
}
