import { RECIPES } from '@slipway/core/engine';
import { groupBy, plural } from '@slipway/core/view';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { type Case, casesOf, REWRITES } from './cases.ts';
import { findCrdSets, hasTopicCrd, setFor, withoutTopics } from './crds.ts';
import { dryRun, install } from './dry-run.ts';
import { ApiServer } from './server.ts';
import { CLUSTERS, GALLERY } from './workspaces.ts';

const folder = process.env.SLIPWAY_CRD_FOLDER;
if (!folder) throw new Error('Run this with: npm run test:apiserver -- FOLDER');
const sets = findCrdSets(folder);
const cases = [...GALLERY, ...CLUSTERS].flatMap(casesOf);

function textOf(maker: string, title: string): string {
  const text = cases.find((one) => one.maker === maker && one.title.includes(title))?.files[0];
  if (text === undefined) throw new Error(`No case of ${maker} is called ${title}`);
  return text;
}

test('there is a case of every recipe, rewrite, kind of route and API version', () => {
  const makers = new Set(cases.map(({ maker }) => maker));
  expect([...RECIPES.map(({ name }) => name), ...Object.keys(REWRITES)].filter((name) => !makers.has(name))).toEqual(
    [],
  );
  const text = cases.flatMap(({ files }) => files).join('');
  for (const head of [
    'v1\nkind: TLSRoute',
    'v1alpha2\nkind: TLSRoute',
    'v1\nkind: TCPRoute',
    'v1alpha2\nkind: TCPRoute',
    'v1\nkind: ListenerSet',
  ]) {
    expect(text.includes(head), head).toBe(true);
  }
});

/** Each spoils accepted text in a way that only the server can see. */
const GATEWAY_CONTROLS: [string, string, RegExp][] = [
  [
    'a string that lost its quotes',
    textOf('tls-routes', 'with options').replace('"1.10"', '1.10'),
    /gatewayClassName.*must be of type string/,
  ],
  [
    'a 65th listener',
    textOf('tcp-routes', '70 brokers').replace(/\n---.*/s, '\n    - { name: more, protocol: TCP, port: 1 }\n'),
    /Too many: 65/,
  ],
];

function kafkaControl(own: readonly Case[]): [string, string, RegExp] {
  const kafka = own.flatMap(({ files }) => files).find((text) => /kind: Kafka\n.*listeners:/s.test(text)) ?? '';
  return ['an unknown field', kafka.replace('listeners:', 'listener:'), /unknown field "spec.kafka.listener"/];
}

describe.each([...groupBy(cases, ({ release }) => setFor(sets, release))].map(([set, own]) => ({ ...set, own })))(
  'with the CRDs of Strimzi $release.id',
  ({ crds, own: all }) => {
    const own = hasTopicCrd({ crds }) ? all : all.map(withoutTopics);
    if (own !== all) test.todo('accepts the KafkaTopics, once the folder has their CRD');
    let server: ApiServer;
    beforeAll(async () => {
      server = new ApiServer();
      await server.start();
      await install(server, crds, own);
    });
    afterAll(() => server.stop());

    for (const [maker, same] of groupBy(own, (one) => one.maker)) {
      const objects = same.reduce((count, one) => count + one.objects.length, 0);
      test(`accepts ${maker}: ${plural(same.length, 'result')}, ${plural(objects, 'object')}`, async () => {
        const verdict = await dryRun(
          server,
          same.flatMap(({ title, files }) => files.map((text) => [title, text] as const)),
        );
        expect(verdict.ok, verdict.stderr).toBe(true);
        expect(verdict.accepted).toBe(objects);
      });
    }

    const hasRecipes = own.some(({ maker }) => maker === 'nginx-tcp');
    test.each([kafkaControl(own), ...(hasRecipes ? GATEWAY_CONTROLS : [])])(
      'refuses %s',
      async (title, text, message) => {
        const verdict = await dryRun(server, [[title, text]]);
        expect(verdict.ok).toBe(false);
        expect(verdict.stderr).toMatch(message);
      },
    );

    if (!hasRecipes) return;
    test('the command of nginx-tcp adds to the controller’s objects, and drops nothing', async () => {
      const metadata = (name: string) => ({ name, namespace: 'ingress-nginx' });
      const spec = { type: 'LoadBalancer', selector: { app: 'nginx' }, ports: [{ name: 'https', port: 443 }] };
      const items = [
        { apiVersion: 'v1', kind: 'ConfigMap', metadata: metadata('tcp-services'), data: { 5432: 'db/postgres:5432' } },
        { apiVersion: 'v1', kind: 'Service', metadata: metadata('ingress-nginx-controller'), spec },
      ];
      await server.must(['apply', '-f', '-'], JSON.stringify({ apiVersion: 'v1', kind: 'List', items }));
      const text = textOf('nginx-tcp', 'on-listed-nginx-tcp.yaml');
      const command = /kubectl (apply .*) -f /.exec(text)?.[1]?.split(' ') ?? [];
      const merged = await server.must([...command, '--dry-run=server', '-o', 'json', '-f', '-'], text);
      const [configMap, service] = JSON.parse(merged).items;
      expect(Object.keys(configMap.data)).toEqual(['5432', '9000', '9001', '9002', '9094']);
      expect(service.spec).toMatchObject({ ...spec, ports: [443, 9094, 9000, 9001, 9002].map((port) => ({ port })) });
    });
  },
);
