import type { Locator } from '@playwright/test';
import { entityOperatorWith } from '../packages/core/src/domains/secrets/edits.ts';
import { sampleKafka, samplePattern, sampleUser } from '../packages/core/src/domains/secrets/samples.ts';
import { documents } from '../packages/core/src/model/samples.ts';
import { expect, type Studio, test } from './studio.ts';

const INSTANCE = 'app.kubernetes.io/instance';
const ALICE = sampleUser({ labels: { team: 'shop', 'kustomize.toolkit.fluxcd.io/name': 'apps' } });
const PLAIN_KAFKA = sampleKafka({ userOperator: {} });

async function show(studio: Studio, ...texts: string[]): Promise<Locator> {
  await studio.openFiles({ 'kafka.yaml': documents(...texts) });
  return studio.tab('Secret labels');
}

const rowOf = (preview: Locator, key: string) => preview.getByRole('row').filter({ hasText: key });

async function expectFates(preview: Locator, key: string, designed: RegExp, released: RegExp): Promise<void> {
  await expect(rowOf(preview, key).getByRole('cell').nth(1)).toHaveText(designed);
  await expect(rowOf(preview, key).getByRole('cell').nth(2)).toHaveText(released);
}

test('labels show as designed beside as released, and each value leads to its line', async ({ studio }) => {
  const preview = await show(studio, sampleKafka(entityOperatorWith('^app.kubernetes.io/.*$')), ALICE);
  await expect(preview).toContainText('The Secret alice gets 4 labels as designed, but 8 labels as released.');
  await expectFates(preview, INSTANCE, /^removed: alice/, /^alice.*after the filter/);
  await expect(preview).toContainText("They filter only the KafkaUser's labels");
  await studio.expectAccessible();

  await rowOf(preview, INSTANCE).getByRole('button', { name: 'removed: alice' }).click();
  expect(await studio.selection()).toBe('value: ^app.kubernetes.io/.*$');
  await expect(preview.locator('tr:has(.cursor-highlight)')).toHaveCount(4);
  await preview.getByRole('button', { name: 'team', exact: true }).click();
  expect(await studio.selection()).toBe('team: shop');

  await studio.replace('shop', 'billing');
  await expectFates(preview, 'team', /^billing$/, /^billing$/);
});

test('a pattern is tried as it is typed, written on Enter, and undone in one step', async ({ studio }) => {
  const preview = await show(studio, PLAIN_KAFKA, ALICE);
  const before = await studio.text();
  const field = preview.getByRole('textbox', { name: 'Exclusion pattern' });
  await field.fill('(te');
  await expect(preview).toContainText('not a Java regular expression (Unclosed group');
  await field.fill('(?i)TEAM');
  await expectFates(preview, 'team', /^removed/, /^removed/);
  await expect(preview.locator('.answer')).toContainText(
    'With the pattern being tried, the Secret alice gets 7 labels',
  );
  expect(await studio.text()).toBe(before);
  await field.press('Escape');
  await expectFates(preview, 'team', /^shop$/, /^shop$/);

  await field.fill(String.raw`\Qteam\E`);
  await field.press('Enter');
  await expect(preview).toContainText('Set on the User Operator of main');
  expect(await studio.text()).toContain(String.raw`value: \Qteam\E`);
  await studio.undo();
  expect(await studio.text()).toBe(before);
  await expect(field).toHaveValue('');
});

test('a newcomer with only a KafkaUser stops Argo CD deleting its Secret', async ({ studio }) => {
  const preview = await show(studio, sampleUser());
  await studio.button('Stop Argo CD deleting it…').click();
  await expect(studio.dialog).toContainText('argocd.argoproj.io/sync-options: Prune=false');
  await studio.expectAccessible();
  await studio.button('Apply').click();
  await expect(preview).toContainText('Argo CD will not prune this Secret.');

  await preview.getByText('YAML', { exact: true }).click();
  await preview.getByRole('button', { name: 'Copy' }).click();
  const copied = await studio.clipboard();
  expect(copied).toMatch(/as released.*kind: Secret/s);
  expect(copied).toContain('argocd.argoproj.io/compare-options: IgnoreExtraneous');
  await studio.expectAccessible();
});

test('ticking builds the pattern, and offers the annotations for a label that would stay', async ({ studio }) => {
  const preview = await show(studio, PLAIN_KAFKA, ALICE);
  await studio.button('Tick labels…').click();
  await expect(studio.dialog.getByRole('checkbox', { name: 'kustomize.toolkit.fluxcd.io/name' })).toBeChecked();
  await studio.dialog.getByRole('checkbox', { name: 'team' }).check();
  await studio.dialog.getByRole('checkbox', { name: INSTANCE }).check();
  await expect(studio.dialog).toContainText('sync-options: Prune=false');
  await studio.expectAccessible();
  await studio.button('Apply').click();

  await expectFates(preview, 'team', /^removed/, /^removed/);
  await expectFates(preview, 'fluxcd.io/name', /^removed/, /^removed/);
  await expectFates(preview, INSTANCE, /^removed/, /^alice/);
  await expect(preview).toContainText('Argo CD will not prune this Secret.');
});

test('a bare entityOperator previews on an assumed user, which can be added', async ({ studio }) => {
  await studio.setText(samplePattern('app.kubernetes.io/.*'));
  await expect(studio.preview).toContainText('The Secret my-user gets 2 labels as designed, but 6 labels as released.');
  await studio.button('Add this user to the files').click();
  await expect(studio.button('Stop Argo CD deleting it…')).toBeVisible();
  expect(await studio.text()).toContain('kind: KafkaUser');
});

test('with no user and no operator, the preview offers an example', async ({ studio }) => {
  const preview = await show(studio, sampleKafka());
  await preview.getByRole('button', { name: 'Add an example' }).click();
  await expect(rowOf(preview, INSTANCE)).toBeVisible();
});

test('5,000 users are searchable, and only those in view are drawn', async ({ studio }) => {
  const template = sampleUser({ name: 'NAME', labels: { team: 'NAME' } });
  const users = Array.from({ length: 5000 }, (_, at) => template.replaceAll('NAME', `user-${at}`));
  const preview = await show(studio, PLAIN_KAFKA, ...users);
  await expect(preview).toContainText('All 5,000 users get the same labels as designed and as released.');
  await expect(preview.getByRole('option').first()).toBeVisible();
  expect(await preview.getByRole('option').count()).toBeLessThan(50);
  await preview.getByRole('searchbox', { name: 'Search Users' }).fill('team=user-4321');
  await preview.getByRole('option').click();
  await expectFates(preview, INSTANCE, /^user-4321$/, /^user-4321$/);
});
