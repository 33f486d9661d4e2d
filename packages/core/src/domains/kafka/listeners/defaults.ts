/** The Services and addresses that each listener type gives when nothing is advertised by hand. */
import { code } from '../../../base/words.ts';
import type { Resource } from '../../../workspace/resources.ts';
import type { ClusterNode } from '../nodes/types.ts';
import { isHosted, isInCluster, type ListenerSpec, overrideOf } from './spec.ts';
import {
  atRunTime,
  hostTemplate,
  knownHost,
  notComputable,
  undecided,
  type Value,
  why,
  writtenHost,
  writtenPort,
} from './values.ts';

export interface Defaults {
  readonly bootstrapService: string;
  readonly bootstrapHost: Value<string>;
  readonly bootstrapPort: Value<number>;
  service(node: ClusterNode): string;
  host(node: ClusterNode): Value<string>;
  port(node: ClusterNode): Value<number>;
}

type Services = Pick<Defaults, 'bootstrapService' | 'service'>;
type Hosts = Pick<Defaults, 'bootstrapHost' | 'host'>;
type Ports = Pick<Defaults, 'bootstrapPort' | 'port'>;

function servicesOf({ name: cluster }: Resource, { name, port, type }: ListenerSpec): Services {
  if (type === 'internal')
    return { bootstrapService: `${cluster}-kafka-bootstrap`, service: () => `${cluster}-kafka-brokers` };
  // Strimzi keeps the names that this one listener had before listeners could be named.
  const infix = name === 'external' && port === 9094 ? '' : `-${name}`;
  return {
    bootstrapService: `${cluster}-kafka-${name}-bootstrap`,
    service: ({ pool, id }) => `${cluster}-${pool}${infix}-${id}`,
  };
}

function serviceHosts(kafka: Resource, spec: ListenerSpec, services: Services, dnsDomain: string): Hosts {
  const full = spec.configuration.get('useServiceDnsDomain');
  const suffix = `${kafka.namespace}.svc${full.bool ? `.${dnsDomain}` : ''}`;
  const field = full.bool ? full : spec.field.get('type');
  const domain = full.bool ? ', with the cluster’s DNS domain' : '';
  const internal = spec.type === 'internal';
  const detail = why(
    `The DNS name of the broker’s ${internal ? 'pod, under the headless Service' : 'own Service'}${domain}.`,
    field,
  );
  return {
    bootstrapHost: knownHost(
      `${services.bootstrapService}.${suffix}`,
      'default',
      why(`The DNS name of the bootstrap Service${domain}.`, field),
    ),
    host: (node) =>
      knownHost(`${internal ? `${node.pod}.` : ''}${services.service(node)}.${suffix}`, 'default', detail),
  };
}

function hostedHosts(spec: ListenerSpec): Hosts {
  const type = spec.field.get('type');
  const missing = (what: string): Value<string> =>
    spec.type === 'route'
      ? atRunTime('the OpenShift router', `With no ${what}, the OpenShift router names the Route.`, type)
      : notComputable('default', `A listener of type ${code(spec.type ?? '')} needs ${what}.`, type);
  const bootstrap = spec.configuration.get('bootstrap', 'host');
  const template = spec.configuration.get('hostTemplate');
  const absent = missing('`hostTemplate` or `brokers[].host`');
  const otherwise = template.exists ? hostTemplate(template, 'default') : () => absent;
  return {
    bootstrapHost: bootstrap.exists
      ? writtenHost(bootstrap, 'default', 'From `bootstrap.host`.')
      : missing('`bootstrap.host`'),
    host(node) {
      const own = overrideOf(spec, node.id, 'host');
      return own ? writtenHost(own, 'default', 'From this broker’s `host`.') : otherwise(node);
    },
  };
}

function assignedHosts({ type, field, configuration }: ListenerSpec): Hosts {
  const where = field.get('type');
  const noService = configuration.get('createBootstrapService');
  if (type === 'nodeport') {
    const scheduler = 'the Kubernetes scheduler';
    const host = atRunTime(scheduler, 'The address of the Kubernetes node that the broker runs on.', where);
    return {
      bootstrapHost: atRunTime(scheduler, 'Clients start from the address of any node that runs a broker.', where),
      host: () => host,
    };
  }
  const provider = 'the load balancer provider';
  const host = atRunTime(provider, 'The address of its load balancer. A `loadBalancerIP` is only a request.', where);
  const listed = atRunTime(
    provider,
    'There is no bootstrap Service, so clients start from the brokers’ own addresses.',
    noService,
  );
  return { bootstrapHost: noService.bool === false ? listed : host, host: () => host };
}

function portsOf(spec: ListenerSpec): Ports {
  const type = spec.field.get('type');
  if (spec.type === 'nodeport') {
    const assigned = atRunTime('Kubernetes', 'With no `nodePort`, Kubernetes picks a free one.', type);
    const bootstrap = spec.configuration.get('bootstrap', 'nodePort');
    return {
      bootstrapPort: bootstrap.exists ? writtenPort(bootstrap, 'default', 'From `bootstrap.nodePort`.') : assigned,
      port({ id }) {
        const own = overrideOf(spec, id, 'nodePort');
        return own ? writtenPort(own, 'default', 'From this broker’s `nodePort`.') : assigned;
      },
    };
  }
  const { value, source, detail } = isHosted(spec)
    ? {
        value: 443,
        source: 'default' as const,
        detail: why(`Clients reach a listener of type ${code(spec.type ?? '')} on port 443.`, type),
      }
    : writtenPort(spec.field.get('port'), 'default', 'The listener’s own port.');
  const port = { value, source, detail };
  return { bootstrapPort: port, port: () => port };
}

export function defaultsOf(kafka: Resource, spec: ListenerSpec, dnsDomain: string): Defaults {
  const services = servicesOf(kafka, spec);
  if (!spec.type) {
    const type = spec.field.get('type');
    const reason = `It depends on the listener’s type, which is ${type.unknown ? 'a placeholder' : 'not a known one'}.`;
    const value = undecided('default', reason, type, type.unknown);
    return { ...services, bootstrapHost: value, bootstrapPort: value, host: () => value, port: () => value };
  }
  const { bootstrapHost, host } = isInCluster(spec)
    ? serviceHosts(kafka, spec, services, dnsDomain)
    : isHosted(spec)
      ? hostedHosts(spec)
      : assignedHosts(spec);
  return { bootstrapHost, host, ...services, ...portsOf(spec) };
}
