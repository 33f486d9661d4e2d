import { defineRule } from '../../model/rule.ts';

const listener = (configuration: string): string =>
  `name: gateway\nport: 9094\ntype: cluster-ip\ntls: false\nconfiguration:\n  ${configuration}\n`;

const topic = (name: string): string =>
  `apiVersion: kafka.strimzi.io/v1\nkind: KafkaTopic\nmetadata:\n  name: ${name}\n`;

export const syntaxError = defineRule({
  code: 'yaml-syntax',
  fixable: true,
  area: 'yaml',
  severity: 'error',
  title: 'The text is not valid YAML',
  explanation:
    'kubectl refuses the file. Only the first error of each document is listed, since the rest usually follow from it. Other documents are still read.',
  example: { bad: 'pattern: "^app\\.kubernetes"\n', good: "pattern: '^app\\.kubernetes'\n" },
});

export const unquotedTemplate = defineRule({
  code: 'unquoted-template',
  fixable: true,
  area: 'yaml',
  severity: 'error',
  title: 'A template starts with a brace and has no quotes',
  explanation:
    'To YAML, a value that starts with `{` is a map, so kubectl refuses it. The preview shows what it would give with quotes.',
  example: {
    bad: listener('advertisedPortTemplate: {nodeId} + 9000'),
    good: listener('advertisedPortTemplate: "{nodeId} + 9000"'),
  },
});

export const ellipsisLine = defineRule({
  code: 'ellipsis-line',
  fixable: true,
  area: 'yaml',
  severity: 'error',
  title: 'A `...` line stands for omitted fields',
  explanation: 'Documentation uses it to shorten examples, but it is not YAML. The preview skips the line.',
  example: { bad: 'entityOperator:\n  ...\n  userOperator: {}\n', good: 'entityOperator:\n  userOperator: {}\n' },
});

export const duplicateKey = defineRule({
  code: 'duplicate-key',
  fixable: true,
  area: 'yaml',
  severity: 'warning',
  title: 'A key is written twice',
  explanation:
    'kubectl accepts it without a word. The last value replaces the first one whole, and maps are not merged.',
  example: {
    bad: `${topic('orders')}  labels:\n    team: sales\n  labels:\n    tier: gold\n`,
    good: `${topic('orders')}  labels:\n    team: sales\n    tier: gold\n`,
  },
});

export const missingSeparator = defineRule({
  code: 'missing-separator',
  fixable: true,
  area: 'yaml',
  severity: 'warning',
  title: 'Two resources have no `---` between them',
  explanation:
    'kubectl applies only one of them, and says nothing. With nothing between them the second replaces the first; after a `...` line the second is lost.',
  example: { bad: topic('orders') + topic('refunds'), good: `${topic('orders')}---\n${topic('refunds')}` },
});

export const unreadableText = defineRule({
  code: 'unreadable-text',
  area: 'yaml',
  severity: 'error',
  title: 'The file is not plain text with lines',
  explanation:
    'It holds NUL characters, as when UTF-16 is pasted or read as UTF-8, ends its lines with a carriage return alone, or is only the hunks of a diff. Open the file itself, or save it as UTF-8.',
  example: null,
});

export const pasteArtifacts = defineRule({
  code: 'paste-artifacts',
  area: 'yaml',
  severity: 'error',
  title: 'Copying left something in the text',
  explanation:
    'A terminal, a diff, a mail, a chat or a web page added marks that are not part of the YAML. The previews show the text without them. Other fixes in the file are offered once it is clean.',
  fixable: true,
  example: { bad: `cat <<EOF | kubectl apply -f -\n${topic('orders')}EOF\n`, good: topic('orders') },
});

export const curlyQuotes = defineRule({
  code: 'curly-quotes',
  area: 'yaml',
  severity: 'warning',
  title: 'A value is in curly quotes',
  explanation:
    'Word processors and blogs put them in place of straight quotes, and YAML keeps them as part of the value. It is an error in a Strimzi resource.',
  fixable: true,
  example: { bad: `${topic('orders')}  annotations:\n    owner: “sales”\n`, good: topic('orders') },
});

export const resourceList = defineRule({
  code: 'resource-list',
  area: 'yaml',
  severity: 'error',
  title: 'Resources stand in a bare list',
  explanation:
    'kubectl takes several resources only as documents, or as the `items` of a `List`. They are previewed all the same.',
  fixable: true,
  example: {
    bad: '[{ "apiVersion": "v1", "kind": "Namespace", "metadata": { "name": "kafka" } }]\n',
    good: '{ "apiVersion": "v1", "kind": "Namespace", "metadata": { "name": "kafka" } }\n',
  },
});

export const unreadResource = defineRule({
  code: 'unread-resource',
  area: 'yaml',
  severity: 'warning',
  title: 'A resource stands where it is not read',
  explanation:
    'It lies outside the YAML code fences of its file, inside a string, or in a script. It is neither checked nor previewed until it is YAML of its own.',
  example: { bad: { 'notes.md': topic('orders') }, good: { 'notes.md': `\`\`\`yaml\n${topic('orders')}\`\`\`\n` } },
});

export const unrenderedTemplate = defineRule({
  code: 'unrendered-template',
  area: 'yaml',
  severity: 'info',
  title: 'A template, not YAML',
  explanation:
    'Helm or Jinja directives decide what this file becomes, so it is not previewed and its parse errors are not listed. Render it, and open the result.',
  example: { bad: `{{- if .Values.topics }}\n${topic('orders')}{{- end }}\n`, good: topic('orders') },
});

export const patchFile = defineRule({
  code: 'patch-file',
  area: 'yaml',
  severity: 'info',
  title: 'A patch, not a resource',
  explanation:
    'It changes another resource, so it is not judged alone, and the previews show that resource without it. Open the output of `kustomize build` to see the result.',
  example: { bad: '- op: replace\n  path: /metadata/name\n  value: orders\n', good: topic('orders') },
});

export const duplicateResource = defineRule({
  code: 'duplicate-resource',
  area: 'schema',
  severity: 'info',
  title: 'One resource is declared twice',
  explanation:
    'Applied together, the later one replaces the earlier. Each Kafka is previewed with the pools nearest to it: those in its file, else in its folder. It is a warning where both are in one file.',
  example: {
    bad: `${'apiVersion: kafka.strimzi.io/v1\nkind: KafkaUser\nmetadata:\n  name: billing\nspec: {}\n---\n'.repeat(2)}`,
    good: 'apiVersion: kafka.strimzi.io/v1\nkind: KafkaUser\nmetadata:\n  name: billing\nspec: {}\n',
  },
});
