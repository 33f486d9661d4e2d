import { CLUSTER, KAFKA, POOL } from './samples.ts';
import { expect, test } from './studio.ts';

test('the release picker says why auto chose, and another release changes the verdict', async ({ studio, page }) => {
  await studio.openFiles({ 'kafka.yaml': KAFKA.replace('/v1', '/v1beta2') });
  await studio.button('Strimzi 0.51 auto').click();
  await expect(studio.dialog).toContainText(/Auto chose 0\.51.*v1beta2/);
  await studio.expectAccessible();
  await studio.button('Show the line').click();
  expect(await studio.selection()).toContain('kafka.strimzi.io/v1beta2');

  await studio.button(/^Strimzi/).click();
  await page.getByRole('radio', { name: '1.0' }).check();
  await page.keyboard.press('Escape');
  await expect(studio.button('Strimzi 1.0')).toBeFocused();
  await expect(studio.problems.filter({ hasText: 'kafka.yaml:1' }).first()).toContainText('v1beta2');
});

test('settings apply as they are typed, and a bad one says why', async ({ studio }) => {
  await studio.openFiles({ 'a.yaml': 'listeners:\n  - { name: plain, port: 9092, type: internal, tls: false }\n' });
  await studio.button('Settings').click();
  await studio.dialog.getByLabel('Namespace', { exact: true }).fill('Not a name');
  await expect(studio.dialog).toContainText('so its default is used');
  await studio.expectAccessible();
  await studio.dialog.getByLabel('Namespace', { exact: true }).fill('streams');
  await studio.dialog.getByLabel('Broker IDs to preview').fill('[40-41]');
  await studio.dialog.getByLabel('Broker IDs to preview').press('Tab');
  await studio.dialog.getByLabel('Broker IDs to preview').clear();
  await studio.dialog.getByLabel('Broker IDs to preview').pressSequentially('7-5');
  await expect(studio.dialog).toContainText('Not applied');
  await studio.button('Done').click();
  await expect(studio.preview).toContainText('my-cluster-kafka-41.my-cluster-kafka-brokers.streams.svc');
});

test('a placeholder is filled in for the preview, and the file stays as it is', async ({ studio, page }) => {
  const kafka = KAFKA.replace('example.com', '${DOMAIN}');
  await studio.openFiles({ 'kafka.yaml': kafka, 'pool.yaml': POOL });
  await studio.button(/^Placeholders/).click();
  await page.getByLabel('Value of DOMAIN').pressSequentially('kafka.test');
  await expect(studio.preview).toContainText('broker-2.kafka.test');
  await studio.expectAccessible();
  expect(await studio.text()).toBe(kafka);
});

test('an example from the gallery replaces another, and never the user’s files', async ({ studio }) => {
  const openMistake = async () => {
    await studio.button('Examples').click();
    await studio.dialog.getByRole('group', { name: 'Classic mistakes' }).getByRole('button').first().click();
  };
  await openMistake();
  await expect(studio.problems.first()).toBeVisible();
  await studio.openFiles(CLUSTER);
  await expect(studio.files).toHaveCount(2);
  await openMistake();
  await expect(studio.problems.first()).toBeVisible();
  await studio.button('Go back').click();
  await studio.chooseFile('pool.yaml');
  expect(await studio.text()).toBe(POOL);
});
