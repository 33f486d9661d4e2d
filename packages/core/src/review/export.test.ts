import { marked } from 'marked';
import { expect, test } from 'vitest';
import { study } from '../testing/index.ts';
import { toDocument } from './document.ts';
import { changedFiles } from './files.ts';
import { reviewHtml } from './html.ts';
import { MAX_MARKDOWN, reviewMarkdown } from './markdown.ts';
import { prepareReview } from './sides.ts';
import { design, kafka, listener, pool, TEMPLATES, user } from './testing/designs.ts';
import { estate } from './testing/estate.ts';

const note = (anchor, text, rest = {}) => ({
  id: text,
  text,
  createdAt: 0,
  anchor,
  anchorVersion: 0,
  replies: [],
  resolved: false,
  resolvedVersion: 0,
  ...rest,
});
const on = (subject) => ({ kind: 'subject', subject });
const review = (before, after, options = {}) =>
  prepareReview(study(after), { baseline: { label: 'main', files: before }, label: 'branch', ...options });

test('the Markdown leads with the verdict, then disruptive changes, then notes', () => {
  const notes = [
    note(on('listener:kafka/main/external/9'), 'Gone?', { resolved: true }),
    note(on('listener:kafka/main/external/0'), 'Why?\nTell me.', {
      author: 'reviewer',
      replies: [{ id: 'r', text: 'Firewall.', createdAt: 0 }],
    }),
    note(on('cluster:kafka/main'), '', { deleted: true }),
  ];
  const after = design(
    kafka([listener({ ...TEMPLATES, brokers: [{ broker: 0, advertisedPort: 9100 }] })]),
    pool(),
    user('alice'),
  );
  expect(reviewMarkdown(review(design(kafka(), pool()), after, { notes }))).toMatchInlineSnapshot(`
    "## Review of \`branch\` against \`main\`

    **3 changes in effect, 1 of them disruptive.**

    ### Cuts clients off (1)

    - Broker 0 on listener \`external\` of \`kafka/main\` moves from port 9000 to port 9100. (\`kafka.yaml:17\`)  
      **Way round:** Add a second listener with the new settings, move the clients to it, and then remove this one.

    ### Not judged (1)

    - New warning in \`kafka.yaml\`: The user \`alice\` has \`tls\` credentials and the listeners of \`main\` have no \`authentication\`, so no client can log in as it. (\`kafka.yaml:47\`)

    ### Safe (1)

    - The Secret of user \`kafka/alice\` appears, named \`alice\`. (\`kafka.yaml:38\`)

    ### Notes (1 open, 1 resolved)

    #### Broker 0 of listener \`external\` in \`kafka/main\` (open)

    - reviewer, 1970-01-01:  
      Why?  
      Tell me.
    - Unsigned, 1970-01-01:  
      Firewall.

    #### Broker 9 of listener \`external\` in \`kafka/main\` (resolved, no longer in the files)

    - Unsigned, 1970-01-01:  
      Gone?

    _Strimzi’s resources and sidecars are compared in every field, and other resources as a whole. What leaves the files is taken to be deleted._
    "
  `);
});

test('a group too large for its sentence gets a table of every row', () => {
  const moved = kafka([listener({ ...TEMPLATES, advertisedPortTemplate: '9100 + {nodeId}' })]);
  const input = review(design(kafka(), pool(61)), design(moved, pool(61)));
  const markdown = reviewMarkdown(input);
  expect(markdown).toContain('| Broker 49 of listener `external` in `kafka/main` | `9049` | `9149` |\n  | 11 more |');
  expect(marked.parse(markdown)).toContain('<table>');
  expect(reviewHtml(input)).toContain('<td><code>9060</code></td><td><code>9160</code></td>');
});

test('the Markdown fits a comment, and gives up the least grave changes first', () => {
  const topics = (count, partitions) =>
    Array.from({ length: count }, (_, at) => ({
      ...estate().topic,
      metadata: { ...estate().topic.metadata, name: `topic-${at}` },
      spec: { partitions: at + partitions },
    }));
  const markdown = reviewMarkdown(review(design(...topics(601, 1)), design(...topics(600, 2))));
  expect(markdown.length).toBeLessThanOrEqual(MAX_MARKDOWN);
  expect(markdown).toMatch(
    /Loses data \(1\).*`kafka\/topic-600` is removed.*Safe \(600\).*\d+ more changes do not fit/s,
  );
});

test('no lesser change or link stands where a graver one was cut, and one huge value cuts no other', () => {
  const input = review(design(kafka()), design(kafka()));
  const section = (title, summaries) => ({
    title,
    changes: summaries.map((summary) => ({ summary, remedy: null, source: null, rows: [] })),
  });
  const markdownOf = (grave, address) =>
    reviewMarkdown(
      { ...input, link: { address } },
      { ...toDocument(input), sections: [section('Grave', grave), section('Safe', ['Tiny.'])] },
    );
  const full = markdownOf(Array(40).fill('x'.repeat(2_500)), `https://example.com/#${'y'.repeat(5_000)}`);
  expect(full.length).toBeLessThanOrEqual(MAX_MARKDOWN);
  expect(full).toMatch(/17 more changes do not fit.*### Safe\n\n_1 more change does not fit.*The link to this review/s);
  const huge = markdownOf([`Set to \`${'x'.repeat(100_000)}\`.`, 'Next.'], 'https://example.com/#v1');
  expect(huge).toMatch(/x…`\n- Next\..*- Tiny\..*\[Open this review in Slipway\]/s);
});

test('markup in names, labels, file names and notes stays text', () => {
  const markup = '`</code><img src=x> [a](b) ![c](d) | **e**';
  const files = design(
    kafka([listener(TEMPLATES, { name: markup })], { name: markup }),
    user('alice', { [markup]: markup }),
  );
  const notes = [
    note(on(`listener:${markup}/${markup}/${markup}/${markup}`), `${markup}\n# ${markup}`, { author: markup }),
    note({ kind: 'line', file: markup, line: 1, quote: markup }, markup),
  ];
  const input = review(
    { 'old.yaml': files['kafka.yaml'].slice(0, 9) },
    { [markup]: files['kafka.yaml'] },
    { notes, label: markup },
  );
  for (const html of [marked.parse(reviewMarkdown(input)), reviewHtml(input)]) {
    expect(html).not.toMatch(/<(img|a|h1>`)\b|<strong>e/);
    expect(html).toContain('&lt;img src=x&gt;');
  }
});

test('the values of Secrets are left out unless asked for, and the reader is told', () => {
  const secret = (value) => ({
    'secret.yaml': `apiVersion: v1\nkind: Secret\nmetadata:\n  name: s\nstringData:\n  password: ${value}\n`,
  });
  const hidden = review(secret('first-value'), secret('second-value'));
  for (const text of [reviewHtml(hidden), reviewMarkdown(hidden)]) {
    expect(text).not.toMatch(/(first|second)-value/);
    expect(text).toContain('2 values of Kubernetes Secrets are left out.');
  }
  expect(reviewHtml(review(secret('first-value'), secret('second-value'), { keepSecrets: true }))).toContain(
    'second-value',
  );
});

test('a document that does not parse is named as a doubt', () => {
  expect(reviewMarkdown(review({}, { 'a.yaml': 'a: [' }))).toContain('1 document of the present files cannot be read');
});

test('files are paired by path, then by text, then by name', () => {
  const states = changedFiles(
    { same: '0', edited: '1', 'old/name': '2', moved: '3', constructor: '4' },
    { same: '0', edited: 'x', 'new/name': 'y', renamed: '3', fresh: 'z' },
  ).map(({ path, state }) => `${path}: ${state}`);
  expect(states).toEqual([
    'constructor: removed',
    'edited: changed',
    'fresh: added',
    'new/name: renamed from old/name',
    'renamed: renamed from moved',
  ]);
});

test('the Markdown keeps the indentation of a note, and a fence in it ends nothing', () => {
  const text = 'Try:\nconfiguration:\n  brokers:\n\n    - broker: 0 # <b>\n```\n# no heading';
  const files = design(kafka(), pool());
  const markdown = reviewMarkdown(review(files, files, { notes: [note(on('cluster:kafka/main'), text)] }));
  const { items } = marked.lexer(markdown).find(({ type }) => type === 'list');
  expect(items.map(({ tokens }) => tokens.at(-1))).toMatchObject([{ type: 'code', text }]);
});
