import { KAFKA, POOL } from './samples.ts';
import { expect, type Studio, test } from './studio.ts';

const PLAIN = KAFKA.replace(/- name: gateway.*/s, '- { name: plain, port: 9092, type: internal, tls: false }\n');

async function open(studio: Studio, listener: string, view: 'Generate' | 'Path') {
  const card = (await studio.tab('Listeners')).getByRole('group', { name: listener, exact: true });
  await card
    .getByRole('radiogroup', { name: `View of ${listener}` })
    .getByText(view)
    .click();
  return card;
}

test('routes follow the options, and reach the clipboard and a file', async ({ studio }) => {
  await studio.openFiles({ 'kafka.yaml': KAFKA, 'pool.yaml': POOL });
  const card = await open(studio, 'gateway', 'Generate');
  const yaml = card.getByRole('group', { name: 'orders-gateway-tls-routes.yaml' });
  await expect(yaml).toContainText('# Placeholder: replace my-gateway-class');

  await card.getByLabel('Gateway class').fill('1.10');
  await card.getByLabel('Bootstrap host').fill('start.example.com');
  await card.getByLabel('Route API version').selectOption('v1alpha2');
  await card.getByRole('button', { name: 'Add start.example.com to the alternative names' }).click();
  await expect(card.getByRole('row', { name: /start.example.com/ })).toContainText('Strimzi adds it');
  await expect(yaml).toContainText('v1alpha2');
  await card.getByRole('button', { name: 'Copy', exact: true }).first().click();
  const copied = await studio.clipboard();
  for (const part of [
    'gatewayClassName: "1.10"',
    '- start.example.com',
    '- broker-2.example.com',
    'name: orders-mixed-gateway-2',
  ]) {
    expect(copied).toContain(part);
  }
  expect(copied).not.toContain('Placeholder');
  const saved = await studio.download(card.getByRole('button', { name: 'Download' }).first());
  expect([saved.name, saved.text]).toEqual(['orders-gateway-tls-routes.yaml', copied]);

  await card.getByRole('button', { name: 'Copy', exact: true }).last().click();
  await expect
    .poll(() => studio.clipboard())
    .toContain('bootstrap.servers=start.example.com:9094\nsecurity.protocol=SSL\n');
  await studio.expectAccessible();

  await card.getByLabel('Bootstrap port').fill('70000');
  await expect(card.getByLabel('Bootstrap port')).toHaveAccessibleDescription(/from 1 to 65535/);
  await expect(yaml).toBeHidden();
});

test('a cluster with only an internal listener gets to routes, which are checked as it grows', async ({ studio }) => {
  await studio.openFiles({ 'kafka.yaml': PLAIN, 'pool.yaml': POOL });
  const plain = await open(studio, 'plain', 'Generate');
  await plain.getByText('Gateway, TCP').click();
  await plain.getByRole('button', { name: /^Add the listener gateway/ }).click();

  const card = await open(studio, 'gateway', 'Generate');
  await expect(card.getByRole('radio', { name: 'Gateway, TCP' })).toBeChecked();
  await card.getByRole('button', { name: 'Add to files' }).click();
  await expect(studio.files).toHaveCount(3);
  await studio.settled();
  await expect(studio.problems).toHaveCount(0);

  await studio.chooseFile('pool.yaml');
  await studio.replace('replicas: 3', 'replicas: 5');
  await expect(studio.problems).toHaveText([/Brokers 3 and 4 have no route .* on ports 19004 and 19005/]);
  await card.getByText('Addresses').click();
  await card.getByRole('button', { name: 'Add routes for brokers 3 and 4' }).click();
  await expect(studio.problems).toHaveCount(0);
});

test('the path is saved as a well-formed SVG in which markup stays text', async ({ studio }) => {
  const marked = KAFKA.replace('broker-{nodeId}.example.com', '"<b>&{nodeId}</b>"');
  await studio.openFiles({ 'kafka.yaml': marked, 'pool.yaml': POOL });
  const card = await open(studio, 'gateway', 'Path');
  const drawing = card.getByRole('img', { name: /reach 3 brokers through the Gateway/ });
  await expect.poll(() => drawing.evaluate((image: HTMLImageElement) => image.naturalWidth)).toBeGreaterThan(400);
  await studio.expectAccessible();

  const saved = await studio.download(card.getByRole('button', { name: 'Save as SVG' }));
  expect(saved.name).toBe('orders-gateway-path.svg');
  const read = await studio.page.evaluate((svg) => {
    const root = new DOMParser().parseFromString(svg, 'image/svg+xml').documentElement;
    return { name: root.localName, strays: root.querySelectorAll('b, parsererror').length, text: root.textContent };
  }, saved.text);
  expect(read).toEqual({ name: 'svg', strays: 0, text: expect.stringContaining('<b>&2</b>:9002') });
});

test('a second "Add to files" shows what it would drop, and can keep both', async ({ studio }) => {
  await studio.openFiles({ 'kafka.yaml': KAFKA, 'pool.yaml': POOL });
  const add = (await open(studio, 'gateway', 'Generate')).getByRole('button', { name: 'Add to files' });
  await add.click();
  await studio.replace('# Bootstrap', '# mine');
  await add.click();
  await expect(studio.dialog).toContainText('# mine');
  await studio.expectAccessible();
  await studio.dialog.getByText('Keep both').click();
  await studio.button('Apply').click();
  await expect(studio.files).toHaveCount(4);
  await studio.chooseFile('orders-gateway-tls-routes.yaml');
  expect(await studio.text()).toContain('# mine');
});
