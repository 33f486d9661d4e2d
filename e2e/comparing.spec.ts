import { writeUnifiedDiff } from '../packages/core/src/formats/unified-diff.ts';
import { OVERLAYS, replaced } from '../packages/core/src/testing/repositories.ts';
import { expect, test } from './reviewing.ts';

test('environments go side by side, and a link opens the same table', async ({ studio, page }) => {
  await studio.openFiles(OVERLAYS);
  await studio.button(/^Environment: /).click();
  await studio.button('Side by side').click();
  const table = page.getByRole('table', { name: 'Differences' });
  await expect(table.getByRole('row')).toHaveCount(3);
  await expect(table).toContainText('b{nodeId}.prod.example.com');
  await studio.expectAccessible();
  await studio.dialog.getByRole('button', { name: 'Copy as CSV' }).click();
  await expect.poll(() => studio.clipboard()).toContain('Kafka main,metadata.namespace,dev,prod');
  await studio.button('Copy link').click();
  await expect.poll(() => studio.clipboard()).toContain('#v1.');
  const link = await studio.clipboard();
  await page.getByRole('checkbox', { name: 'dev' }).uncheck();
  await expect(studio.dialog).toContainText('Choose two environments or more.');

  await page.goto('about:blank');
  await page.goto(link);
  await expect(table).toContainText('b{nodeId}.dev.example.com');
});

const PATH = 'overlays/prod/host.yaml';
const AFTER: Record<string, string> = replaced(OVERLAYS, PATH, 'prod.', 'live.');
const PATCH = writeUnifiedDiff([
  { before: { path: PATH, content: OVERLAYS[PATH] }, after: { path: PATH, content: AFTER[PATH] ?? '' } },
]);

test('a patch that is opened on its before side is applied, and can be undone', async ({ studio, review }) => {
  await studio.openFiles(OVERLAYS);
  await studio.openFiles({ 'host.patch': PATCH });
  await studio.button('Apply and review').click();
  await expect(review.pane).toContainText('b0.live.example.com');
  await studio.button('Undo').last().click();
  await expect(review.pane).toContainText('Set a baseline');
  await studio.chooseFile(PATH);
  expect(await studio.text()).toBe(OVERLAYS[PATH]);
});

test('a patch gives the baseline of its after side, and one that does not fit says where', async ({
  studio,
  review,
}) => {
  await studio.openFiles(AFTER);
  await studio.button(/^Review/).click();
  await studio.button('A patch').click();
  const field = studio.dialog.getByRole('textbox', { name: 'Patch' });
  await field.fill(PATCH.replace('op: replace', 'op: add'));
  await expect(studio.dialog).toContainText(`Hunk 1 of 1 does not fit ${PATH}`);
  await expect(studio.button('Set as baseline')).toBeDisabled();
  await studio.expectAccessible();
  await field.fill(PATCH);
  await studio.button('Set as baseline').click();
  await expect(review.pane).toContainText('b0.live.example.com');
});
