import { CHART, OVERLAYS } from '../packages/core/src/testing/repositories.ts';
import { expect, type Studio, test } from './studio.ts';

const openFile = (studio: Studio) => studio.editor.getByRole('heading');

test('a chart opens with no set-up, and a host leads to the line of the values file that decided it', async ({
  studio,
  page,
}) => {
  await expect(studio.button('Rendered')).toBeHidden();
  await studio.openFiles(CHART);
  await studio.pickEnvironment('prod');
  const host = studio.preview.getByRole('button', { name: 'b1.prod.example.com' });
  await host.hover();
  await expect(page.getByRole('tooltip')).toContainText('Overridden: example.com in kafka/values.yaml:1');
  await host.click();
  await expect(openFile(studio)).toHaveText('kafka/values-prod.yaml');
  await studio.type('live.example.org');
  await expect(studio.preview).toContainText('b2.live.example.org');

  await studio.chooseFile('kafka/values-dev.yaml');
  await expect(studio.preview).toContainText('b2.dev.example.com');

  await studio.button('Rendered').click();
  const output = page.getByRole('region', { name: 'Rendered output' });
  await output.getByText('log.retention.hours').click();
  await expect(openFile(studio)).toHaveText('kafka/values.yaml');
  expect(await studio.selection()).toBe('24');
  await studio.expectAccessible();

  await page.reload();
  await studio.settled();
  await expect(studio.button('Environment: dev')).toBeVisible();
});

test('scaling prod leaves dev alone, unless the user asks for both', async ({ studio }) => {
  await studio.openFiles(OVERLAYS);
  await studio.pickEnvironment('prod');
  await studio.command('scale');
  await studio.dialog.getByRole('spinbutton').fill('5');
  await expect(studio.dialog.locator('.code-header')).toHaveText(['overlays/prod/kustomization.yaml']);
  await studio.dialog.getByText('Both environments').click();
  await expect(studio.dialog.locator('.code-header')).toHaveText(['base/pool.yaml']);
  await studio.dialog.getByText('Only prod').click();
  await expect(studio.dialog.locator('.code-header')).toHaveText(['overlays/prod/kustomization.yaml']);
  await studio.button('Apply').click();
  await expect(studio.preview).toContainText('b4.prod.example.com');
  await studio.pickEnvironment('dev');
  await expect(studio.preview).toContainText('b2.dev.example.com');
  await expect(studio.preview).not.toContainText('b3.');
});

test('a required value is filled in for the preview, and can be kept for the team', async ({ studio }) => {
  const template = CHART['kafka/templates/kafka.yaml'].replace('.Values.port', 'required "give a port" .Values.edge');
  await studio.openFiles({ ...CHART, 'kafka/templates/kafka.yaml': template });
  await studio.button('Fill in for the preview').click();
  const values = studio.dialog.getByLabel('Values to set');
  await expect(values).toBeFocused();
  await values.pressSequentially('9555');
  await studio.expectAccessible();
  await studio.button('Save').click();
  await expect(studio.preview).toContainText('9555');

  await studio.button('Adjust this environment').click();
  await studio.dialog.getByText('Keep it in .slipway.yaml').click();
  await studio.button('Save').click();
  await studio.chooseFile('.slipway.yaml');
  expect(await studio.text()).toMatch(
    /chart: kafka\n\s+values:\n\s+- kafka\/values-dev.yaml\n\s+set:\n\s+edge: "?9555/,
  );
  await expect(studio.preview).toContainText('9555');
});
