import { CLUSTER, KAFKA, POOL, USER } from './samples.ts';
import { expect, test } from './studio.ts';

const UNQUOTED = KAFKA.replace('9000 + {nodeId}', '{nodeId} + 9000');

test('typing changes the preview, and the undo key changes it back', async ({ studio }) => {
  await studio.openFiles(CLUSTER);
  await studio.select('9000');
  await studio.type('7100');
  await expect(studio.preview).toContainText('7102');
  await studio.undo();
  await expect(studio.preview).toContainText('9002');
});

test('a derived value selects its line, and the cursor lights the rows that it feeds', async ({ studio }) => {
  await studio.openFiles(CLUSTER);
  await studio.chooseFile('pool.yaml');
  await studio.preview.getByRole('button', { name: 'broker-1.example.com' }).first().click();
  expect(await studio.selection()).toContain('broker-{nodeId}.example.com');
  const highlighted = studio.preview.locator('tr:has(.cursor-highlight)');
  await expect(highlighted).toHaveCount(3);
  await studio.select('apiVersion');
  await expect(highlighted).toHaveCount(0);
});

test('half-typed YAML leaves its result up, marked, and other documents go on', async ({ studio }) => {
  await studio.openFiles({ ...CLUSTER, 'user.yaml': USER });
  await studio.replace('port: 9094', 'port: "9094');
  await expect(studio.preview).toContainText('Out of date');
  await expect(studio.preview).toContainText('broker-2.example.com');
  await studio.expectAccessible();
  await expect(await studio.tab('Secret labels')).toContainText('strimzi-alice');
  await studio.undo();
  await expect(await studio.tab('Listeners')).not.toContainText('Out of date');
});

test('a problem is marked, listed, explained and fixed, and leads to its line', async ({ studio }) => {
  await studio.openFiles({ 'a.yaml': POOL, 'kafka.yaml': UNQUOTED });
  const problem = studio.problems.filter({ hasText: 'kafka.yaml:14' });
  await problem.getByRole('button').first().click();
  expect(await studio.selection()).toContain('{nodeId} + 9000');
  await expect(studio.editor.locator('.squiggly-error')).toHaveCount(1);

  await problem.getByRole('button', { name: /^Explain/ }).click();
  await expect(studio.dialog.getByRole('heading', { name: 'Example' })).toBeVisible();
  await studio.expectAccessible();
  await studio.button('Close').click();

  await problem.getByRole('button', { name: /^Quote/ }).click();
  await expect(problem).toHaveCount(0);
  expect(await studio.text()).toMatch(/Template: ["']\{nodeId\} \+ 9000["']/);
  await studio.undo();
  expect(await studio.text()).toBe(UNQUOTED);
});

test('the editor offers the same fix', async ({ studio, page }) => {
  await studio.openFiles({ 'kafka.yaml': UNQUOTED, 'pool.yaml': POOL });
  await studio.select('+ 9000');
  await page.keyboard.press('ControlOrMeta+.');
  await expect(page.locator('.action-widget').first()).toContainText('Quote');
  await page.keyboard.press('Enter');
  await expect(studio.problems.filter({ hasText: 'kafka.yaml:14' })).toHaveCount(0);
});

for (const undoneIn of ['a.yaml', 'b.yaml']) {
  test(`"Fix all" spans files, and one undo in ${undoneIn} reverts it all`, async ({ studio }) => {
    await studio.openFiles({ 'a.yaml': UNQUOTED, 'b.yaml': UNQUOTED.replace('orders', 'other') });
    const unquoted = studio.problems.filter({ hasText: 'unquoted-template' });
    await expect(unquoted).toHaveCount(2);
    await studio.button(/^Fix all/).click();
    await expect(unquoted).toHaveCount(0);
    await studio.chooseFile(undoneIn);
    await studio.undo();
    await expect(unquoted).toHaveCount(2);
    await studio.page.keyboard.press('ControlOrMeta+Shift+z');
    await expect(unquoted).toHaveCount(0);
  });
}

test('a long problem list draws only what is in view, and can be searched', async ({ studio, page }) => {
  await studio.openFiles({ 'a.yaml': Array.from({ length: 900 }, (_, at) => `k${at}: 1\nk${at}: 2\n`).join('') });
  await expect(studio.button(/^Problems/)).toContainText('900');
  expect(await studio.problems.count()).toBeLessThan(40);
  await page.getByLabel('Search Problems').fill('k899');
  await expect(studio.problems).toHaveText([/a\.yaml:1800/]);
});

test('with no problems, it says what was checked and what was not', async ({ studio, page }) => {
  await studio.openFiles({ ...CLUSTER, 'map.yaml': 'apiVersion: v1\nkind: ConfigMap\nmetadata: { name: a }\n' });
  await studio.button('Checked').click();
  await expect(page.getByRole('definition')).toContainText([
    /1 Kafka and 1 KafkaNodePool.* Strimzi\s1\.2/,
    /1 ConfigMap/,
  ]);
});

test('the undo key never turns an opened file into the example of the same name', async ({ studio }) => {
  await studio.focusEditor();
  await studio.openFiles(CLUSTER);
  await studio.undo();
  await studio.chooseFile('pool.yaml');
  await studio.type('#');
  await studio.chooseFile('kafka.yaml');
  await studio.page.keyboard.press('ControlOrMeta+z');
  await studio.undo();
  expect(await studio.text()).toBe(KAFKA);
  await expect(studio.files).toHaveCount(2);
});
