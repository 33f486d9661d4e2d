import { KAFKA, POOL } from './samples.ts';
import { expect, test } from './studio.ts';

const SECURED = `${KAFKA.slice(0, KAFKA.indexOf('      - name'))}      - name: apps
        port: 9093
        type: internal
        tls: true
        authentication: { type: scram-sha-512 }
    authorization: { type: simple }
  entityOperator: { topicOperator: {}, userOperator: {} }
`;

test('onboard a consumer, take its settings, and undo it in one step', async ({ studio }) => {
  const { dialog } = studio;
  await studio.openFiles({ 'kafka.yaml': SECURED, 'pool.yaml': POOL });
  await studio.command('onboard an application');
  await dialog.getByLabel('Application').fill('Billing');
  await expect(dialog).toContainText('lower-case letters');
  await expect(studio.button('Apply')).toBeDisabled();
  await dialog.getByLabel('Application').fill('billing');
  await dialog.getByLabel('Topic', { exact: true }).fill('Invoices');
  await dialog.getByLabel('Role').selectOption('consumer');
  await expect(dialog).toContainText('topicName: Invoices');
  await expect(dialog).toContainText('type: group');
  await studio.expectAccessible();
  await studio.button('Apply').click();

  await expect(dialog).toContainText('username="billing"');
  await dialog.getByText('librdkafka', { exact: true }).click();
  await expect(dialog).toContainText('sasl.username=billing');
  await expect(dialog).toContainText('get secret billing');
  await studio.expectAccessible();
  await studio.button('Done').click();
  await expect(studio.preview).toContainText('Invoices');

  await studio.undo();
  await expect(studio.preview).toContainText('No user or topic yet');
  await studio.preview.getByRole('button', { name: 'Onboard an application' }).click();
  await expect(dialog).toContainText('kind: KafkaUser');
});

test('onboard to the second of two clusters, and see it there', async ({ studio }) => {
  const { dialog } = studio;
  const named = (name: string): string => `${SECURED}---\n${POOL}`.replaceAll('orders', name).replace('mixed', name);
  await studio.openFiles({ 'a.yaml': named('shop'), 'b.yaml': named('logs') });
  for (const [index, application] of ['billing', 'shipper'].entries()) {
    await studio.command('onboard an application');
    await dialog.getByLabel('Cluster', { exact: true }).selectOption({ index });
    await dialog.getByLabel('Application').fill(application);
    await expect(dialog).toContainText(`name: ${application}`);
    await studio.button('Apply').click();
    await studio.button('Done').click();
    await expect(studio.preview).toContainText(application);
  }
  await expect(studio.preview).not.toContainText('billing');
});
