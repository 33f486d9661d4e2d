import { createHash } from 'node:crypto';
import { strToU8 } from 'fflate';
import { LIMITS } from '../packages/core/src/base/limits.ts';
import { importArchive } from '../packages/core/src/formats/archive.ts';
import { emptyDocument, type WorkspaceDocument } from '../packages/core/src/formats/document.ts';
import { decodeLink, encodeLink, packFragment } from '../packages/core/src/formats/link.ts';
import type { Note } from '../packages/core/src/model/notes.ts';
import { choose, expectOpen, menuItem, notices, reload, share, switchTo, workspaceNames } from './keeping.ts';
import { expect, Review, test } from './reviewing.ts';
import { CLUSTER, KAFKA } from './samples.ts';

const OWN = 'Untitled design';
const SECRET = 'apiVersion: v1\nkind: Secret\nmetadata:\n  name: login\nstringData:\n  password: hunter2\n';
const THEIRS: WorkspaceDocument = { ...emptyDocument('theirs', 'Theirs'), files: { 'kafka.yaml': KAFKA } };
const NOTE: Note = {
  ...{ id: 'a', text: 'Why?', createdAt: 1, replies: [], anchorVersion: 0, resolved: false, resolvedVersion: 0 },
  anchor: { kind: 'subject', subject: 'cluster:default/orders' },
};

const linkTo = (workspace: WorkspaceDocument): string => `./#${encodeLink(workspace)}`;

function workspaceIn(link: string): WorkspaceDocument {
  const decoded = decodeLink(link);
  if (!decoded.ok) throw new Error(decoded.message);
  return decoded.value;
}

/** Text that deflate can do little with. */
const noise = (lines: number): string =>
  Array.from({ length: lines }, (_, at) => `# ${createHash('sha512').update(`${at}`).digest('base64')}\n`).join('');

test('one click copies a link without the values of Secrets, and they can be included for one link', async ({
  studio,
}) => {
  await studio.openFiles({ ...CLUSTER, 'secret.yaml': SECRET });
  const link = await share(studio);
  expect(workspaceIn(link).files).toEqual({ ...CLUSTER, 'secret.yaml': SECRET.replace('hunter2', '""') });
  expect(workspaceIn(link).releases).toEqual({ 'default/orders': workspaceIn(link).settings.defaultRelease });
  await expect(studio.dialog).toContainText(`${link.length} characters`);
  await expect(studio.dialog).toContainText('the full text of 3 files');
  await expect(studio.dialog).toContainText('Secret values were left out1 value of login in secret.yaml');
  await studio.expectAccessible();

  await studio.dialog.getByLabel('Include Secret values').click();
  await expect(studio.dialog).toContainText('Secret values are included');
  expect(workspaceIn(await studio.clipboard()).files['secret.yaml']).toBe(SECRET);
  expect(await share(studio)).toBe(link);
});

test('a long link comes with a warning and a file, and past that there is only the file', async ({ studio }) => {
  await studio.openFiles({ 'long.yaml': noise(60), 'secret.yaml': SECRET });
  const link = await share(studio);
  await expect(studio.dialog).toContainText('Too long for some chat tools');
  const { bytes } = await studio.download(studio.button('Download as a file'));
  expect(importArchive(bytes)).toEqual({ ok: true, value: { kind: 'workspace', workspace: workspaceIn(link) } });

  await studio.openFiles({ 'too-long.txt': noise(25_000) });
  await studio.button('Share').click();
  await expect(studio.dialog).toContainText('Too large for a link');
  expect(importArchive((await studio.download(studio.button('Download as a file'))).bytes).ok).toBe(true);
});

test('where the clipboard refuses, the link is shown; where it must be promised, it is', async ({ studio, page }) => {
  await page.evaluate(() => Reflect.set(navigator.clipboard, 'writeText', () => Promise.reject(new Error('Denied'))));
  await studio.button('Share').click();
  await expect(studio.dialog).toContainText('could not be copied');
  const shown = await studio.dialog.getByRole('textbox', { name: 'Link' }).inputValue();
  await page.evaluate(() => Object.defineProperty(navigator, 'vendor', { value: 'Apple Computer, Inc.' }));
  expect(await share(studio)).toBe(shown);
});

test('where a promised copy is refused, plain text is copied', async ({ studio, page }) => {
  await page.evaluate(() => {
    Object.defineProperty(navigator, 'vendor', { value: 'Apple Computer, Inc.' });
    Reflect.set(navigator.clipboard, 'write', () => Promise.reject(new Error('Denied')));
  });
  expect(workspaceIn(await share(studio)).name).toBe(OWN);
});

test('a review link opens its review, says what was blanked, and a revision takes its place', async ({
  studio,
  review,
  visitor,
}) => {
  await studio.openFiles({ ...CLUSTER, 'secret.yaml': SECRET });
  await review.baselineFromPresent();
  await visitor.open(await share(studio));
  await expect(studio.dialog).toContainText('Detection is not complete');
  await studio.screenshot('share-panel');
  const theirs = new Review(visitor);
  await expect(theirs.pane).toBeVisible();
  await expect(notices(visitor)).toContainText('Its sender blanked 2 secret values, in secret.yaml.');
  const names = await workspaceNames(visitor);

  await studio.page.keyboard.press('Escape');
  await studio.openFiles({
    'pool.yaml': CLUSTER['pool.yaml'].replace('replicas: 3', 'replicas: 5'),
    'secret.yaml': SECRET.replace('hunter2', 'other'),
  });
  await visitor.page.goto(await share(studio));
  await expect(theirs.pane).toContainText('Brokers 3 and 4 appear');
  await expect(notices(visitor)).toContainText('1 blanked value changed since the baseline: secret.yaml:6.');
  await visitor.screenshot('share-revised');
  expect(await workspaceNames(visitor)).toEqual(names);
});

test('a link deletes a note only when asked to, and a backup brings it back', async ({ studio, review, page }) => {
  await studio.openFiles(CLUSTER);
  await review.noteOnLine('kind', 'Keep me.');
  const backup = await studio.download(await menuItem(studio, 'Export workspace as ZIP'));
  const sent = workspaceIn(await share(studio));
  await page.keyboard.press('Escape');
  await page.goto(linkTo({ ...sent, notes: sent.notes.map((note) => ({ ...note, text: '', deleted: true })) }));
  await expect(notices(studio)).toContainText('The link would delete 1 note. You still have Keep me.');
  await expect(review.notes).toContainText(['Keep me.']);
  await studio.button('Delete here too').click();
  await expect(review.notes).toHaveCount(0);

  await studio.openFiles({ [backup.name]: backup.bytes });
  await expectOpen(studio, `${OWN} (from a file)`);
  await expect(review.notes).toContainText(['Keep me.']);
});

test('a link opens beside the visitor’s work, once, however it arrives', async ({ studio, page }) => {
  await studio.openFiles({ 'kafka.yaml': '' });
  await studio.focusEditor();
  await page.keyboard.type('mine');
  await page.goto(linkTo(THEIRS));
  await expectOpen(studio, 'Theirs');
  expect(await studio.text()).toBe(KAFKA);
  expect(page.url()).not.toContain('#');

  await page.goto('about:blank');
  await studio.open(linkTo(THEIRS));
  await expect(studio.toasts).toContainText('You already have all of this link');
  await studio.setText('edited');
  await choose(studio, 'Open a link…', `https://slipway.example/#${encodeLink(THEIRS)}`);
  await expectOpen(studio, 'Theirs (from a link)');
  await switchTo(studio, 'Theirs');
  expect(await studio.text()).toBe('edited');
  await switchTo(studio, OWN);
  expect(await studio.text()).toBe('mine');
  expect(await workspaceNames(studio)).toEqual(['Theirs', 'Theirs (from a link)', OWN]);
});

test('a link that is sent back merges its notes, and leaves the author’s files alone', async ({ studio, page }) => {
  await studio.openFiles({ ...CLUSTER, 'secret.yaml': SECRET });
  const sent = workspaceIn(await share(studio));
  await page.keyboard.press('Escape');
  await page.goto(linkTo({ ...sent, notes: [NOTE] }));
  await expect(studio.toasts).toContainText('Merged 1 new note');

  await studio.chooseFile('pool.yaml');
  await studio.replace('replicas: 3', 'replicas: 5');
  const answered = [{ ...NOTE, replies: [{ id: 'b', text: 'Because.', createdAt: 2 }] }];
  await page.goto(linkTo({ ...sent, notes: answered }));
  await expect(notices(studio)).toContainText('Merged 1 reply');
  expect(await studio.text()).toContain('replicas: 5');
  await studio.button('Open the link’s version').click();
  await expectOpen(studio, `${OWN} (from a link)`);
  await switchTo(studio, OWN);

  await reload(studio);
  await studio.chooseFile('secret.yaml');
  expect(await studio.text()).toBe(SECRET);
  expect(workspaceIn(await share(studio)).notes).toMatchObject(answered);
});

test('a bad link says what is wrong with it, and changes nothing', async ({ studio, page }) => {
  await studio.openFiles({ 'mine.yaml': 'a: 1' });
  const good = linkTo(THEIRS);
  const bad = {
    'is cut off': good.slice(0, -40),
    'is damaged': good.slice(0, 30) + good.slice(30, 60).toLowerCase() + good.slice(60),
    'is too large': `./#${packFragment(strToU8(' '.repeat(LIMITS.linkBytes + 1)))}`,
    'from a newer Slipway': good.replace('#v1', '#v2'),
  };
  for (const [words, link] of Object.entries(bad)) {
    await page.goto(link);
    await expect(notices(studio)).toContainText(words);
  }
  await reload(studio);
  await expect(notices(studio)).toContainText('from a newer Slipway');
  expect(await studio.text()).toBe('a: 1');
  expect(await workspaceNames(studio)).toEqual([OWN]);
});

test('an old link is judged by the release that auto chose then', async ({ studio, page }) => {
  await page.goto(linkTo({ ...THEIRS, settings: { defaultRelease: '1.0' }, releases: { 'default/orders': '1.0' } }));
  await expect(studio.button(/^Strimzi/)).toHaveText('Strimzi 1.0 auto');
  await expect(notices(studio)).toBeHidden();
  await page.goto(linkTo({ ...THEIRS, id: 'other', releases: { 'default/orders': '1.1' } }));
  await expect(notices(studio)).toContainText('as its author saw it');
  await expect(studio.button(/^Strimzi/)).toHaveText('Strimzi 1.1');
});
