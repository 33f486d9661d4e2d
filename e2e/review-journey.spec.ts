import type { Page } from '@playwright/test';
import { marked } from 'marked';
import { notices, share } from './keeping.ts';
import { expect, Review, test } from './reviewing.ts';
import { CLUSTER, KAFKA, POOL, USER } from './samples.ts';
import type { Studio } from './studio.ts';

const SECRET = 'apiVersion: v1\nkind: Secret\nmetadata:\n  name: login\nstringData:\n  password: open-sesame\n';

async function linkOf(studio: Studio): Promise<string> {
  const link = await share(studio);
  await studio.page.keyboard.press('Escape');
  return link;
}

test('author, share, review, note, send back, export', async ({ studio, review, visitor, baseURL }) => {
  test.slow();
  const requests: string[] = [];
  for (const { page } of [studio, visitor]) {
    page
      .context()
      .on('request', (request) => requests.push(`${request.method()} ${request.url()}${request.postData() ?? ''}`));
  }
  await studio.openFiles({
    ...CLUSTER,
    'user.yaml': USER,
    'logger.yaml': 'name: logger:v1\nenv:\n  - name: A\n    value: b\n',
  });
  await review.baselineFromPresent();
  await studio.openFiles({
    'kafka.yaml': `${KAFKA}    colour: red\n`,
    'pool.yaml': POOL.replace('replicas: 3', 'replicas: 5'),
  });
  await studio.openFiles({ 'secret.yaml': SECRET });
  await review.noteOnLine('password', 'Rotate this.');
  await studio.tab('Listeners');

  const theirs = new Review(visitor);
  await visitor.open(await linkOf(studio));
  await expect(theirs.pane).toContainText('Brokers 3 and 4 appear');
  await theirs.noteOn(theirs.row('listener:default/orders/gateway/4'), 'Is 9004 open?', 'Reviewer');
  await theirs.noteOn(visitor.problems.filter({ hasText: 'colour' }), 'A typo?');
  await visitor.tab('Secret labels');
  await theirs.noteOn(theirs.row('secret:default/alice/app.kubernetes.io/instance'), 'Argo CD tracks this.');
  await visitor.tab('Sidecars');
  await theirs.noteOn(theirs.row('sidecar:logger:v1'), 'Needs a container.');
  await theirs.open('Notes');
  const rotate = theirs.notes.filter({ hasText: 'Rotate this.' });
  await expect(rotate).not.toContainText('No longer in the files');
  await theirs.reply(rotate, 'Done.');
  await rotate.getByRole('button', { name: 'Resolve' }).click();
  const sentBack = await linkOf(visitor);

  // The author has worked on in the meantime, and opens the link twice.
  await studio.replace('kind:', '# rotated\nkind:');
  const openSentBack = async (): Promise<void> => {
    await studio.page.goto('about:blank');
    await studio.open(sentBack);
    await expect(review.pane).toBeVisible();
    await review.open('Notes');
    await expect(review.notes).toHaveCount(5);
  };
  await openSentBack();
  await expect(notices(studio)).toContainText('Merged 4 new notes, 1 reply and 1 change of status');
  await expect(review.notes.last()).toContainText('Line 7 of secret.yaml');
  await expect(review.pane).not.toContainText('No longer in the files');

  const { markdown, html } = await review.export();
  await expect(studio.dialog).toContainText('1 value of Kubernetes Secrets is left out.');
  const parts = ['Brokers 3 and 4 appear', 'New error', 'Is 9004 open?', 'Reviewer', 'Done.', '4 open, 1 resolved'];
  for (const text of [markdown, html]) {
    expect(parts.filter((part) => !text.includes(part))).toEqual([]);
    expect(text).not.toContain('open-sesame');
  }
  await studio.button('Copy Markdown').click();
  await expect.poll(() => studio.clipboard()).toBe(markdown);
  await studio.expectAccessible();
  await studio.dialog.getByLabel('Include the values of Secrets').check();
  expect((await review.export()).html).toContain('open-sesame');
  await openSentBack();

  // Each request is for a file of the site, so none has room for the user's text.
  expect(requests.length).toBeGreaterThan(10);
  const isSiteFile = (request: string) =>
    request.startsWith(`GET ${baseURL}`) &&
    /^(assets\/[\w.-]+|favicon\.svg)?$/.test(request.slice(`GET ${baseURL}`.length));
  expect(requests.filter((request) => !isSiteFile(request))).toEqual([]);
});

const MARKUP = '`</text><b class=planted>x<img src=planted> [a](planted) **b** | c';

async function expectOnlyText(page: Page): Promise<void> {
  await expect(page.locator(':root')).toContainText('<b class=planted>');
  await expect(page.locator('.planted, [src="planted"], [href="planted"]')).toHaveCount(0);
}

test('markup stays text in the page, the HTML, the SVG and the Markdown', async ({ studio, review, visitor }) => {
  test.slow();
  const quoted = JSON.stringify(MARKUP);
  await studio.openFiles(CLUSTER);
  await review.baselineFromPresent();
  await studio.openFiles({
    'kafka.yaml': KAFKA.replace('gateway', quoted).replace('broker-{nodeId}.example.com', quoted),
    'user.yaml': `${USER}  template:\n    secret:\n      metadata:\n        labels: {${quoted}: ${quoted}}\n`,
    'sidecar.yaml': `name: ${quoted}\ncontainers:\n  - name: log\n    image: ${quoted}\n`,
  });
  await studio.openFiles({ [`${MARKUP.replace('/', '')}.yaml`]: `# ${MARKUP}\n` });
  await review.noteOnLine('planted', MARKUP);
  await studio.tab('Listeners');
  await review.noteOn(review.row('cluster:default/orders'), MARKUP, MARKUP);

  const theirs = new Review(visitor);
  await visitor.open(await linkOf(studio));
  for (const tab of ['Secret labels', 'Sidecars', 'Listeners'] as const) {
    await expect(await visitor.tab(tab)).toContainText('<b class=planted>');
    await expectOnlyText(visitor.page);
  }
  for (const tab of ['Notes', 'Changes'] as const) {
    await theirs.open(tab);
    await expect(theirs.pane).toContainText('<b class=planted>');
    await expectOnlyText(visitor.page);
  }

  await visitor.button('Copy as Markdown').click();
  await expect(visitor.button('Copied')).toBeVisible();
  const table = await visitor.clipboard();
  await visitor.preview.getByText('Path', { exact: true }).click();
  const svg = (await visitor.download(visitor.button('Save as SVG'))).text;
  const { markdown, html } = await theirs.export();

  const viewer = await visitor.page.context().newPage();
  for (const document of [html, svg, await marked.parse(markdown), await marked.parse(table)]) {
    await viewer.setContent(document);
    await expectOnlyText(viewer);
  }
  const faults = await viewer.evaluate(
    (text) => new DOMParser().parseFromString(text, 'image/svg+xml').querySelectorAll('parsererror').length,
    svg,
  );
  expect(faults).toBe(0);
});

test('no CSV cell can become a formula', async ({ studio }) => {
  const hosts = ['=1+1', '+1+1', '-1+1', '@SUM(1)', '\t=1+1', 'a",=1+1', 'a\n=1+1'];
  const brokers = hosts.map((advertisedHost, broker) => ({ broker, advertisedHost }));
  await studio.openFiles({
    'kafka.yaml': `${KAFKA}          brokers: ${JSON.stringify(brokers)}\n`,
    'pool.yaml': POOL.replace('replicas: 3', `replicas: ${hosts.length}`),
  });
  await studio.button('Copy as CSV').click();
  await expect(studio.button('Copied')).toBeVisible();
  const cells = (await studio.clipboard()).match(/"(?:[^"]|"")*"|[^,\r\n]+/g) ?? [];
  expect(cells.filter((cell) => /1\+1|SUM/.test(cell))).toHaveLength(hosts.length);
  expect(cells.filter((cell) => /^"?\s*[=+\-@]/.test(cell))).toEqual([]);
});
