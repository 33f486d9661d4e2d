/** Holds the previews against the injector's own fixtures. The counts are those that its tests expect. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { generateSidecarConfigMap } from '../../../actions/sidecars/generate.ts';
import { renderYaml } from '../../../source/render.ts';
import { errorsOf, study } from '../../../testing/index.ts';
import { LIST_KEYS } from './identity.ts';

const UPSTREAM = join(process.env.SLIPWAY_SHARED ?? '../shared', 'upstream');

function read(folder) {
  const paths = readdirSync(join(UPSTREAM, folder), { recursive: true }).filter((path) => /\.ya?ml$/.test(path));
  return Object.fromEntries(paths.map((path) => [path, readFileSync(join(UPSTREAM, folder, path), 'utf8')]));
}

const CONFIGS = read('sidecar-injector/test/fixtures/sidecars');
const analysis = study(CONFIGS);
const configIn = (file) => analysis.report.sidecars.find((sidecar) => sidecar.file === file);

test.each([
  // Containers, init containers, variables, volumes, mounts and host aliases.
  ['complex-sidecar.yaml', 'complex-sidecar:v420.69', [4, 0, 0, 1, 0, 0]],
  ['inheritance-1.yaml', 'inheritance-complex:v1', [5, 1, 2, 2, 0, 1]],
  ['inheritance-deep-2.yaml', 'inheritance-deep:v2', [6, 2, 3, 3, 0, 3]],
  ['service-account-with-inheritance.yaml', 'service-account-inherits-env1:latest', [0, 0, 3, 0, 0, 0]],
  ['volume-mounts.yaml', 'volume-mounts:latest', [3, 0, 2, 2, 1, 0]],
  ['init-containers-v2.yaml', 'init-containers:v2', [2, 1, 0, 0, 0, 0]],
])('%s resolves', (file, identity, counts) => {
  const { resolved, detail } = configIn(file);
  expect([detail.identity, LIST_KEYS.map((key) => resolved[key].length)]).toEqual([identity, counts]);
});

test('every fixture is found, and only the bad ones are faulted', () => {
  expect(analysis.report.sidecars.map(({ file }) => file)).toEqual(Object.keys(CONFIGS).sort());
  const faults = analysis.report.problems.filter(({ severity }) => severity !== 'info');
  expect(faults.map(({ file, code }) => [file, code])).toEqual([
    ['bad/inheritance-escape.yaml', 'inherits-upward'],
    ['bad/inheritance-filenotfound.yaml', 'inherits-not-found'],
    ['bad/init-containers-colons-v3.yaml', 'sidecar-name-colons'],
    ['bad/missing-name.yaml', 'sidecar-name-missing'],
    ['volume-mounts.yaml', 'sidecar-invalid-item'],
  ]);
});

test('the generated ConfigMap resolves as the fixtures do', () => {
  const copy = study(generateSidecarConfigMap(analysis).text);
  const loaded = ({ report }) =>
    report.sidecars.flatMap(({ name, version, resolved }) => (resolved ? [[name, version, resolved]] : []));
  expect(loaded(copy)).toEqual(loaded(analysis));
  expect(errorsOf(copy)).toEqual([]);
});

describe('admission requests', () => {
  const requests = read('sidecar-injector/test/fixtures/k8s/admissioncontrol/request');
  const podIn = (file) => {
    const pod = renderYaml({ kind: 'Pod', ...parse(requests[file]).object });
    return study({ ...CONFIGS, 'pod.yaml': pod }, { annotationNamespace: 'injector.unittest.com' }).report.pods[0];
  };

  test.each([
    ['missing-sidecar-config.yaml', { outcome: 'not-found' }],
    ['sidecar-test-1.yaml', { sidecar: 'sidecar-test:latest' }],
    ['service-account.yaml', { spec: { serviceAccountName: 'someaccount' } }],
    ['service-account-set-default.yaml', { spec: { serviceAccountName: 'someaccount' } }],
    ['service-account-already-set.yaml', { spec: { serviceAccountName: expect.not.stringMatching(/^someaccount$/) } }],
    ['volumetest.yaml', { spec: { volumes: [{ name: 'maxminddb' }, { name: 'anothervolume' }] } }],
  ])('%s', (file, expected) => expect(podIn(file)).toMatchObject(expected));

  test("a pod's own variable wins", () => {
    const [{ env }] = podIn('env-override.yaml').spec.containers;
    expect(env.filter(({ name }) => name === 'DATACENTER')).toEqual([{ name: 'DATACENTER', value: 'definedbypod' }]);
    expect(env).toHaveLength(4);
  });
});

test("the injector's own example gets its sidecar, with no problem", () => {
  const { report } = study(read('sidecar-injector/examples'));
  expect(report.pods.map(({ outcome }) => outcome)).toEqual(['injected', 'ignored-namespace']);
  expect(report.problems).toEqual([]);
});

test('among files from other repositories, only the sidecar configs are taken for such', () => {
  const files = read('in-the-wild');
  const { report } = study(files);
  const configs = Object.keys(files).filter((path) => path.includes('sidecar'));
  expect([...new Set(report.sidecars.map(({ file }) => file))]).toEqual(configs.sort());
  const faults = report.problems.filter(
    ({ area, severity }) => ['sidecar', 'pod'].includes(area) && severity !== 'info',
  );
  expect(faults.map(({ code }) => code)).toEqual(['sidecar-ignored-key', 'sidecar-name-twice']);
});
