import { choose, expectOpen, reload, saved, share } from './keeping.ts';
import { expect, test } from './reviewing.ts';
import { CLUSTER, KAFKA, POOL, USER } from './samples.ts';

const GATEWAY = 'listener:default/orders/gateway';
const scaled = (replicas: number) => ({
  ...CLUSTER,
  'pool.yaml': POOL.replace('replicas: 3', `replicas: ${replicas}`),
});
const sidecars = (image: string) => ({
  'base.yaml': `name: logger:v1\ncontainers:\n  - name: log\n    image: ${image}\n`,
  'v2.yaml': 'name: logger:v2\ninherits: base.yaml\n',
  'pod.yaml': `apiVersion: v1
kind: Pod
metadata:
  name: web
  annotations:
    injector.tumblr.com/request: logger:v2
spec:
  containers:
    - name: app
      image: app:1
`,
});

test('lists changes by effect, marks their rows, and shows the text diff', async ({ studio, review }) => {
  await studio.openFiles(scaled(4));
  await review.open();
  await studio.expectAccessible();
  await review.baselineFromPresent();
  await studio.replace('9000 + {nodeId}', '"{nodeId} + 9000" # the same ports');
  await expect(review.pane).toContainText('No changes in effect.');

  await studio.replace('9000', '9100');
  await studio.openFiles({ 'pool.yaml': POOL });
  await expect(review.changes).toContainText([
    /Cuts clients off \(3\).*Disruptive.*Broker 3 is lost .* at broker-3.example.com:9003\./,
    /Brokers 0–2 .* move from ports 9000, 9001 and 9002 to ports 9100, 9101 and 9102\..*Way round: Add a second listener/,
    /Node 3 .* is removed/,
    /Will not be carried out.*controller quorum/,
  ]);
  await studio.tab('KRaft');
  await expect(review.row('cluster:default/orders')).toContainText('node IDs 0–3 → 0–2');
  await review.changes.nth(1).getByRole('button').first().click();
  await expect(review.row(`${GATEWAY}/1`)).toContainText('port 9001 → 9101');
  await expect(studio.preview.getByRole('list', { name: 'Removed since the baseline' })).toContainText(
    /Broker 3.*:9003/,
  );
  expect(await studio.selection()).toContain('{nodeId} + 9100');
  await studio.expectAccessible();

  await studio.button('Text diff').click();
  await expect(studio.dialog.locator('.original .view-lines')).toContainText('9000');
  await expect(studio.dialog.locator('.modified .view-lines')).toContainText('9100');
  await expect(studio.dialog.locator('.modified .line-insert')).toHaveCount(1);
  await studio.expectAccessible();

  // Closing it before the diff is worked out must throw nothing.
  await studio.page.keyboard.press('Escape');
  await studio.button('Text diff').click();
  await studio.dialog.getByRole('button', { name: 'Close' }).click();
  await expect(studio.button('Text diff')).toBeFocused();
});

test('marks labels, sidecars, pods and problems, and jumps to each', async ({ studio, review }) => {
  const labelled = (labels: string) =>
    `${USER}  template:\n    secret:\n      metadata:\n        labels: {${labels}}\n`;
  const others = { 'a.yaml': USER.replace('alice', 'adam') };
  await studio.openFiles({
    ...CLUSTER,
    ...others,
    'kafka.yaml': KAFKA.replace('9094', '80'),
    'user.yaml': labelled('team: b'),
    ...sidecars('log:2'),
  });
  await review.baselineFromFiles({
    ...CLUSTER,
    ...others,
    'gone.yaml': USER.replace('alice', 'bob'),
    'user.yaml': labelled('team: a, tier: gold'),
    ...sidecars('log:1'),
  });
  const jump = (text: string) => review.changes.filter({ hasText: text }).first().getByRole('button').first().click();

  await jump('label team');
  await expect(review.row('secret:default/alice/team')).toContainText('a → b');
  await expect(review.row('secret:default/alice/tier')).toContainText('gold');
  await expect(review.row('secret:default/bob')).toContainText('lost');
  await studio.expectAccessible();
  for (const [text, subject] of [
    ['Workload Pod/default/web', 'pod:Pod/default/web'],
    ['Sidecar logger:v2', 'sidecar:logger:v2'],
    ['Sidecar logger:v1', 'sidecar:logger:v1'],
  ] as const) {
    await jump(text);
    await expect(review.row(subject)).toContainText('log:1 → log:2');
  }
  await jump('New error');
  await expect(studio.problems.first().locator('.mark')).toHaveText('new');
});

test('a jump reaches a row far down a long table', async ({ studio, review }) => {
  await studio.openFiles(scaled(300));
  await review.baselineFromFiles(scaled(250));
  await review.changes.filter({ hasText: 'Brokers 250–299' }).getByRole('button').first().click();
  await expect(review.row(`${GATEWAY}/250`)).toBeInViewport();
});

test('takes a baseline from a link or another workspace, and keeps it', async ({ studio, review }) => {
  await studio.openFiles(scaled(2));
  const link = await share(studio);
  await studio.page.keyboard.press('Escape');
  await choose(studio, 'Rename workspace…', 'live');
  await studio.openFiles(CLUSTER);
  await choose(studio, 'Duplicate workspace');
  await expectOpen(studio, 'live copy');
  await studio.openFiles(scaled(5));

  await review.open();
  await studio.button('A link').click();
  await studio.dialog.getByRole('textbox').fill(link.slice(0, -40));
  await expect(studio.dialog).toContainText('cut off');
  await expect(studio.button('Set as baseline')).toBeDisabled();
  await studio.dialog.getByRole('textbox').fill(link);
  await studio.button('Set as baseline').click();
  await expect(review.pane).toContainText('Brokers 2–4 appear');

  await studio.button(/^Compared with/).click();
  await studio.page.getByRole('menuitem', { name: 'Another workspace' }).click();
  await studio.dialog.getByRole('button', { name: /^live/ }).click();
  await expect(review.pane).toContainText('Brokers 3 and 4 appear');
  await studio.toasts
    .locator('.toast', { hasText: 'Replaced the baseline' })
    .getByRole('button', { name: 'Undo' })
    .click();
  await expect(review.pane).toContainText('Brokers 2–4 appear');

  await review.baselineFromFiles({ 'broken.zip': 'not a ZIP' });
  await expect(studio.toasts).toContainText('The baseline was not changed.');
  await saved(studio);
  await reload(studio);
  await review.open();
  await expect(review.pane).toContainText('Brokers 2–4 appear');
});

test('notes follow their subjects, and are kept when those go', async ({ studio, review }) => {
  await studio.openFiles(CLUSTER);
  await review.noteOn(review.row(`${GATEWAY}/2`), 'Is 9002 open?');
  await review.noteOnLine('tls: true', 'Keep this on.');
  const [row, line] = [review.notes.filter({ hasText: '9002' }), review.notes.filter({ hasText: 'Keep this' })];
  await expect(line).toContainText('Line 11 of kafka.yaml');
  await studio.expectAccessible();

  await studio.select('gateway');
  await studio.type('edge');
  await studio.replace('spec:', '# orders\nspec:');
  await expect(row).toContainText('Broker 2 of listener edge');
  await expect(line).toContainText('Line 12 of kafka.yaml');
  await expect(review.row('listener:default/orders/edge/2').getByRole('button')).toHaveAccessibleName('1 note, 1 open');
  await expect(studio.editor.locator('.note-line')).toHaveCount(1);

  await studio.select('tls: true');
  await studio.page.keyboard.press('Backspace');
  await expect(line).toContainText('No longer in the files');
  await studio.undo();
  await expect(line).not.toContainText('No longer in the files');
  await studio.openFiles({ 'pool.yaml': scaled(2)['pool.yaml'] });
  await expect(row).toContainText('No longer in the files');

  await row.getByRole('button', { name: 'Delete note' }).click();
  await expect(review.notes).toHaveCount(1);
  await studio.toasts.locator('.toast', { hasText: 'Deleted the note' }).getByRole('button', { name: 'Undo' }).click();
  await expect(row).toContainText('Is 9002 open?');
});

test('a note can be written with the keyboard alone', async ({ studio, review }) => {
  await studio.openFiles(CLUSTER);
  const { keyboard } = studio.page;
  const button = review.row(`${GATEWAY}/0`).getByRole('button');
  await button.press('Enter');
  await expect(studio.dialog.getByRole('textbox', { name: 'Note', exact: true })).toBeFocused();
  await keyboard.type('Why this port?');
  await keyboard.press('ControlOrMeta+Enter');
  await expect(studio.dialog.getByRole('button', { name: 'Resolve' })).toBeVisible();
  await studio.expectAccessible();
  await keyboard.press('Escape');
  await expect(button).toBeFocused();
  await expect(button).toHaveAccessibleName('1 note, 1 open');
});

test('a change and a note stay on their own namesake', async ({ studio, review }) => {
  const text = `${KAFKA}---\n${POOL}`;
  await studio.openFiles({ 'dev.yaml': text, 'prod.yaml': text });
  await review.baselineFromPresent();
  await studio.openFiles({ 'prod.yaml': text.replace('9000', '9100') });
  const clusters = studio.preview.getByRole('option');
  await clusters.filter({ hasText: 'dev.yaml' }).click();
  await expect(clusters.filter({ hasText: 'changed' })).toHaveText([/prod.yaml/]);

  await review.changes.filter({ hasText: 'prod.yaml' }).first().getByRole('button').first().click();
  const [dev, prod] = ['dev', 'prod'].map((name) => review.row(`~${name}.yaml;${GATEWAY}/1`));
  await expect(prod).toContainText('port 9001 → 9101');
  expect(await studio.selection()).toContain('9100');
  await review.noteOn(prod, 'Is 9101 open?');
  await expect(prod.getByRole('button')).toHaveAccessibleName('1 note, 1 open');
  await clusters.filter({ hasText: 'dev.yaml' }).click();
  await expect(dev.getByRole('button')).toHaveAccessibleName('Add a note');
  await expect(dev).not.toContainText('9101');
});

test('a changed file that was not understood gets no green tick', async ({ studio, review }) => {
  await studio.openFiles({ ...CLUSTER, 'sizes.yaml': 'replicas: 3\n' });
  await review.baselineFromPresent();
  await studio.openFiles({ 'sizes.yaml': 'replicas: 5\n' });
  await expect(review.changes).toHaveText([/Not understood.*sizes.yaml changes, and the effect is unknown/]);
  await expect(review.pane.locator('.answer').getByRole('img')).toHaveAccessibleName('Warning');
});

test('a change to a base is told once, and leads to its line and its rendered diff', async ({ studio, review }) => {
  const topic = (partitions: number) => `apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata:
  name: payments
  labels: { strimzi.io/cluster: orders }
spec:
  partitions: ${partitions}
`;
  const environments = ['dev', 'prod'].map((name) => `  - { name: ${name}, namespace: ${name}, kustomize: . }\n`);
  await studio.openFiles({
    ...CLUSTER,
    'topic.yaml': topic(12),
    'kustomization.yaml': 'resources: [kafka.yaml, pool.yaml, topic.yaml]\n',
    '.slipway.yaml': `environments:\n${environments.join('')}`,
  });
  await review.baselineFromPresent();
  await studio.openFiles({ 'topic.yaml': topic(3) });
  await expect(review.changes).toHaveText([
    /Will not be carried out.*In dev and prod: .*12 to 3.*Way round: Make a new topic/,
  ]);
  await studio.button('topic.yaml:7').click();
  expect(await studio.selection()).toContain('partitions: 3');
  await studio.button('Rendered diff').click();
  await expect(studio.dialog.locator('.diff-removed')).toContainText('partitions: 12');
  await expect(studio.dialog.locator('.diff-added')).toContainText('partitions: 3');
  await studio.expectAccessible();
});
