import { CLUSTER, KAFKA, POOL } from './samples.ts';
import { expect, test } from './studio.ts';

const rowsOf = (scope, listener) => scope.getByRole('table', { name: `Addresses of ${listener}` }).getByRole('row');

const withBrokers = (ids) =>
  KAFKA.replace('cluster-ip', 'loadbalancer').replace(
    / {10}advertisedHostTemplate.*/s,
    `          # one entry for each broker\n          brokers:\n${ids.map((id) => `            - broker: ${id}\n              advertisedHost: b${id}.example.com\n`).join('')}`,
  );

test('a formula is worked out as it is typed, and a click selects it', async ({ studio }) => {
  const rows = rowsOf(studio.preview, 'gateway');
  await expect(rows.nth(4)).toContainText('9000 + (12 * 10) = 9120');
  await expect(rows.nth(4)).toContainText(/^12.*broker-12\.example\.com.*orders-brokers-gateway-12/);
  await studio.expectAccessible();

  await studio.select('9000');
  await studio.type('7000');
  await rows.nth(4).getByRole('button', { name: '7120' }).click();
  expect(await studio.selection()).toBe('"7000 + ({nodeId} * 10)"');
  await expect(rows.locator('.cursor-highlight')).toHaveText(['7100', '7110', '7120']);
});

test('a pasted `listeners:` previews with its unquoted template, for the IDs beside the table', async ({ studio }) => {
  await studio.setText(KAFKA.slice(KAFKA.indexOf('    listeners:')).replace('9000 + {nodeId}', '{nodeId} + 9000'));
  await studio.preview.getByLabel('Preview IDs').fill('7, 100');
  const rows = rowsOf(studio.preview, 'gateway');
  await expect(rows).toHaveText([/Advertised host/, /Bootstrap/, /^7.*9007/, /^100.*9100/]);
  await expect(studio.preview).toContainText('Brokers 7 and 100 assumed');
  await studio.preview.getByRole('button', { name: 'Quote the template' }).click();
  await expect.poll(() => studio.text()).toContain('advertisedPortTemplate: "{nodeId} + 9000"');
});

test('clashes, ports out of range and unused overrides are marked', async ({ studio }) => {
  const overrides =
    '          brokers:\n            - { broker: 1, advertisedHost: broker-0.example.com, advertisedPort: 9000 }\n            - { broker: 2, advertisedPort: 70000 }\n            - { broker: 9, advertisedPort: 9009 }\n';
  await studio.openFiles({ ...CLUSTER, 'kafka.yaml': KAFKA + overrides });
  await expect(rowsOf(studio.preview, 'gateway')).toHaveText([
    /./,
    /Bootstrap/,
    /same as 1/,
    /same as 0/,
    /70000.*out of range/,
  ]);
  await expect(studio.preview.getByText('Unused overrides')).toContainText('9');
  await studio.expectAccessible();
});

test('a table is copied as Markdown and as CSV', async ({ studio }) => {
  await studio.openFiles(CLUSTER);
  await studio.button('Copy as Markdown').click();
  expect(await studio.clipboard()).toContain(
    '| 2 | predicted | `mixed` | `broker-2.example.com` | 9002 | template | template | `orders-mixed-gateway-2` |',
  );
  await studio.button('Copy as CSV').click();
  expect(await studio.clipboard()).toContain(
    '2,predicted,mixed,broker-2.example.com,9002,template,template,orders-mixed-gateway-2',
  );
});

test('`brokers[]` collapses into a template after a diff, and one undo brings it back', async ({ studio }) => {
  const text = withBrokers([0, 1, 2]);
  await studio.openFiles({ 'kafka.yaml': text, 'pool.yaml': POOL });
  await studio.button('Collapse to templates').click();
  await expect(studio.dialog).toContainText('advertisedHostTemplate: "b{nodeId}.example.com"');
  await studio.expectAccessible();
  await studio.button('Apply').click();
  await expect(rowsOf(studio.preview, 'gateway').nth(4)).toContainText(/b2\.example\.com\s*template/);
  expect(await studio.text()).toContain('# one entry for each broker');
  await studio.undo();
  expect(await studio.text()).toBe(text);
});

test('scaling from 3 to 12 brokers shows what would be missing, and touches nothing until it is applied', async ({
  studio,
}) => {
  await studio.openFiles({ 'kafka.yaml': withBrokers([0, 1, 2]), 'pool.yaml': POOL });
  await studio.command('scale a pool');
  await studio.dialog.getByRole('spinbutton', { name: 'replicas of mixed' }).fill('12');
  await expect(studio.dialog).toContainText(
    'Brokers 3–11 appear, with 1 problem to mend and 1 risk to the running cluster.',
  );
  await expect(studio.dialog).toContainText('brokers 3–11 have no advertisedHost');
  await studio.expectAccessible();
  await studio.button('Cancel').click();
  await expect(rowsOf(studio.preview, 'gateway')).toHaveCount(5);

  await studio.button('Scale').click();
  await studio.dialog.getByRole('spinbutton', { name: 'replicas of mixed' }).fill('12');
  await expect(studio.dialog).toContainText('Brokers 3–11 appear');
  await studio.button('Apply').click();
  await studio.preview.getByRole('button', { name: /^Add advertisedHostTemplate/ }).click();
  await expect(rowsOf(studio.preview, 'gateway').last()).toContainText('b11.example.com');
  await expect(studio.preview).toContainText('orders has 12 brokers on port 9094, with no clashes.');
});

test('a listener is added from the form, whose table follows it', async ({ studio }) => {
  await studio.openFiles(CLUSTER);
  await studio.button('Add listener').click();
  await studio.dialog.getByLabel('Exposed through').selectOption('gateway-tcp');
  await studio.dialog.getByLabel('Bootstrap host').fill('tcp.corp.test');
  await studio.dialog.getByLabel('Gateway port').fill('9001');
  await expect(rowsOf(studio.dialog, 'gateway2').last()).toContainText(/tcp\.corp\.test.*9004/);
  await expect(studio.dialog).toContainText('advertisedPortTemplate: "9002 + {nodeId}"');
  await studio.expectAccessible();
  await studio.button('Apply').click();
  await expect(studio.preview.getByRole('group', { name: 'Advertised ports' })).toContainText(
    'shares 9002, on other hosts',
  );
  await expect(studio.preview).toContainText('bootstrap.servers=tcp.corp.test:9001');
});

test('predicted IDs are pinned', async ({ studio }) => {
  await studio.openFiles(CLUSTER);
  await studio.button('Pin IDs').click();
  await expect(studio.dialog).toContainText('strimzi.io/next-node-ids: "[0-2]"');
  await studio.button('Apply').click();
  await expect(studio.preview).toContainText('Brokers 0–2 pinned');
});

test('a thousand brokers are searched, and only those in view are drawn', async ({ studio }) => {
  await studio.openFiles({ ...CLUSTER, 'pool.yaml': POOL.replace('replicas: 3', 'replicas: 1000') });
  const rows = rowsOf(studio.preview, 'gateway');
  await expect(studio.preview).toContainText('1,000 brokers on ports 9000 to 9999');
  expect(await rows.count()).toBeLessThan(60);
  await studio.preview.getByRole('searchbox').fill('broker-987.');
  await expect(rows).toHaveText([/./, /Bootstrap/, /9987/]);
});

test('the chosen cluster carries over to the KRaft preview and back, wherever the cursor is', async ({ studio }) => {
  await studio.openFiles({ 'kafka.yaml': KAFKA, 'other.yaml': KAFKA.replace('orders', 'billing') });
  await studio.select('orders');
  await studio.preview.getByRole('option', { name: /billing/ }).click();
  await expect(await studio.tab('KRaft')).toContainText('runs billing on KRaft');
  await expect(await studio.tab('Listeners')).toContainText('billing has 3 brokers');
});

test('an address that depends on a placeholder waits for it, and is no error', async ({ studio }) => {
  const kafka = KAFKA.replace('cluster-ip', `\${TYPE}`).replace(/ {8}configuration.*/s, '');
  await studio.openFiles({ ...CLUSTER, 'kafka.yaml': kafka });
  await expect(studio.preview).toContainText('wait for a placeholder');
  await studio.button('Fill in placeholders').click();
  await studio.page.getByRole('textbox', { name: /TYPE/ }).fill('internal');
  await expect(rowsOf(studio.preview, 'gateway').last()).toContainText('orders-mixed-2.orders-kafka-brokers');
});

test('a paste that is too little to preview says what to paste', async ({ studio }) => {
  await studio.setText('advertisedPortTemplate: 9000 + {nodeId}\n');
  await expect(studio.page.getByText('Nothing here can be previewed.')).toBeVisible();
});

test('on a phone, a name that does not fit shows an ellipsis wherever it is cut', async ({ studio, page }) => {
  const internal = '- { name: plain, port: 9092, type: internal, tls: false }\n';
  const files = [KAFKA.replace(/- name: gateway.*/s, internal), POOL];
  await studio.openFiles({ 'kafka.yaml': files.join('---\n').replaceAll('orders', 'orders-in-europe') });
  await page.setViewportSize({ width: 390, height: 800 });
  await studio.command('show listeners');
  await expect(rowsOf(studio.preview, 'plain').last()).toBeVisible();
  const cuts = await studio.preview
    .locator('.address-name, .address-middle')
    .evaluateAll((parts) =>
      parts
        .filter((part) => part.scrollWidth > part.clientWidth)
        .map((part) => getComputedStyle(part).textOverflow === 'ellipsis' && part.clientWidth > 12),
    );
  expect([...new Set(cuts)]).toEqual([true]);
});
