import fc from 'fast-check';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { crc32, fromBase64Url, toBase64Url } from '../base/bytes.ts';
import { LIMITS } from '../base/limits.ts';
import { exportArchive, importArchive } from './archive.ts';
import { emptyDocument, type WorkspaceDocument, writeDocument } from './document.ts';
import { decodeLink, encodeLink, packFragment } from './link.ts';

const SEEDED = { seed: 1, numRuns: 100 };
const text = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('', '\uFEFFa: 1\r\n', 'a\0b'));
const path = fc.oneof(
  fc.string({ unit: 'binary' }),
  fc.constantFrom(
    '__proto__',
    'constructor',
    '../up',
    '/a',
    'a',
    'A',
    'a/b',
    'C:\\x',
    'a/',
    'slipway.json',
    '.git/x',
    'a.md',
  ),
);
const files = fc.array(fc.tuple(path, text)).map((entries) => Object.fromEntries(entries));
const workspaces = fc
  .record({
    name: text,
    files,
    settings: fc.record({ variables: files }),
    baseline: fc.option(fc.record({ label: text, files })),
  })
  .map((parts): WorkspaceDocument => ({ ...emptyDocument('id', ''), ...parts }));

const DESIGN = { ...emptyDocument('id', 'Gateway'), files: { 'kafka.yaml': 'kind: Kafka\nspec: {}\n' } };
const LINK = encodeLink(DESIGN) ?? '';
const linkTo = (json: string) => packFragment(strToU8(json)) ?? '';
const zipOf = (texts: Record<string, string>) =>
  zipSync(Object.fromEntries(Object.entries(texts).map(([name, content]) => [name, strToU8(content)])));

test('base64url and the checksum are the standard ones', () => {
  const property = fc.property(fc.uint8Array(), (bytes) => {
    expect(toBase64Url(bytes)).toBe(Buffer.from(bytes).toString('base64url'));
    expect(fromBase64Url(toBase64Url(bytes))).toEqual(bytes);
  });
  fc.assert(property, SEEDED);
  expect(crc32(strToU8('123456789'))).toBe(0xcbf43926);
});

describe('a link', () => {
  test('carries any workspace whole', () => {
    const property = fc.property(workspaces, (workspace) => {
      expect(decodeLink(`https://example.com/a/#${encodeLink(workspace)}`)).toEqual({ ok: true, value: workspace });
    });
    fc.assert(property, SEEDED);
  });

  test('survives the line breaks and punctuation of mail', () => {
    const mailed = `${LINK.slice(0, 40)}\r\n ${LINK.slice(40, 80)}%0A%20${LINK.slice(80)}).`;
    expect(decodeLink(mailed)).toEqual({ ok: true, value: DESIGN });
  });

  test('is known to be cut off, wherever that happens', () => {
    for (let end = 0; end < LINK.length; end++)
      expect(decodeLink(LINK.slice(0, end))).toMatchObject({ kind: 'cut-off' });
  });

  test('is known to be damaged, whichever character changes or goes', () => {
    for (let at = 3; at < LINK.length - 9; at++) {
      for (const put of [LINK[at] === '7' ? '8' : '7', '']) {
        expect(decodeLink(LINK.slice(0, at) + put + LINK.slice(at + 1))).toMatchObject({ kind: 'damaged' });
      }
    }
  });

  test.each([
    ['newer', 'format 2', 'v2.anything at all'],
    ['newer', 'format 3', linkTo(writeDocument({ version: 3 }))],
    ['damaged', 'not JSON', linkTo('{')],
    ['damaged', 'no Slipway workspace', linkTo('[]')],
    ['damaged', '`files`', linkTo(writeDocument({ ...DESIGN, files: { a: 1 } }))],
    ['damaged', '`settings.strimzi`', linkTo(writeDocument({ ...DESIGN, settings: { strimzi: {} } }))],
    ['damaged', '`notes.0.id`', linkTo(writeDocument({ ...DESIGN, notes: [{}] }))],
  ])('that is %s says "%s"', (kind, words, link) => {
    expect(decodeLink(link)).toEqual({ ok: false, kind, message: expect.stringContaining(words) });
  });

  test('past the limits is neither written nor unpacked', () => {
    const huge = { ...DESIGN, files: { a: ' '.repeat(LIMITS.linkBytes) } };
    expect(encodeLink(huge)).toBeNull();
    expect(decodeLink(linkTo(writeDocument(huge)))).toMatchObject({ kind: 'oversized' });
    expect(decodeLink(`v1.3000000.${'A'.repeat(3_000_000)}`)).toMatchObject({ kind: 'oversized' });
  });
});

describe('a ZIP', () => {
  test('carries any workspace whole, under names that cannot leave their folder', () => {
    const property = fc.property(workspaces, (workspace) => {
      const zip = exportArchive(workspace);
      expect(importArchive(zip)).toEqual({ ok: true, value: { kind: 'workspace', workspace } });
      for (const name of Object.keys(unzipSync(zip))) expect(name).not.toMatch(/(^|\/)\.{0,2}(\/|$)|[\\:]/);
    });
    fc.assert(property, SEEDED);
  });

  test('that was unpacked, edited and packed again opens with the edits', () => {
    const unpacked = {
      ...unzipSync(exportArchive(DESIGN)),
      'files/kafka.yaml': strToU8('a'),
      'files/b.yaml': strToU8('b'),
    };
    expect(importArchive(zipSync({ gateway: unpacked }))).toMatchObject({
      value: { workspace: { name: 'Gateway', files: { 'kafka.yaml': 'a', 'b.yaml': 'b' } } },
    });
  });

  test('of a folder gives its text files, and counts the rest', () => {
    const zip = zipSync({
      'repo/': new Uint8Array(),
      'repo/a.yaml': strToU8('a: 1'),
      'repo\\deep\\b.yaml': Buffer.from('\uFEFFb: 2', 'utf16le'),
      'repo/__proto__': strToU8('c: 3'),
      'repo/link.yaml': [strToU8('a.yaml'), { os: 3, attrs: 0o120777 << 16 }],
      'repo/.git/config': strToU8('x'),
      'repo/data': new Uint8Array([0, 0, 1]),
      'repo/../../up.yaml': strToU8('x'),
      '/root.yaml': strToU8('x'),
      '__MACOSX/repo/._a.yaml': strToU8('x'),
    });
    expect(importArchive(zip)).toEqual({
      ok: true,
      value: {
        kind: 'files',
        files: { 'a.yaml': 'a: 1', 'deep/b.yaml': '\uFEFFb: 2', ['__proto__']: 'c: 3' },
        skipped: { 'symbolic link': 1, '.git': 1, binary: 1, 'unsafe path': 2, 'system file': 1 },
      },
    });
  });

  test.each([
    ['damaged', 'not a ZIP', strToU8('kind: Kafka')],
    ['cut-off', 'cut off', exportArchive(DESIGN).slice(0, -30)],
    ['empty', 'no text files', zipOf({ 'a.png': '' })],
    ['newer', 'format 2', zipOf({ 'slipway.json': writeDocument({ version: 2 }) })],
    ['damaged', '`files/a`', zipOf({ 'slipway.json': writeDocument({ ...DESIGN, files: { a: 'files/a' } }) })],
  ])('that is %s says "%s"', (kind, words, zip) => {
    expect(importArchive(zip)).toEqual({ ok: false, kind, message: expect.stringContaining(words) });
  });

  test('never opens with other text after a byte has changed', () => {
    const zip = exportArchive(DESIGN);
    for (let at = 0; at < zip.length; at++) {
      const result = importArchive(zip.with(at, zip[at] ^ 4));
      if (result.ok && result.value.kind === 'workspace') expect(result.value.workspace).toEqual(DESIGN);
      else if (result.ok) expect(Object.values(result.value.files)).toContain(DESIGN.files['kafka.yaml']);
      else expect(result.message).toMatch(/^This file /);
    }
  });

  test('that lies about its size still stops at the limit', () => {
    const zip = zipSync({ 'a.yaml': new Uint8Array(LIMITS.archiveBytes + 1).fill(32) }, { level: 1 });
    const view = new DataView(zip.buffer, zip.byteOffset);
    view.setUint32(view.getUint32(zip.length - 6, true) + 24, 10, true);
    expect(importArchive(zip)).toMatchObject({ kind: 'oversized' });
  });
});
