import { type Area, groupBy, markdownBlock, type RuleEntry, type Sample, type Settings } from '@slipway/core/view';
import { structuredPatch } from 'diff';

const AREAS: Record<Area, string> = {
  yaml: 'YAML',
  schema: 'Fields',
  listener: 'Listeners',
  nodes: 'Nodes',
  kraft: 'KRaft',
  cluster: 'Kafka and node pools',
  labels: 'Secret labels',
  client: 'Connect and other clients',
  install: 'Operator install',
  access: 'Users and access',
  sidecar: 'Sidecars',
  pod: 'Pods',
  topic: 'Topics',
  config: 'Kafka configuration',
  render: 'Overlays and charts',
  settings: 'Settings',
  limit: 'Limits',
  internal: 'Internal faults',
};

const INTRODUCTION = `# Problem codes

<!-- Made from the rule catalog by \`npm run docs\`. Edit the rule, not this page. -->

Every problem has a stable code. Each entry gives its usual severity, which can differ with the Strimzi release.
In an example, the \`-\` lines raise the problem and the \`+\` lines mend it. The studio shows each example whole.

| Severity | Meaning |
| --- | --- |
| error | The API server, the operator, the injector or the broker refuses it. |
| warning | It is accepted, but will not do what its author meant. |
| info | It is worth knowing. |

To suppress a code at one place, put \`# slipway-ignore CODE\` at the end of the line, or alone on the line above.
Separate several codes with commas. Limits and internal faults cannot be suppressed.`;

const filesOf = (sample: Sample): [string, string][] =>
  typeof sample === 'string' ? [['', sample]] : Object.entries(sample);

function under(settings: Settings = {}): string {
  const given = Object.entries(settings).map(([name, value]) => `\`${name}: ${JSON.stringify(value)}\``);
  return given.length > 0 ? `, with ${given.join(' and ')}` : '';
}

/** The lines that differ, with enough of the others to place them. */
function difference(bad: Sample, good: Sample): string {
  const [before, after] = [new Map(filesOf(bad)), new Map(filesOf(good))];
  const parts = [...new Set([...before.keys(), ...after.keys()])].flatMap((name) => {
    const texts = [before, after].map((files) => `${files.get(name)?.trimEnd() ?? ''}\n`.replace(/^\n$/, ''));
    const { hunks } = structuredPatch(name, name, texts[0] ?? '', texts[1] ?? '', '', '', { context: 3 });
    const lines = hunks.map((hunk) => hunk.lines.join('\n')).join('\n …\n');
    return lines === '' ? [] : name ? `# ${name}\n${lines}` : lines;
  });
  return parts.join('\n');
}

function exampleOf({ bad, good, settings }: NonNullable<RuleEntry['example']>): string[] {
  return [
    ...(settings ? [`For example${under(settings)}:`] : []),
    markdownBlock(difference(bad, good).replace(/[ \t]+$/gm, ''), 'diff'),
  ];
}

const entryOf = ({ code, severity, title, explanation, example }: RuleEntry): string[] => [
  `### ${code}`,
  `**${title}** (${severity}). ${explanation}`,
  ...(example ? exampleOf(example) : []),
];

/** The text of `docs/problems.md`. */
export function problemsPage(rules: readonly RuleEntry[]): string {
  const byArea = groupBy(rules, (rule) => rule.area);
  const areas = Object.entries(AREAS).flatMap(([area, title]) => {
    const own = byArea.get(area as Area);
    return own ? [{ title, own }] : [];
  });
  const index = areas.map(({ title }) => `[${title}](#${title.toLowerCase().replaceAll(' ', '-')})`);
  const blocks = [
    INTRODUCTION,
    index.join(' · '),
    ...areas.flatMap(({ title, own }) => [`## ${title}`, ...own.flatMap(entryOf)]),
  ];
  return `${blocks.join('\n\n')}\n`;
}
