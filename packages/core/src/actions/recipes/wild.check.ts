/** Holds the recipes and the route checks against routes that people wrote by hand. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { study } from '../../testing/index.ts';
import { objectsIn, problemsFrom } from '../../testing/recipes.ts';
import { tlsRoutes } from './routes.ts';

const read = (name) =>
  readFileSync(join(process.env.SLIPWAY_SHARED ?? '../shared', 'upstream/in-the-wild', name), 'utf8');
const cluster = { 'kafka.yaml': read('gateway-kafka.yaml'), 'pools.yaml': read('gateway-pools.yaml') };
const written = read('gateway-tlsroutes.yaml');

const routesIn = (generated) =>
  objectsIn(generated, 'TLSRoute')
    .map(
      ({ spec }) =>
        `${spec.hostnames} ${spec.rules.flatMap((rule) => rule.backendRefs.map(({ name, port }) => `${name}:${port}`))}`,
    )
    .sort();

const expected = routesIn({ ok: true, text: written });
const listenerProblems = ({ report }) => report.problems.filter(({ area }) => area === 'listener');

test('from the Kafka and its pools, the routes have the hosts and backends of the hand-written ones', () => {
  expect(expected).toHaveLength(4);
  expect(routesIn(tlsRoutes(study(cluster), { bootstrapHost: 'bootstrap.strimzi.gateway.api.test' }))).toEqual(
    expected,
  );
});

test('beside the hand-written routes no option is needed, and nothing is wrong with either', () => {
  const analysis = study({ ...cluster, 'routes.yaml': written });
  const generated = tlsRoutes(analysis, {});
  expect(routesIn(generated)).toEqual(expected);
  expect([...listenerProblems(analysis), ...problemsFrom(analysis, generated)]).toEqual([]);
});

test('a fourth broker has no route', () => {
  const analysis = study({
    ...cluster,
    'pools.yaml': cluster['pools.yaml'].replace('replicas: 3', 'replicas: 4'),
    'routes.yaml': written,
  });
  expect(listenerProblems(analysis).map(({ message }) => message)).toContainEqual(
    expect.stringMatching(/^Broker 13 has no route/),
  );
});

test('the short Service names of a listener `external` are those that the kustomize routes use', () => {
  const kafka = `apiVersion: kafka.strimzi.io/v1
kind: Kafka
metadata: { name: cluster }
spec:
  kafka:
    listeners:
      - { name: external, port: 9094, type: cluster-ip, tls: true, configuration: { advertisedHostTemplate: "kafka-broker-{nodeId}.\${CLUSTER_DOMAIN}" } }
`;
  const files = { 'kafka.yaml': kafka, 'pool.yaml': read('kustomize-base-pool.yaml') };
  const routes = read('kustomize-tlsroutes.yaml');
  const analysis = study(files, { variables: { CLUSTER_DOMAIN: 'k.test' } });
  expect(routesIn(tlsRoutes(analysis, { bootstrapHost: 'kafka-bootstrap.k.test' }))).toEqual(
    routesIn({ ok: true, text: routes.replaceAll('${CLUSTER_DOMAIN}', 'k.test') }),
  );
});
