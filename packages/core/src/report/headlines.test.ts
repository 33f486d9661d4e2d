import { describe, expect, test } from 'vitest';
import { BY_HOST, cluster, gateway, tlsRoute } from '../domains/routes/samples.ts';
import { sampleKafka, sampleUser } from '../domains/secrets/samples.ts';
import { documents } from '../model/samples.ts';
import { study } from '../testing/index.ts';
import { listenersHeadline, secretsHeadline, sidecarsHeadline } from './headlines.ts';

const routed = (options = {}) => documents(tlsRoute('bootstrap'), tlsRoute(0, options), gateway());
const ofListeners = (report) => listenersHeadline(report, report.clusters[0]);
const USER = documents(sampleKafka({ userOperator: {} }), sampleUser());

describe.each([
  ['listeners', ofListeners, documents(cluster(), routed()), (text) => text.replace('ephemeral', 'nothing')],
  ['Secret labels', secretsHeadline, USER, (text) => text.replace('type: tls', 'type: tls\n  quotas: 3')],
  ['sidecars', sidecarsHeadline, 'name: logs\n', (text) => `${text}containers: [{ name: Not_Valid, image: a }]\n`],
])('the headline of the %s', (_, headlineOf, text, spoil) => {
  const beside = (files) => headlineOf(study({ 'a.yaml': text, ...files }).report);

  test('is green where all was read and is right', () => {
    expect(beside({})).toMatchObject({ tone: 'ok', caveat: null });
  });

  test('is not over a problem in its own files', () => {
    const { tone, sentence, caveat } = beside({ 'a.yaml': spoil(text) });
    expect(tone).toMatch(/error|warning/);
    expect(`${sentence} ${caveat}`).toMatch(/1 (error|warning)|An error blocks/);
  });

  test.each([
    ['b.yaml', 'apiVersion: v1\nkind: Service\nspec: [\n'],
    ['chart/templates/b.yaml', '{{- if .Values.on }}\napiVersion: v1\nkind: Service\n{{- end }}\n'],
  ])('names %s, which was not read', (file, content) => {
    const { tone, sentence, caveat } = beside({ [file]: content });
    expect(tone).not.toBe('ok');
    expect(sentence).not.toContain('no clashes');
    expect(caveat).toContain(file);
  });
});

test.each([{ port: 443 }, { service: 'main-kafka-edge-0' }, { host: 'other.test' }, { section: 'none' }])(
  'a route with %j, in another file, is counted for its listener',
  (options) => {
    const { report } = study({ 'kafka.yaml': cluster(BY_HOST), 'routes.yaml': routed(options) });
    expect(ofListeners(report)).toMatchObject({
      tone: 'warning',
      sentence: '`main` has 1 broker on port 9094, with 1 warning to mend.',
    });
  },
);

test("a broken route is not held against its cluster's namesake", () => {
  const { report } = study({
    'dev/kafka.yaml': cluster(),
    'dev/routes.yaml': routed(),
    'prod/kafka.yaml': cluster(),
    'prod/routes.yaml': routed({ port: 443 }),
  });
  expect(report.clusters.map((one) => listenersHeadline(report, one).tone)).toEqual(['ok', 'warning']);
});
