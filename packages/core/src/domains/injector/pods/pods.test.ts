import { describe, expect, test } from 'vitest';
import { parse, parseAllDocuments } from 'yaml';
import { explainInjection } from '../../../actions/pods/explain.ts';
import { generatePods } from '../../../actions/pods/generate.ts';
import { requestSidecar } from '../../../actions/pods/request-sidecar.ts';
import { renderYaml } from '../../../source/render.ts';
import { codesOf, errorsOf, fixed, problemOf, study } from '../../../testing/index.ts';
import { APP, configMapOf, podAsking, REQUEST, sidecarRef } from '../../../testing/sidecars.ts';

const LOGS = { name: 'logs', image: 'example/logs:1' };
const DATA = { name: 'data', emptyDir: {} };
const mount = (name, mountPath) => ({ name, mountPath });

const withConfig = (config, workload, settings) =>
  study({ 'conf.yaml': renderYaml({ name: 'logs', ...config }), 'example.yaml': workload }, settings);

const specAfter = (config, spec) => withConfig(config, podAsking('logs', spec)).report.pods[0].spec;

const workload = (kind, rest = {}) =>
  renderYaml({
    apiVersion: 'apps/v1',
    kind,
    metadata: { name: 'web' },
    spec: { template: { metadata: { annotations: { [REQUEST]: 'logs' } }, spec: { containers: [APP] } }, ...rest },
  });

describe('injection', () => {
  test("repeated names all reach the pod's containers, and only the first the config's", () => {
    const env = [
      { name: 'A', value: '1' },
      { name: 'A', value: '2' },
    ];
    const own = { name: 'own', image: 'own', env: [{ name: 'A', value: 'own' }] };
    expect(specAfter({ env, containers: [LOGS] }, { containers: [APP, own] })).toEqual({
      containers: [{ ...APP, env }, own, { ...LOGS, env: [env[0]] }],
    });
  });

  test('a new account takes the token mount away, and an own account stays', () => {
    const token = mount('token', '/var/run/secrets/kubernetes.io/serviceaccount');
    const spec = { containers: [{ ...APP, volumeMounts: [token] }], volumes: [{ name: 'token' }] };
    const config = { serviceAccountName: 'reader' };
    expect(specAfter(config, spec)).toEqual({ ...spec, ...config, containers: [{ ...APP, volumeMounts: [] }] });
    for (const key of ['serviceAccountName', 'serviceAccount']) {
      expect(specAfter(config, { ...spec, [key]: 'web' })).toEqual({ ...spec, [key]: 'web' });
    }
  });

  test("a StatefulSet's claim templates count as its volumes", () => {
    const config = { volumes: [DATA], volumeMounts: [mount('data', '/data')] };
    const analysis = withConfig(
      config,
      workload('StatefulSet', { volumeClaimTemplates: [{ metadata: { name: 'data' } }] }),
    );
    expect(analysis.report.pods[0].spec).toEqual({ containers: [{ ...APP, volumeMounts: config.volumeMounts }] });
    expect(codesOf(analysis)).toEqual([]);
    expect(parse(generatePods(analysis).text)).toMatchObject({
      metadata: { name: 'web-0' },
      spec: { volumes: [{ name: 'data', persistentVolumeClaim: { claimName: 'data-web-0' } }] },
    });
  });

  test('an entry is injected before a file, and a config that loads before one that does not', () => {
    const files = {
      'a.yaml': configMapOf({ logs: 'name: LOGS\nhostPID: true\n' }),
      'b.yaml': 'name: logs\n',
      'c.yaml': 'name: logs\nenv: 1\n',
    };
    expect(study({ ...files, 'pod.yaml': podAsking('Logs:') }).report.pods).toMatchObject([
      { sidecar: 'logs:latest', spec: { hostPID: true } },
    ]);
  });

  test('a missing volume is one problem, however many containers mount it', () => {
    const analysis = withConfig({ containers: [LOGS], volumeMounts: [mount('data', '/data')] }, podAsking('logs'));
    expect(errorsOf(analysis)).toEqual([expect.stringContaining('`data` is mounted in `app` and `logs`')]);
    expect(analysis.report.pods[0].detail.refusals).toHaveLength(1);
  });

  test('each item says whether it reached the pod', () => {
    const config = { containers: [LOGS], env: [{ name: 'A' }], volumes: [DATA], serviceAccountName: 'reader' };
    const spec = { containers: [{ ...APP, env: [{ name: 'A' }] }], volumes: [DATA], serviceAccountName: 'web' };
    const analysis = withConfig(config, podAsking('logs', spec));
    const { effects } = explainInjection(analysis, {
      pod: analysis.report.pods[0],
      sidecar: analysis.report.sidecars[0],
    });
    expect(effects.map(({ name, applied }) => [name, applied])).toEqual([
      ['logs', true],
      ['A', true],
      ['data', false],
      ['reader', false],
    ]);
    expect(effects[1].why.reason).toContain('not to `app`');
  });

  test('more items than the limit stop at one problem', () => {
    const env = Array.from({ length: 2000 }, (_, at) => ({ name: `V${at}` }));
    const containers = Array.from({ length: 1001 }, (_, at) => ({ name: `c${at}` }));
    const analysis = withConfig(
      { env },
      [podAsking('logs'), podAsking('logs', { containers }), podAsking('logs')].join('---\n'),
    );
    expect(codesOf(analysis)).toEqual(['limit-reached']);
    expect(analysis.report.pods).toHaveLength(1);
  });
});

describe('requests', () => {
  test.each([
    ['logs', ['logs:v10', 'logs:v2']],
    ['lgos:v2', ['logs:v2']],
    ['logs:v2, proxy', ['logs:v2', 'proxy']],
    [' proxy', ['proxy']],
    ['proxy:v1', ['proxy']],
    ['metrics', []],
  ])('%j may have meant %j', (request, choices) => {
    const configs = configMapOf({ a: 'name: logs:v2\n', b: 'name: logs:v10\n', c: 'name: proxy\n' });
    const { fixes } = problemOf(study(`${configs}---\n${podAsking(request)}`), 'request-not-found');
    expect(fixes.map(({ title }) => title)).toEqual(choices.map((choice) => `Ask for \`${choice}\``));
  });

  test.each([
    ['logs', 'logs:${TAG}'],
    ['logs:${TAG}', 'logs:v1'],
  ])('a placeholder in %s or %s is unknown, and can be filled in', (name, request) => {
    const { report } = withConfig({ name }, podAsking(request));
    expect(report.problems.map(({ severity }) => severity)).toEqual(['info']);
    expect(report.detail.placeholders).toMatchObject([{ name: 'TAG' }]);
  });

  test("a request on a CronJob's job template moves to its pod template", () => {
    const template = { spec: { containers: [APP] } };
    const metadata = { annotations: { [REQUEST]: 'logs' } };
    const cronJob = (jobTemplate) => ({ kind: 'CronJob', metadata: { name: 'web' }, spec: { jobTemplate } });
    const analysis = withConfig({}, renderYaml(cronJob({ metadata, spec: { template } })));
    expect(parse(fixed(analysis, 'request-on-workload'))).toEqual(
      cronJob({ spec: { template: { metadata, ...template } } }),
    );
  });

  test('the annotation namespace is a setting', () => {
    const pod = podAsking('logs').replace('injector.tumblr.com', 'inject.example');
    expect(withConfig({}, pod).report.pods[0].detail.otherNamespace).toBe('inject.example');
    expect(codesOf(withConfig({}, pod))).toEqual(['request-key']);
    expect(withConfig({}, pod, { annotationNamespace: 'inject.example' }).report.pods[0].outcome).toBe('injected');
  });

  test('chosen workloads can be moved to a version', () => {
    const analysis = withConfig({ name: 'logs:v2' }, [podAsking('logs'), podAsking('logs', {}, 'other')].join('---\n'));
    const { edits } = requestSidecar(analysis, {
      item: sidecarRef(analysis, 'conf.yaml'),
      pods: [{ environment: null, subject: 'pod:Pod/default/other' }],
    });
    expect(analysis.withChanges({ edits }).report.pods.map(({ sidecar }) => sidecar)).toEqual([null, 'logs:v2']);
    expect(requestSidecar(analysis, { item: sidecarRef(analysis, 'conf.yaml'), pods: [] }).ok).toBe(false);
  });
});

describe('generated pods', () => {
  const env = ['on', '1.10', '{nodeId}'].map((value, at) => ({ name: `V${at}`, value }));

  test('keep their strings, get names of their own, and are not injected again', () => {
    const analysis = withConfig({ env, containers: [LOGS] }, [workload('Deployment'), workload('Job')].join('---\n'));
    const { text } = generatePods(analysis);
    const again = analysis.other({ files: { ...analysis.workspace.files, 'pods.yaml': text } });
    expect(codesOf(again)).toEqual([]);
    expect(again.report.pods.slice(2)).toMatchObject(
      ['web', 'web-2'].map((name) => ({ name, outcome: 'already-injected', spec: analysis.report.pods[0].spec })),
    );
  });

  test('hold only the keys that the injector knows, and nothing that a server set', () => {
    const dump = parse(podAsking('logs'));
    Object.assign(dump.metadata, { uid: '1', resourceVersion: '2' });
    const config = { containers: [{ Name: 'logs', Image: LOGS.image, startupProbe: {} }] };
    const pod = parse(generatePods(withConfig(config, renderYaml({ ...dump, status: {} }))).text);
    expect(pod.spec.containers).toEqual([APP, LOGS]);
    expect([Object.keys(pod), Object.keys(pod.metadata)]).toEqual([
      ['apiVersion', 'kind', 'metadata', 'spec'],
      ['name', 'namespace', 'annotations'],
    ]);
  });

  test('leave out those that would be refused, and say so', () => {
    const pods = [podAsking('logs'), podAsking('logs', { containers: [LOGS] }, 'clash')].join('---\n');
    const { text, notes } = generatePods(withConfig({ containers: [LOGS] }, pods));
    expect(parseAllDocuments(text)).toHaveLength(1);
    expect(notes).toEqual([expect.stringContaining('`default/clash`')]);
    expect(generatePods(withConfig({ containers: [{ name: 'logs' }] }, podAsking('logs'))).reason).toContain(
      'has no `image`',
    );
  });

  test('are refused with the fix where no request finds a config', () => {
    expect(generatePods(withConfig({}, podAsking('log'))).fixes).toMatchObject([{ title: 'Ask for `logs`' }]);
  });
});
