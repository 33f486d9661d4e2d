import { describe, expect, test } from 'vitest';
import { documents } from '../../model/samples.ts';
import { study } from '../../testing/index.ts';
import { binding, bindings, deployment, images } from './samples.ts';

const found = (text: string, settings = {}) =>
  study(text, settings)
    .report.problems.filter(({ area }) => area === 'install' || area === 'internal')
    .map(({ severity, code }) => `${severity} ${code}`);

describe('image maps', () => {
  const REFUSED = ['error operator-image-map'];
  const FIRST = ['3.8.0', '3.8.1', '3.9.0'];

  test.each([
    ['0.45.0', images('0.45.0', ...FIRST), []],
    ['0.45.0', images('0.45.0', ...FIRST).replaceAll('\n', ','), []],
    ['0.45.0', images('0.45.0', ...FIRST, '3.9.1'), REFUSED],
    ['0.45.1', images('0.45.1', ...FIRST), REFUSED],
    ['0.45.1', images('0.45.0', ...FIRST, '3.9.1'), []],
    ['0.45.3', images('0.45.3', ...FIRST, '3.9.1', '3.9.2', '3.9.3'), []],
    ['0.45.0', images('0.45.0', ...FIRST).replace('=', ' = '), REFUSED],
    ['0.45.0-ours', images('0.45.0', '3.9.0'), ['warning operator-image-map']],
    ['0.45.0', images('0.44.0', ...FIRST), ['warning operator-images-mixed']],
    ['0.45.0', images('1.0.0', ...FIRST).replaceAll('strimzi/kafka', 'ours/connect'), []],
    ['0.45.0', '${IMAGES}', []],
    ['latest', images('0.45.0', '3.9.0'), []],
  ])('of %s, case %#', (tag, map, expected) => {
    expect(found(deployment('STRIMZI_KAFKA_IMAGES', map, tag))).toEqual(expected);
  });

  const sound = deployment('STRIMZI_KAFKA_IMAGES', images('0.45.0', ...FIRST), '0.45.0');

  test('trying another release does not fault them', () => expect(found(sound, { strimzi: '1.2' })).toEqual([]));

  test('a whole Deployment needs them all, unless `envFrom` may set them', () => {
    const whole = sound.replace('spec:\n', 'spec:\n  selector: { matchLabels: { name: operator } }\n');
    expect(found(whole)).toEqual(REFUSED);
    expect(found(`${whole}          envFrom: [{ configMapRef: { name: images } }]\n`)).toEqual([]);
  });
});

describe('bindings', () => {
  const UNBOUND = ['warning watched-namespace-unbound'];
  const watching = (namespaces: string, ...rest: string[]) =>
    documents(deployment('STRIMZI_NAMESPACE', namespaces), ...rest);
  const everywhere = bindings('a').replaceAll('kind: RoleBinding', 'kind: ClusterRoleBinding');

  const global = binding('strimzi-cluster-operator-global', 'a');
  const widened =
    'kind: ClusterRole\nmetadata: { name: strimzi-cluster-operator-global }\nrules: [{ apiGroups: [kafka.strimzi.io] }]\n';

  test.each([
    [watching('a', global), UNBOUND],
    [watching('a', global, widened), []],
    [watching('a', global).replace('0.46.0', '0.22.1'), []],
    [watching('a'), []],
    [watching('a, b', bindings('a'), bindings('b')), []],
    [watching('a,b', bindings('a'), binding('strimzi-entity-operator', 'b')), UNBOUND],
    [watching('a,b', bindings('a'), binding('our-own-role', 'b')), []],
    [watching('a,b', everywhere), []],
    [watching('*', everywhere), []],
    [watching('*', bindings('a')), UNBOUND],
    [watching('a,b', bindings('a').replaceAll(', namespace: a', '')), []],
    [watching('${NAMESPACES}', bindings('a')), []],
    [watching('a', bindings('a', '"${NAMESPACE}"')), []],
    [watching('a', bindings('a', 'a')), Array(3).fill('warning binding-subject-namespace')],
    [watching('a', bindings('a', 'myproject')).replace('  namespace: operators\n', ''), []],
  ])('case %#', (text, expected) => expect(found(text)).toEqual(expected));
});
