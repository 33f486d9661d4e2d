import { readdirSync, readFileSync } from 'node:fs';
import { documents, securedKafka, user } from '../packages/core/src/model/samples.ts';
import { expect, test } from './reviewing.ts';

const folder = `${import.meta.dirname}/../app/session/examples/who-reads-what/`;
const SHOP = Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(folder + name, 'utf8')]));

test('an answer leads to its ACL, and a topic to its users and their listeners', async ({ studio }) => {
  await studio.openFiles(SHOP);
  const preview = await studio.tab('Access');
  const payments = preview.getByRole('row').filter({ hasText: 'shop.payments' });
  await expect(payments).toContainText('6 partitions3 replicascan lose 1 broker');
  await studio.expectAccessible();
  await payments.getByRole('button', { name: 'Read: denied' }).click();
  await expect.poll(() => studio.selection()).toMatch(/name: shop\.payments\s+operations: \[All\]\s+type: deny/);

  await preview.getByRole('button', { name: 'shop.orders', exact: true }).click();
  await expect(preview).toContainText('admin and checkout can write it, and admin and analytics can read it.');
  await expect(preview.getByRole('row').filter({ hasText: 'analytics' })).toContainText('through partners');
  await preview.getByRole('button', { name: 'analytics', exact: true }).click();
  await expect(preview).toContainText('Groups that start with analytics-');
  await studio.expectAccessible();
});

test('a review marks the access that is gained on its row', async ({ studio, review }) => {
  await studio.openFiles({ ...SHOP, 'access.yaml': SHOP['access.yaml']?.replace('[Write]', '[Read, Write]') ?? '' });
  await review.baselineFromFiles(SHOP);
  await review.pane.getByRole('button', { name: /checkout gains Read on topic shop\.orders/ }).click();
  await expect(studio.preview).toContainText('Kafka knows it as CN=checkout');
  await expect(review.row('user:kafka/checkout/shop.orders')).toHaveText('gains Read');
});

test('a refused user has a blocked Secret, until its cluster gets an authorizer', async ({ studio }) => {
  const writer = user({ acls: ['{ resource: { type: topic, name: orders }, operations: [Write] }'] });
  await studio.openFiles({ 'kafka.yaml': documents(securedKafka({ authorization: null }), writer) });
  const labels = await studio.tab('Secret labels');
  await expect(labels).toContainText('An error blocks the Secret alice');
  await labels.getByRole('button', { name: /Give the Kafka simple authorization/ }).click();
  await expect(labels).toContainText('The Secret alice gets');
  await expect((await studio.tab('Access')).getByRole('button', { name: 'Write: yes' })).toBeVisible();
});

test('all five tabs fit a phone', async ({ studio }) => {
  await studio.page.setViewportSize({ width: 390, height: 800 });
  await expect(studio.page.getByRole('tab', { name: /^Access/ })).toBeInViewport({ ratio: 1 });
  await expect(studio.page.getByRole('tab', { name: /^Listeners/ })).toBeInViewport({ ratio: 1 });
});
