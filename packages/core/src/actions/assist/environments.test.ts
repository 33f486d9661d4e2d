import { describe, expect, test } from 'vitest';
import { study } from '../../testing/index.ts';
import { CHART, OVERLAYS } from '../../testing/repositories.ts';
import { complete, hints, hover } from './queries.ts';

const PATCH = 'overlays/prod/host.yaml';
const KUSTOMIZATION = 'overlays/prod/kustomization.yaml';

function labels(file, text) {
  const analysis = study({ ...OVERLAYS, [file]: text.replace('‸', '') });
  return complete(analysis, { file, offset: text.indexOf('‸'), environment: 'overlays/prod' }).map(
    ({ label }) => label,
  );
}

const inline = (target, patch) =>
  `resources:\n  - ../../base\npatches:\n  - ${target}\n    patch: |-\n${patch.replace(/^/gm, '      ')}\n`;

describe('completion in patches', () => {
  test('a merge patch that stands in its kustomization', () => {
    const patch = 'apiVersion: kafka.strimzi.io/v1\nkind: KafkaNodePool\nmetadata:\n  name: nodes\nspec:\n  ‸';
    expect(labels(KUSTOMIZATION, inline('target: { name: nodes }', patch))).toContain('replicas');
  });

  test('the steps of a pointer, by the kind that the kustomization aims at', () => {
    expect(labels(PATCH, '- op: add\n  path: /spec/kafka/listeners/0/conf‸\n')).toContain('configuration');
    expect(labels(PATCH, '- op: add\n  path: /spec/kafka/listeners/‸\n')).toEqual(['-']);
    expect(labels(PATCH, '- op: add\n  path: /spec/‸\n')).not.toContain('roles');
    expect(labels(KUSTOMIZATION, inline('target:\n      kind: KafkaNodePool', '- op: add\n  path: /spec/‸'))).toContain(
      'roles',
    );
    expect(labels(KUSTOMIZATION, inline('target: { kind: KafkaNodePool }', '- op: add\n  path: /spec/‸'))).toContain(
      'roles',
    );
  });

  test('the value of an operation is the field that it points to', () => {
    expect(
      labels(PATCH, '- op: add\n  path: /spec/kafka/listeners/-\n  value:\n    name: a\n    ‸\n').slice(0, 3),
    ).toEqual(['port', 'type', 'tls']);
    expect(labels(PATCH, '- op: replace\n  path: /spec/kafka/listeners/1/type\n  value: ‸\n')).toContain('nodeport');
  });

  test('a patch of another kind gets nothing', () => {
    expect(labels(KUSTOMIZATION, inline('target:\n      kind: Deployment', '- op: add\n  path: /spec/‸'))).toEqual([]);
  });
});

describe('in an environment', () => {
  const chain = (files, file, word, environment) =>
    hover(study(files), { file, offset: files[file].indexOf(word) + 1, environment })?.chain;

  test('hovering a value of the base shows what overrode it, and only where something does', () => {
    expect(chain(OVERLAYS, 'base/kafka.yaml', 'dev.example', 'overlays/prod')).toEqual([
      'Kafka `main` gets `spec.kafka.listeners.0.configuration.advertisedHostTemplate`: `b{nodeId}.prod.example.com`',
      'Overridden: `b{nodeId}.dev.example.com` in `base/kafka.yaml:13`',
      'Set: `b{nodeId}.prod.example.com` in `overlays/prod/host.yaml:3`',
    ]);
    expect(chain(OVERLAYS, 'base/kafka.yaml', 'dev.example', 'overlays/dev')).toBeUndefined();
  });

  test('hovering a value of a chart shows the field that it feeds', () => {
    expect(chain(CHART, 'kafka/values.yaml', '9094', 'kafka/values-dev.yaml')).toEqual([
      'Kafka `main` gets `spec.kafka.listeners.0.port`: `9094`',
    ]);
  });

  test('hints are those of the environment that is asked, at the line that decides', () => {
    const hinted = (file, environment) =>
      hints(study(OVERLAYS), { file, start: 0, end: 999, environment }).map(({ label }) => label);
    expect(hinted(PATCH, 'overlays/prod')).toEqual(['→ b0.prod.example.com and 2 more']);
    expect(hinted('base/kafka.yaml', 'overlays/prod')).toEqual(['→ 9000, 9001, 9002']);
    expect(hinted('base/kafka.yaml', 'overlays/dev')).toHaveLength(2);
  });
});
