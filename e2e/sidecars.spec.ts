import { expect, type Studio, test } from './studio.ts';

const LOGS = `name: logs
containers:
  - name: logs
    image: example/logs:1 # pinned
    args: [--follow]
env:
  - name: LEVEL
    value: info
`;

const deployment = (name: string, request: string): string => `apiVersion: apps/v1
kind: Deployment
metadata:
  name: ${name}
  namespace: shop
spec:
  template:
    metadata:
      annotations:
        injector.tumblr.com/request: ${request}
    spec:
      containers:
        - name: app
          image: example/${name}:1
`;

const FLEET = {
  'logs-v1.yaml': LOGS.replace('name: logs', 'name: logs:v1'),
  'logs-v2.yaml':
    'name: logs:v2\ninherits: logs-v1.yaml\nenv:\n  - name: LEVEL\n    value: debug\n  - name: FAST\n    value: "on"\n',
  'web.yaml': deployment('web', 'logs:v2'),
};

async function openSidecars(studio: Studio, files: Record<string, string>): Promise<void> {
  await studio.openFiles(files);
  await studio.tab('Sidecars');
}

const show = (studio: Studio, part: string): Promise<void> =>
  studio.preview.getByRole('radiogroup').getByText(part, { exact: true }).click();

const choose = (studio: Studio, name: RegExp): Promise<void> => studio.preview.getByRole('option', { name }).click();

const resolved = (studio: Studio) => studio.preview.getByRole('group', { name: 'Resolved YAML' });

async function apply(studio: Studio): Promise<void> {
  await studio.button('Apply').click();
  await studio.settled();
}

test('marks each item of a resolved config, and leads to its line', async ({ studio }) => {
  await openSidecars(studio, FLEET);
  const { preview } = studio;
  await expect(preview).toContainText('2 configs of logs load; 1 workload gets a sidecar.');
  await expect(preview.getByRole('option')).toHaveText([/logs v2/, /logs v1/]);
  await choose(studio, /v2/);
  await expect(preview.getByRole('list', { name: 'Inheritance tree' }).getByRole('listitem')).toHaveText([
    /logs:v1.*adds 2/,
    /logs:v2.*replaces 1, adds 1/,
  ]);
  await expect(resolved(studio).getByRole('button', { name: /yaml$/ })).toHaveText([
    'inherited from logs-v1.yaml',
    'replaced by logs-v2.yaml',
    'added by logs-v2.yaml',
  ]);
  await expect(preview.getByRole('row', { name: /shop\/web/ })).toContainText('injected');
  await studio.expectAccessible();

  await studio.button('replaced by logs-v2.yaml').click();
  expect(await studio.selection()).toBe('name: LEVEL\n    value: debug');
  await expect(resolved(studio).locator('.item-highlight')).toHaveText([/LEVEL/, /debug/]);
  await studio.replace('debug', 'trace');
  await expect(resolved(studio)).toContainText('value: trace');
});

test('shows a pod before and after injection, and copies generated YAML', async ({ studio }) => {
  await openSidecars(studio, FLEET);
  await show(studio, 'Workloads');
  const added = studio.preview.getByRole('group', { name: 'Changes to the pod' }).locator('.diff-added');
  await expect(added.filter({ hasText: 'image:' })).toHaveText([/example\/logs:1/]);
  await studio.button('FAST').click();
  expect(await studio.selection()).toContain('name: FAST');
  await show(studio, 'Before');
  await expect(studio.preview.getByRole('group', { name: 'Pod before injection' })).not.toContainText('logs');
  await studio.expectAccessible();

  await show(studio, 'Generate YAML');
  await studio.preview.getByLabel("Injector's namespace").fill('injector');
  await expect(studio.preview).toContainText('namespace: injector');
  await studio.button('Copy').click();
  const configMap = await studio.clipboard();
  expect(configMap).toContain('app: k8s-sidecar-injector');
  expect(configMap).toContain('value: "on"');
  expect(configMap).not.toContain('inherits');
  await studio.expectAccessible();

  await show(studio, 'Injected pods');
  await expect(studio.preview).toContainText('kind: Pod');
  expect((await studio.download(studio.button('Download'))).text).toContain('injector.tumblr.com/status: injected');
});

test('versions a fleet: a new version, a changed image, pinned workloads and a way back', async ({ studio }) => {
  const workloads = [deployment('web', 'logs'), deployment('billing', 'logs')].join('---\n');
  await openSidecars(studio, { 'logs.yaml': LOGS, 'workloads.yaml': workloads });
  const { preview, dialog } = studio;

  await studio.button('Start a new version…').click();
  await expect(dialog).toContainText('What is logs:latest today stays available as logs:v1.');
  await studio.expectAccessible();
  await apply(studio);
  await expect(preview.getByRole('option')).toHaveText([/latest.*v2.*2 workloads/, /v2/, /v1/]);
  expect(await studio.text()).toBe('name: logs:v2\ninherits: logs.yaml\n');

  await studio.button('Override the container logs here').click();
  await apply(studio);
  await studio.replace('example/logs:1', 'example/logs:2');
  await expect(resolved(studio)).toContainText('replaced by logs-v2.yaml');

  await choose(studio, /^logs v1/);
  await studio.button('Choose workloads…').click();
  await dialog.getByLabel('Deployment shop/web').uncheck();
  await expect(dialog).toContainText('restarts the pods of billing.');
  await studio.expectAccessible();
  await apply(studio);

  const podAfterInjection = async (name: RegExp) => {
    await show(studio, 'Workloads');
    await choose(studio, name);
    return preview.getByRole('group', { name: 'Changes to the pod' });
  };
  await expect(await podAfterInjection(/billing/)).toContainText('example/logs:1');
  await expect(await podAfterInjection(/web/)).toContainText('example/logs:2');

  await show(studio, 'Configs');
  await choose(studio, /^logs v1/);
  await studio.button('Point latest here…').click();
  await apply(studio);
  await expect(await podAfterInjection(/web/)).toContainText('example/logs:1');
  await studio.undo();
  await expect(await podAfterInjection(/web/)).toContainText('example/logs:2');
});

test('offers a `latest` to a request that finds none', async ({ studio }) => {
  await openSidecars(studio, { ...FLEET, 'web.yaml': deployment('web', 'logs') });
  await expect(studio.preview).toContainText('1 request brings no sidecar');
  await show(studio, 'Workloads');
  await expect(studio.preview).toContainText('latest is a label, not the newest version');
  await studio.expectAccessible();
  await studio.button('Point latest at v2…').click();
  await apply(studio);
  await expect(studio.preview).toContainText('1 workload gets a sidecar');
});

test('follows an injector that has its own annotation namespace', async ({ studio }) => {
  await openSidecars(studio, {
    ...FLEET,
    'web.yaml': FLEET['web.yaml'].replace('injector.tumblr.com', 'inject.example'),
  });
  await show(studio, 'Workloads');
  await studio.button('Preview with the annotation namespace inject.example').click();
  await expect(studio.preview).toContainText('1 workload gets a sidecar');
});

test('keeps a child on show, marked out of date, while its parent is half typed', async ({ studio }) => {
  await openSidecars(studio, FLEET);
  await studio.chooseFile('logs-v1.yaml');
  await studio.replace('[--follow]', '[--follow');
  await choose(studio, /v2/);
  await expect(studio.preview).toContainText('Out of date');
  await expect(resolved(studio)).toContainText('example/logs:1');
  await expect(studio.button('Start a new version…')).toBeDisabled();
});

test('keeps the last resolved config on show while an item is half typed', async ({ studio }) => {
  await openSidecars(studio, { 'logs.yaml': LOGS });
  await expect(resolved(studio)).toContainText('value: info');
  await studio.replace('value: info', 'value: info\n  - na');
  await expect(studio.preview).toContainText('Out of date: as it last loaded');
  await expect(studio.button('Copy')).toBeDisabled();
  await studio.type('me: NEXT');
  await expect(resolved(studio)).toContainText('name: NEXT');
});

test('searches 1,000 configs, and draws only those in view', async ({ studio }) => {
  const entries = Array.from({ length: 1000 }, (_, at) => `  c${at}: |\n    name: agent-${at}:v1\n`).join('');
  const header = 'apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: all\ndata:\n';
  await openSidecars(studio, { 'all.yaml': header + entries });
  await expect(studio.preview).toContainText('1,000 configs load');
  expect(await studio.preview.getByRole('option').count()).toBeLessThan(50);
  await studio.preview.getByRole('searchbox').fill('agent-987');
  await choose(studio, /agent-987/);
  await expect(resolved(studio)).toContainText('name: agent-987:v1');
});

test('says what it needs when there is no config, and adds an example', async ({ studio }) => {
  await openSidecars(studio, { 'values.yaml': 'replicaCount: 2\nenv: []\n' });
  await expect(studio.preview).toContainText('No sidecar configs');
  await expect(studio.problems).toHaveCount(0);
  await studio.button('Add an example').click();
  await expect(resolved(studio)).toBeVisible();
});
