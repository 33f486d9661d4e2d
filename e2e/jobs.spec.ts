/** The five jobs that people come for, done with the keyboard alone once the files are open. */
import { CLUSTER, KAFKA, POOL, USER } from './samples.ts';
import { expect, test } from './studio.ts';

/** Presses Tab until the keyboard is on a control. */
async function tabTo({ page }, control) {
  await expect(control).toBeEnabled();
  for (let left = 40; left > 0 && !(await control.evaluate((element) => element.matches(':focus'))); left--) {
    await page.keyboard.press('Tab');
  }
  await expect(control).toBeFocused();
}

async function press(studio, control) {
  await tabTo(studio, control);
  await studio.page.keyboard.press('Space');
}

async function fill(studio, field, text) {
  await tabTo(studio, field);
  await studio.page.keyboard.type(text);
}

/** Applies the open dialog once its diff holds a text. */
async function apply(studio, text) {
  await expect(studio.dialog).toContainText(text);
  await expect(studio.button('Apply')).toBeEnabled();
  await studio.page.keyboard.press('ControlOrMeta+Enter');
  await expect(studio.dialog).toBeHidden();
  await studio.settled();
}

const PLAIN = `${KAFKA.slice(0, KAFKA.indexOf('      - name'))}      - { name: plain, port: 9092, type: internal, tls: false }\n`;

test('expose a cluster through a Gateway', async ({ studio }) => {
  await studio.openFiles({ ...CLUSTER, 'kafka.yaml': PLAIN });
  await studio.command('expose gateway');
  await fill(studio, studio.dialog.getByLabel('Bootstrap host'), 'kafka.corp.test');
  await apply(studio, 'kafka-{nodeId}.corp.test');

  const card = studio.preview.getByRole('group', { name: 'gateway', exact: true });
  await expect(card.getByRole('radio', { name: 'Generate' })).toBeFocused();
  await fill(studio, card.getByLabel('Gateway class'), 'envoy');
  await expect(card).toContainText('gatewayClassName: envoy');
  const copy = card.locator('.code-header').getByRole('button', { name: /^Cop/ });
  await press(studio, copy.first());
  await expect.poll(() => studio.clipboard()).toMatch(/envoy.*kafka-2\.corp\.test.*orders-mixed-gateway-2/s);
  await press(studio, copy.last());
  await expect.poll(() => studio.clipboard()).toContain('bootstrap.servers=kafka.corp.test:443');
});

const route = (host, service) => `apiVersion: gateway.networking.k8s.io/v1
kind: TLSRoute
metadata: { name: ${host} }
spec:
  parentRefs: [{ name: edge }]
  hostnames: [${host}.corp.test]
  rules: [{ backendRefs: [{ name: orders-${service}, port: 9094 }] }]
`;

const pool = (name, role, ids) =>
  POOL.replace('broker, controller', role).replace(
    'name: mixed',
    `name: ${name}\n  annotations: { strimzi.io/next-node-ids: '[${ids}]' }`,
  );

test('scale from 3 to 12 brokers that have hand-written overrides and routes', async ({ studio }) => {
  const ids = [0, 1, 2];
  const entries = ids.map((id) => `{ broker: ${id}, advertisedHost: b${id}.corp.test, advertisedPort: 443 }`);
  const routes = [
    route('kafka', 'kafka-gateway-bootstrap'),
    ...ids.map((id) => route(`b${id}`, `mixed-gateway-${id}`)),
  ];
  await studio.openFiles({
    'kafka.yaml': KAFKA.replace(
      /advertisedHostTemplate.*/s,
      `bootstrap: { alternativeNames: [kafka.corp.test] }\n          brokers: [${entries.join(', ')}]\n`,
    ),
    'pool.yaml': `${pool('mixed', 'broker', '0-99')}---\n${pool('quorum', 'controller', '100-102')}`,
    'routes.yaml': routes.join('---\n'),
  });
  await studio.command('scale');
  await fill(studio, studio.dialog.getByRole('spinbutton', { name: 'replicas of mixed' }), '12');
  await expect(studio.dialog).toContainText('Brokers 3–11 have no route');
  await press(studio, studio.dialog.getByRole('checkbox'));
  await apply(studio, /with no new problem.*routes\.yaml.*b11\.corp\.test/s);
  await expect(studio.preview).toContainText('orders has 12 brokers on port 443, with no clashes.');
  await expect(studio.problems).toHaveCount(0);
});

test('upgrade from 0.45 to 1.2', async ({ studio }) => {
  const annotations = '  annotations: { strimzi.io/kraft: enabled, strimzi.io/node-pools: enabled }\nspec:';
  const files = `${PLAIN.replace('spec:', annotations)}    version: 3.9.2\n---\n${POOL}`;
  await studio.openFiles({ 'kafka.yaml': files.replaceAll('/v1', '/v1beta2') });
  await studio.command('upgrade');
  await expect(studio.preview).toContainText('6 things break on the way from 0.45 to 1.2');
  for (const [fix, result] of [
    ['Set Kafka 3.9.0…', 'version: 3.9.0'],
    ['Set Kafka 4.0.0…', 'version: 4.0.0'],
    ['Set Kafka 4.1.1…', 'version: 4.1.1'],
    ['Convert 2 resources to v1…', 'kafka.strimzi.io/v1'],
    ['Set Kafka 4.2.0…', 'version: 4.2.0'],
  ]) {
    await studio.command('show kraft');
    await press(studio, studio.button(fix));
    await apply(studio, result);
  }
  await expect(studio.preview).toContainText(/1 thing breaks.*the files need Strimzi 0\.51.*crd-upgrade/);
  await expect(studio.preview).toContainText('Strimzi 1.2 runs orders on KRaft.');
});

test('stop Argo CD deleting a Secret', async ({ studio }) => {
  await studio.openFiles({ ...CLUSTER, 'user.yaml': USER });
  await studio.command('argo');
  await apply(studio, 'Prune=false');
  await tabTo(studio, studio.preview.getByRole('radio', { name: 'Labels' }));
  await studio.page.keyboard.press('ArrowRight');
  await expect(studio.preview).toContainText(/kind: Secret.*argocd\.argoproj\.io\/sync-options: Prune=false/s);
});

test('version a fleet of sidecars', async ({ studio }) => {
  const config = (name) => `name: ${name}:v1\ncontainers: [{ name: ${name}, image: example/${name}:1 }]\n`;
  await studio.openFiles({ ...CLUSTER, 'logs.yaml': config('logs'), 'proxy.yaml': config('proxy') });
  for (const name of ['logs', 'proxy']) {
    await studio.command(`new version ${name}`);
    await apply(studio, `name: ${name}:v2`);
  }
  await expect(studio.preview.getByRole('option')).toHaveText([
    /logs latest→ v2/,
    /logs v2/,
    /logs v1/,
    /proxy latest→ v2/,
    /proxy v2/,
    /proxy v1/,
  ]);
});
