import { expect, test } from 'vitest';
import { analyze } from '../index.ts';
import { Follower } from './follower.ts';

const named = (name) => `listeners:\n  - name: ${name}\n    port: 9094\n    type: cluster-ip\n    tls: true\n`;
const subjectFor = (name) => `listener:default/my-cluster/${name}/1`;

function following() {
  const follower = new Follower();
  const anchor = { kind: 'subject', subject: subjectFor('old') };
  let notes = [
    { id: 'n', text: 'x', createdAt: 0, anchor, anchorVersion: 0, replies: [], resolved: false, resolvedVersion: 0 },
  ];
  return (text, time) => {
    const files = { 'a.yaml': text };
    const followed = follower.follow(notes, files, analyze({ files }), time);
    notes = followed.notes;
    return [notes[0].anchor.subject, notes[0].anchorVersion, followed.gone.has('n')];
  };
}

test('a note waits out the moment in which its subject is missing, and follows the rename', () => {
  const edit = following();
  expect(edit(named('old'), 0)).toEqual([subjectFor('old'), 0, false]);
  expect(edit('', 60_000)).toEqual([subjectFor('old'), 0, true]);
  expect(edit(named('new'), 61_000)).toEqual([subjectFor('new'), 1, false]);
});

test('a note stays with a subject that is long gone, and is back when that is', () => {
  const edit = following();
  edit(named('old'), 0);
  edit('', 1000);
  expect(edit(named('new'), 60_000)).toEqual([subjectFor('old'), 0, true]);
  expect(edit(named('old'), 61_000)).toEqual([subjectFor('old'), 0, false]);
});
