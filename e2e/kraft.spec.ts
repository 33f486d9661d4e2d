import { operator } from '../packages/core/src/model/samples.ts';
import { CLUSTER, POOL } from './samples.ts';
import { expect, test } from './studio.ts';

const ZOOKEEPER = `apiVersion: kafka.strimzi.io/v1beta2
kind: Kafka
metadata:
  name: orders
spec:
  kafka:
    replicas: 3
    storage: { type: ephemeral }
    listeners:
      - { name: plain, port: 9092, type: internal, tls: false }
  zookeeper:
    replicas: 3
    storage: { type: ephemeral }
`;

const UNANNOTATED = {
  'kafka.yaml': ZOOKEEPER.replace(/ {2}zookeeper:.*/s, '').replace(/ {4}replicas.*\n.*\n/, ''),
  'pool.yaml': POOL.replace('/v1', '/v1beta2'),
};

const liveRow = (studio) => studio.preview.locator('tr[aria-current]');

test('the verdict, the live row and the strip follow the release', async ({ studio }) => {
  await studio.openFiles({ 'kafka.yaml': ZOOKEEPER });
  const preview = await studio.tab('KRaft');
  await expect(preview).toContainText('Strimzi 0.45 runs orders on ZooKeeper.');
  await expect(liveRow(studio)).toContainText(/\+UseKRaft.*missing.*ZooKeeper/);
  await expect(preview.getByRole('button', { name: /^[\d.]+: ZooKeeper$/ })).toHaveCount(8);
  await expect(preview.getByRole('button', { name: /^[\d.]+: Refused$/ })).toHaveCount(9);
  await studio.expectAccessible();

  await studio.button('0.46: Refused').click();
  await expect(preview).toContainText('Strimzi 0.46 refuses orders.');
  await expect(studio.problems).toContainText(['cannot run ZooKeeper']);
});

test('the switches try the gate and the annotation, and leave the files alone', async ({ studio }) => {
  await studio.openFiles({ 'kafka.yaml': ZOOKEEPER });
  const preview = await studio.tab('KRaft');
  await studio.button('0.39: ZooKeeper').click();
  await preview.getByLabel('Annotation', { exact: true }).selectOption({ label: 'enabled' });
  await expect(liveRow(studio)).toContainText('The annotation is ignored');
  await preview.getByRole('switch', { name: 'UseKRaft gate' }).click();
  await expect(liveRow(studio)).toContainText(/\+UseKRaft.*enabled.*KRaft/);
  await expect(preview).toContainText('With your switches, Strimzi 0.39 refuses orders.');
  expect(await studio.text()).toBe(ZOOKEEPER);
  await studio.button('Back to the files').click();
  await expect(preview).toContainText('Strimzi 0.39 runs orders on ZooKeeper.');
});

test('the checklist mends a cluster on 0.45, and the plan takes it to 1.2', async ({ studio }) => {
  await studio.openFiles(UNANNOTATED);
  const preview = await studio.tab('KRaft');
  await studio.button('0.45: Refused').click();
  await preview.getByRole('button', { name: 'Add the KRaft annotations, for a new cluster' }).click();
  await expect(preview).toContainText('Strimzi 0.45 runs orders on KRaft.');

  await studio.button('Plan an upgrade').click();
  const plan = preview.getByRole('group', { name: 'Upgrade plan' });
  await expect(plan).toContainText('6 things break on the way from 0.45 to 1.2, first at 0.46.');
  await expect(plan).toContainText('Do it while the operator is on 0.49 to 0.51.');
  await studio.expectAccessible();
  await plan.getByRole('button', { name: /^Convert 2 resources/ }).click();
  await studio.button('Apply').click();
  await expect(plan).toContainText('5 things break');
  await expect(plan).toContainText('crd-upgrade');
  await studio.button('Preview the files on 1.2').click();
  await expect(preview).toContainText('Strimzi 1.2 runs orders on KRaft.');
});

test('the plan points a ZooKeeper cluster to the migration, and offers no edit', async ({ studio }) => {
  await studio.openFiles({ 'kafka.yaml': ZOOKEEPER });
  await studio.command('plan an upgrade');
  const plan = studio.preview.getByRole('group', { name: 'Upgrade plan' });
  await expect(plan).toContainText('must finish its migration to KRaft first');
  await expect(plan.locator('.button-fix')).toHaveCount(0);
});

test('the plan keeps its start across tabs, and a refused Kafka version heads the preview', async ({ studio }) => {
  await studio.openFiles({ 'kafka.yaml': ZOOKEEPER.replace('    replicas', '    version: 3.6.0\n$&') });
  await studio.command('plan an upgrade');
  await expect(studio.preview).toContainText('1 problem must be fixed before Strimzi 0.45 can run orders');
  const from = studio.preview.getByLabel('From', { exact: true });
  await expect(from).toHaveValue('0.42');
  await studio.openFiles({ 'operator.yaml': operator('0.41.0', '') });
  await expect(from).toHaveValue('0.41');
  await from.selectOption('0.40');
  await studio.tab('Listeners');
  await studio.tab('KRaft');
  await expect(from).toHaveValue('0.40');
});

test('where the release parts from the design, both are shown', async ({ studio }) => {
  await studio.openFiles(CLUSTER);
  const preview = await studio.tab('KRaft');
  await expect(liveRow(studio)).toContainText('ZooKeeper');
  await expect(preview).toContainText('1.2 differs: KRaft');
});

test('on 0.38 an example shows the matrix deciding, and the gate for pools has a switch', async ({ studio }) => {
  await studio.button('Examples').click();
  await studio.dialog.getByRole('button', { name: /^One operator, both modes/ }).click();
  const { preview } = studio;
  await expect(preview).toContainText('Strimzi 0.38 runs events on KRaft.');
  await expect(liveRow(studio)).toContainText(/\+UseKRaft.*enabled.*KRaft/);
  await preview.getByRole('switch', { name: 'KafkaNodePools gate' }).click();
  await expect(preview).toContainText(/With your switches, .*(refuses|not start)/);
});
