import { defineRule } from '../../model/rule.ts';
import { documents } from '../../model/samples.ts';
import { BY_HOST, cluster, gateway, tlsRoute } from './samples.ts';

const BOOTSTRAP = tlsRoute('bootstrap');
const withRoutes = (...more: string[]): string => documents(cluster(), BOOTSTRAP, ...more);
const good = withRoutes(tlsRoute(0));
const goodWithGateway = withRoutes(tlsRoute(0), gateway());

export const brokerWithoutRoute = defineRule({
  code: 'broker-without-route',
  fixable: true,
  area: 'listener',
  severity: 'warning',
  title: 'A broker has no route',
  explanation:
    'Routes in the workspace lead to a `cluster-ip` listener, but none to this broker, as happens after scaling up. Clients are sent to it and cannot connect. Add a route. A missing route for the bootstrap is only a note, since clients can start from a broker.',
  example: { bad: documents(cluster(BY_HOST, 2), BOOTSTRAP, tlsRoute(0)), good },
});

export const unknownBackend = defineRule({
  code: 'route-backend-unknown',
  fixable: true,
  area: 'listener',
  severity: 'warning',
  title: 'A route’s backend names no Service',
  explanation:
    'The backend is meant for a cluster in the workspace, but Strimzi makes no such Service, so its connections are refused. The name holds the cluster, pool, listener and node ID, and changes with any of them. Correct it, or delete the route of a broker that is gone.',
  example: { bad: withRoutes(tlsRoute(0, { service: 'main-kafka-edge-0' })), good },
});

export const backendPort = defineRule({
  code: 'route-backend-port',
  fixable: true,
  area: 'listener',
  severity: 'warning',
  title: 'A route’s backend has the wrong port',
  explanation:
    'Strimzi’s Services have the listener’s own `port`, whatever the brokers advertise. Use that port in `backendRefs`.',
  example: { bad: withRoutes(tlsRoute(0, { port: 443 })), good },
});

const FROM_EDGE = documents(BOOTSTRAP, tlsRoute(0))
  .replaceAll('metadata:\n', 'metadata:\n  namespace: edge\n')
  .replaceAll('port: 9094', 'namespace: default, port: 9094');

const GRANT = `apiVersion: gateway.networking.k8s.io/v1beta1
kind: ReferenceGrant
metadata: { name: routes, namespace: default }
spec:
  from: [{ group: gateway.networking.k8s.io, kind: TLSRoute, namespace: edge }]
  to: [{ group: "", kind: Service }]
`;

export const missingGrant = defineRule({
  code: 'reference-grant-missing',
  area: 'listener',
  severity: 'info',
  title: 'A route leads into another namespace with no ReferenceGrant',
  explanation:
    'A backend in another namespace than its route needs a ReferenceGrant in the backend’s namespace, from the route’s kind and namespace. Without one, connections are refused. This is a note, since the grant may lie outside these files.',
  fixable: true,
  example: { bad: documents(cluster(), FROM_EDGE), good: documents(cluster(), FROM_EDGE, GRANT) },
});

export const wrongHost = defineRule({
  code: 'route-host-mismatch',
  fixable: true,
  area: 'listener',
  severity: 'warning',
  title: 'A route has the wrong host',
  explanation:
    'A client asks for the host that its broker advertises, and a TLSRoute matches only its own `hostnames`. Make them agree. The host of the bootstrap route must be among the `alternativeNames`, or the brokers’ certificates will not hold it.',
  example: { bad: withRoutes(tlsRoute(0, { host: 'kafka-0.example.com' })), good },
});

export const notAttached = defineRule({
  code: 'route-not-attached',
  fixable: true,
  area: 'listener',
  severity: 'warning',
  title: 'A Gateway does not take a route',
  explanation:
    'The Gateway or ListenerSet is in the workspace, and has no listener that takes this route: the name, protocol, host or allowed namespace differs, or the Gateway allows no ListenerSets. The route is stored but carries nothing.',
  example: { bad: withRoutes(tlsRoute(0, { section: 'kafak' }), gateway()), good: goodWithGateway },
});

export const gatewayPort = defineRule({
  code: 'gateway-port-mismatch',
  fixable: true,
  area: 'listener',
  severity: 'warning',
  title: 'A Gateway listens on another port than a broker advertises',
  explanation:
    'Clients connect to the advertised port, so a broker’s route must be on a Gateway listener with that port. Change one of them. If a load balancer in front of the Gateway maps the ports, suppress this.',
  example: { bad: withRoutes(tlsRoute(0), gateway({ port: 443 })), good: goodWithGateway },
});

export const tlsMode = defineRule({
  code: 'gateway-tls-mode',
  fixable: true,
  area: 'listener',
  severity: 'warning',
  title: 'A Gateway and a listener disagree on TLS',
  explanation:
    'With `Passthrough` the brokers end TLS, so the listener needs `tls: true`. With `Terminate` the Gateway sends plain traffic on, so it needs `tls: false`.',
  example: {
    bad: withRoutes(tlsRoute(0), gateway({ tls: 'mode: Terminate, certificateRefs: [{ name: public }]' })),
    good: goodWithGateway,
  },
});

export const tooManyListeners = defineRule({
  code: 'gateway-too-many-listeners',
  area: 'listener',
  severity: 'error',
  title: 'A Gateway has more than 64 listeners',
  explanation:
    'The API server refuses a Gateway or ListenerSet with more. Move the rest to ListenerSets, as the `tcp-routes` recipe does.',
  example: null,
});
