import { describe, expect, test } from 'vitest';
import { requestSidecar } from '../actions/pods/request-sidecar.ts';
import { analyze, compare } from '../index.ts';
import { NOTHING_DEPLOYED } from '../model/deployed.ts';
import { itemRef, problemSubject, withItemScope } from '../model/item.ts';
import { mergeNotes } from '../model/notes.ts';
import { plainSubject, rowSubject } from '../model/subject.ts';
import { study } from '../testing/index.ts';
import { anchorOf } from './anchors.ts';
import { Snapshot } from './follow-lines.ts';
import { Follower } from './follower.ts';
import { locate } from './subjects.ts';
import { kafka, listener, pod, pool, TEMPLATES, user, yamlOf } from './testing/designs.ts';

const cluster = (port, name = 'main') =>
  yamlOf([kafka([listener(TEMPLATES, { port })], { name }), pool(3, { cluster: name })]);
const [DEV, PROD] = [cluster(9094), cluster(9095)];
const BOTH = { 'dev.yaml': DEV, 'prod.yaml': PROD };

const plain = (files) => analyze({ files });

/** Each file as an environment of its own, named after it. */
function apart(files) {
  const reports = Object.entries(files).map(([file, text]) => ({
    environment: file.replace('.yaml', ''),
    ...plain({ [file]: text }),
  }));
  return {
    ...reports[0],
    detail: {
      ...reports[0].detail,
      deployed: {
        ...NOTHING_DEPLOYED,
        resources: reports.flatMap(({ environment, detail }) =>
          detail.deployed.resources.map((item) => ({ ...item, environment })),
        ),
      },
    },
    clusters: reports.flatMap(({ environment, clusters }) =>
      clusters.map((item) => ({ ...withItemScope(item, { environment }), environment })),
    ),
    problems: reports.flatMap(({ environment, problems }) => problems.map((item) => ({ ...item, environment }))),
  };
}

const brokerIn = (report, file, nth = 0) =>
  rowSubject(report.clusters.filter((item) => item.file === file)[nth].listeners[0].detail.subject, 1);

/** Gives, after each edit, the files of the rows or line that show the note. A reload forgets all but the note. */
function following(anchor, reportOf, reloads = false) {
  let notes = [
    { id: 'n', text: 'x', createdAt: 0, anchor, anchorVersion: 0, replies: [], resolved: false, resolvedVersion: 0 },
  ];
  let [follower, time] = [new Follower(), 0];
  const edit = (files) => {
    const report = reportOf(files);
    if (reloads) follower = new Follower();
    time += 60_000;
    const followed = follower.follow(notes, files, report, time);
    notes = JSON.parse(JSON.stringify(followed.notes));
    edit.note = notes[0];
    const shown = [...followed.bySubject.keys()].flatMap((subject) => locate(report, subject)?.span.file ?? []);
    return anchor.kind === 'line' && !followed.gone.has('n') ? [notes[0].anchor.file] : shown;
  };
  return edit;
}

describe.each([
  ['plain files', plain],
  ['environments', apart],
])('namesakes in %s', (_, reportOf) => {
  const changes = (before, after) => compare(reportOf(before), reportOf(after)).changes;

  test('a change is marked on its own item, and leads to its file', () => {
    const files = { ...BOTH, 'prod.yaml': cluster(9096) };
    const [{ summary, detail, environment }, ...others] = changes(BOTH, files);
    expect(others).toEqual([]);
    expect(summary).toMatch(/`prod(\.yaml)?`.*9095 to port 9096/);
    expect(environment).toBe(reportOf === apart ? 'prod' : null);
    expect(locate(reportOf(files), detail.subject).span.file).toBe('prod.yaml');
  });

  test('one that takes on the old value of the other is not mistaken for it', () => {
    const summaries = changes(BOTH, { 'dev.yaml': PROD, 'prod.yaml': cluster(9096) }).map(({ summary }) => summary);
    expect(summaries).toEqual([
      expect.stringMatching(/`dev.*9094 to port 9095/),
      expect.stringMatching(/`prod.*9095 to port 9096/),
    ]);
  });

  test('moving is no change, and a removal marks nothing that stays', () => {
    expect(changes(BOTH, { 'moved/z-dev.yaml': DEV, 'moved/a-prod.yaml': PROD })).toEqual([]);
    const [before, after] = [{ 'dev.yaml': cluster(80), 'prod.yaml': cluster(80) }, { 'prod.yaml': cluster(80) }];
    const removals = changes(before, after);
    expect(removals.map(({ summary }) => summary).join()).toContain('Solved error');
    for (const { summary, detail } of removals) {
      expect(summary).toContain('`dev');
      expect(locate(reportOf(after), detail.subject)).toBeUndefined();
    }
  });

  describe.each([false, true])('with a reload after each edit: %s', (reloads) => {
    const anchors = {
      broker: (report, _files, file) => anchorOf(report, brokerIn(report, file)),
      problem: (report, _files, file) =>
        anchorOf(
          report,
          problemSubject(report.problems.find((item) => item.file === file && item.severity === 'error')),
        ),
      line: (_report, files, file) => new Snapshot(files).anchorAt(file, 2),
    };
    const TEXT = cluster(80);
    const files = (...names) => Object.fromEntries(names.map((name) => [`${name}.yaml`, TEXT]));

    describe.each(Object.entries(anchors))('a note on a %s', (_kind, anchorIn) => {
      function noteOn(name, start) {
        const edit = following(anchorIn(reportOf(start), start, `${name}.yaml`), reportOf, reloads);
        expect(edit(start)).toEqual([`${name}.yaml`]);
        return edit;
      }

      test('stays on its item as namesakes come and go', () => {
        const edit = noteOn('prod', files('prod'));
        expect(edit(files('dev', 'prod'))).toEqual(['prod.yaml']);
        expect(edit(files('prod', 'test'))).toEqual(['prod.yaml']);
        expect(edit(files('prod'))).toEqual(['prod.yaml']);
      });

      test('is gone with its item, passes to no namesake, and comes back', () => {
        const edit = noteOn('dev', files('dev', 'prod'));
        expect(edit(files('prod'))).toEqual([]);
        expect(edit(files('production'))).toEqual([]);
        expect(edit(files('prod'))).toEqual([]);
        if (!reloads) expect(edit(files('prod', 'test'))).toEqual([]);
        expect(edit(files('dev', 'prod'))).toEqual(['dev.yaml']);
      });

      test('moves with its file, alone or with the others', () => {
        const edit = noteOn('prod', files('dev', 'prod'));
        expect(edit(files('z/dev', 'a/prod'))).toEqual(['a/prod.yaml']);
        expect(edit(files('z/dev', 'live'))).toEqual(['live.yaml']);
      });
    });
  });

  test('a note follows the rename of its own item only', () => {
    const report = reportOf(BOTH);
    const [dev, prod] = Object.keys(BOTH).map((file) => following(anchorOf(report, brokerIn(report, file)), reportOf));
    for (const edit of [dev, prod]) edit(BOTH);
    const renamed = { ...BOTH, 'dev.yaml': cluster(9094, 'next') };
    expect([dev(renamed), prod(renamed)]).toEqual([['dev.yaml'], ['prod.yaml']]);
    expect(dev.note.anchor.subject).toBe('listener:kafka/next/external/1');
  });

  test('an old note shows on every item that it may mean, and keeps to one that it found alone', () => {
    const old = { kind: 'subject', subject: 'listener:kafka/main/external/1' };
    expect(following(old, reportOf)(BOTH)).toEqual(['dev.yaml', 'prod.yaml']);
    const edit = following(old, reportOf, true);
    edit({ 'prod.yaml': PROD });
    expect(edit(BOTH)).toEqual(['prod.yaml']);
    expect(mergeNotes([edit.note], [{ ...edit.note, anchor: old }])[0].anchor).toEqual(edit.note.anchor);
  });

  test('an old note on a repeated problem finds it', () => {
    const files = { 'dev.yaml': cluster(80), 'prod.yaml': cluster(80) };
    const subject = problemSubject(plain(files).problems.findLast(({ severity }) => severity === 'error'));
    expect(subject).toMatch(/#1$/);
    expect(following({ kind: 'subject', subject }, reportOf)(files)).toEqual(['prod.yaml']);
  });
});

test('a note stays on its item as that enters and leaves an environment', () => {
  const alone = { 'prod.yaml': PROD };
  const reportOf = (files) => (Object.keys(files).length > 1 ? apart : plain)(files);
  const edit = following(anchorOf(plain(alone), brokerIn(plain(alone), 'prod.yaml')), reportOf, true);
  expect([edit(BOTH), edit.note.anchor.environment]).toEqual([['prod.yaml'], 'prod']);
  expect([edit(alone), edit.note.anchor.environment]).toEqual([['prod.yaml'], undefined]);
});

test('a note does not pass to another environment when each is analysed alone', () => {
  const prod = apart({ 'prod.yaml': PROD });
  const edit = following(anchorOf(prod, brokerIn(prod, 'prod.yaml')), apart);
  expect([edit({ 'prod.yaml': PROD }), edit({ 'dev.yaml': PROD })]).toEqual([['prod.yaml'], []]);
});

test('of two namesakes in one file, a note stays with its own when the other is deleted', () => {
  const [first, second] = ['a', 'b'].map((team) => user('alice', { team }));
  const files = (...users) => ({ 'k.yaml': yamlOf([kafka(), pool(), ...users]) });
  const report = plain(files(first, second));
  const edits = report.secrets.map(({ detail }) => following(anchorOf(report, detail.subject), plain));
  for (const edit of edits) expect(edit(files(first, second))).toHaveLength(1);
  expect(edits.map((edit) => edit(files(second)))).toEqual([[], ['k.yaml']]);
  expect(edits.map((edit) => edit(files(second)))).toEqual([[], ['k.yaml']]);
});

test('a query reaches only the namesake that it names', () => {
  const web = yamlOf([pod('web', 'old')]);
  const analysis = study({ 'conf.yaml': 'name: logs\n', 'dev.yaml': web, 'prod.yaml': web });
  const item = itemRef(analysis.report.sidecars[0]);
  const prod = itemRef(analysis.report.pods[1]);
  expect(requestSidecar(analysis, { item, pods: [prod] }).edits.map(({ file }) => file)).toEqual(['prod.yaml']);
  expect(requestSidecar(analysis, { item, pods: [{ ...prod, subject: plainSubject(prod.subject) }] }).ok).toBe(false);
});
