import { decodeLink } from '../packages/core/src/formats/link.ts';
import { CHART, OVERLAYS } from '../packages/core/src/testing/repositories.ts';
import { share, workspaceNames } from './keeping.ts';
import { expect, Studio, test } from './studio.ts';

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

test('the editor follows the picker, and an empty preview leads to where it has something', async ({ studio }) => {
  const topic = 'apiVersion: kafka.strimzi.io/v1\nkind: KafkaTopic\nmetadata:\n  name: orders\nspec: {}\n';
  await studio.openFiles({ ...CHART, 'topics/orders.yaml': topic });
  await expect(openFile(studio)).toHaveText('kafka/values-dev.yaml');
  await studio.pickEnvironment('prod');
  await expect(openFile(studio)).toHaveText('kafka/values-prod.yaml');
  await studio.tab('Access');
  await studio.button('Show Other files').click();
  await expect(studio.preview).toContainText('orders');
});

test('scaling prod leaves dev alone, unless the user asks for both', async ({ studio }) => {
  await studio.openFiles(OVERLAYS);
  await studio.pickEnvironment('prod');
  await studio.command('scale');
  await studio.dialog.getByRole('spinbutton').fill('5');
  await expect(studio.dialog).toContainText(/with 1 risk to the running cluster.*resizes the controller quorum/);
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

test('the gallery’s chart and overlays open on prod', async ({ studio }) => {
  for (const [title, host] of [
    [/^A Helm chart/, 'broker-4.kafka.example.com'],
    [/^Kustomize overlays/, 'events-4.kafka.example.com'],
  ] as const) {
    await studio.button('Examples').click();
    await studio.button(title).click();
    await expect(studio.preview).toContainText(host);
    await expect(studio.button('Environment: prod')).toBeVisible();
  }
});

test('a link holds only what the environments read, shows the same, and is known when it comes back', async ({
  studio,
  browser,
}) => {
  await studio.openFiles({ ...OVERLAYS, 'ci/deploy.yaml': 'steps: []\n' });
  await studio.pickEnvironment('prod');
  const pathsIn = (link: string) => {
    const read = decodeLink(link);
    return read.ok && Object.keys(read.value.files).sort();
  };
  const link = await share(studio);
  expect(pathsIn(link)).toEqual(Object.keys(OVERLAYS).sort());
  await expect(studio.dialog).toContainText('Left out: 1 file that no preview needs, ci/deploy.yaml');
  await studio.dialog.getByLabel('Include all files').click();
  await expect.poll(async () => pathsIn(await studio.clipboard())).toContain('ci/deploy.yaml');
  await studio.page.keyboard.press('Escape');

  const reader = new Studio(await browser.newPage());
  await reader.open(link);
  await expect(reader.preview).toHaveText((await studio.preview.textContent()) ?? '');
  await reader.page.close();

  await studio.open(link);
  await expect(studio.toasts).toContainText('You already have all of this link');
  expect(await workspaceNames(studio)).toHaveLength(1);
});
