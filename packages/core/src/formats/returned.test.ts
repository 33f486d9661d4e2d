import { expect, test } from 'vitest';
import type { Note } from '../model/notes.ts';
import { exportArchive, importArchive } from './archive.ts';
import { emptyDocument, readSaved, toSaved, writeDocument } from './document.ts';
import { decodeLink, encodeLink } from './link.ts';
import { acceptNotes, contentDigest, deletedBy, sameContent, showsAllNotes, whatIsNew } from './returned.ts';

const NOTE: Note = {
  ...{ id: 'a', text: 'Why?', createdAt: 1, replies: [], anchorVersion: 0, resolved: false, resolvedVersion: 0 },
  anchor: { kind: 'line', file: 'a.yaml', line: 1, quote: 'password: ABC', within: 'x' },
};
const DELETED = { ...NOTE, text: '', deleted: true };
const REPLY = { id: 'b', text: 'Because.', createdAt: 2 };

test('a received deletion is reported and not made, and the replies that came with it are kept', () => {
  const received = [{ ...DELETED, replies: [REPLY] }];
  expect(acceptNotes([NOTE], received)).toEqual([{ ...NOTE, replies: [REPLY] }]);
  expect(deletedBy([NOTE], received)).toEqual([NOTE]);
  expect(whatIsNew([NOTE], received)).toBe('1 reply');
});

test('an old link does not bring back a note that was deleted here', () => {
  expect(acceptNotes([DELETED], [NOTE])).toEqual([DELETED]);
  expect(deletedBy([DELETED], [DELETED])).toEqual([]);
});

test('a blanked quote does not replace the real one', () => {
  const anchor = { kind: 'line', file: 'a.yaml', line: 1, quote: 'password: REDACTED' } as const;
  expect(acceptNotes([NOTE], [{ ...NOTE, anchor }])).toEqual([NOTE]);
});

test('a backup is not yet here if one of its notes has since been deleted or resolved', () => {
  expect(showsAllNotes([], [NOTE])).toBe(true);
  expect(showsAllNotes([DELETED], [NOTE])).toBe(false);
  expect(showsAllNotes([{ ...NOTE, resolved: true, resolvedVersion: 1 }], [NOTE])).toBe(false);
});

const WORKSPACE = {
  ...emptyDocument('a', 'A'),
  settings: {
    environment: 'prod',
    environments: [
      { name: 'prod', chart: '.', values: ['prod.yaml'], set: { constructor: 3, b: true }, variables: { A: 'b' } },
      { name: 'dev', kustomize: 'dev', strimzi: '0.51' },
      { name: 'plain', paths: ['a.yaml'], laterKey: 1 },
    ],
  },
  blanked: { leftOut: [], variables: ['TOKEN'], changed: [{ name: 'TOKEN' }] },
};

test('environments and the list of what was blanked survive every carrier', () => {
  expect(decodeLink(encodeLink(WORKSPACE))).toEqual({ ok: true, value: WORKSPACE });
  expect(importArchive(exportArchive(WORKSPACE))).toMatchObject({ value: { workspace: WORKSPACE } });
  expect(readSaved(writeDocument(toSaved(WORKSPACE)))).toEqual({ ok: true, value: toSaved(WORKSPACE) });
  const broken = { ...WORKSPACE, settings: { environments: [{ name: 'a', chart: 1 }] } };
  expect(decodeLink(encodeLink(broken))).toMatchObject({ kind: 'damaged' });
});

test('the order of keys is no difference in content, and a value in an environment is', () => {
  const withEnvironment = (environment) => ({ ...WORKSPACE, settings: { environments: [environment] } });
  const one = withEnvironment({ name: 'a', chart: '.' });
  expect(sameContent(one, withEnvironment({ chart: '.', name: 'a' }))).toBe(true);
  expect(contentDigest(one)).not.toBe(contentDigest(withEnvironment({ name: 'a', chart: 'b' })));
});
