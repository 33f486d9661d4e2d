import { defineRule, type Sample } from '../../model/rule.ts';

const CHART = 'apiVersion: v2\nname: topics\nversion: 1.0.0\n';

const chart = (config: string, files: Readonly<Record<string, string>>): Sample => ({
  'Chart.yaml': CHART,
  'templates/topic.yaml': `apiVersion: kafka.strimzi.io/v1\nkind: KafkaTopic\nmetadata:\n  name: orders\n  labels:\n    strimzi.io/cluster: main\nspec:\n  config:\n    ${config}\n`,
  ...files,
});

const REQUIRED = 'cleanup.policy: {{ required "name a policy" .Values.policy }}';
const POLICY = 'cleanup.policy: {{ .Values.policy }}';
const GUARDED = `${POLICY}{{ if not .Values.policy }}{{ fail "name a policy" }}{{ end }}`;
const POLICIES = 'cleanup.policy: {{ range .Values.policies }}{{ .name }}{{ end }}';
const DEFAULT_POLICIES = 'policies:\n  - name: delete\n    days: 7\n';

export const valueRequired = defineRule({
  code: 'helm-value-required',
  area: 'render',
  severity: 'error',
  title: 'The chart requires a value that is not set',
  explanation:
    'Helm stops at a `required` value that is missing or empty, and Slipway leaves out that template. Set the value in a values file. If your pipeline passes it with `--set`, put it under `set` in the environment, for the preview.',
  example: { bad: chart(REQUIRED, {}), good: chart(REQUIRED, { 'values.yaml': 'policy: delete\n' }) },
});

export const valuesRejected = defineRule({
  code: 'helm-values-rejected',
  area: 'render',
  severity: 'error',
  title: 'The chart rejects these values',
  explanation:
    'A template checks the values and calls `fail`, so Helm renders nothing, and Slipway leaves out that template. Change the values as the chart says. For a chart that is found with no values file this is a warning, since whoever installs it brings their own.',
  example: { bad: chart(GUARDED, {}), good: chart(GUARDED, { 'values.yaml': 'policy: delete\n' }) },
});

export const dependencyAbsent = defineRule({
  code: 'helm-dependency-absent',
  area: 'render',
  severity: 'info',
  title: 'A dependency of the chart is not among the files',
  explanation:
    'Slipway fetches nothing, so it renders the chart without this dependency. Its resources are missing from the previews, and what its helpers would print is unknown. Run `helm dependency build` and open the folder again to include it.',
  example: {
    bad: chart(POLICY, {
      'Chart.yaml': `${CHART}dependencies:\n  - name: cache\n    version: 1.0.0\n    repository: https://charts.example.com\n`,
      'values.yaml': 'policy: delete\n',
    }),
    good: chart(POLICY, { 'values.yaml': 'policy: delete\n' }),
  },
});

export const schemaUnchecked = defineRule({
  code: 'helm-schema-unchecked',
  area: 'render',
  severity: 'info',
  title: "A part of the chart's values schema is not checked",
  explanation:
    'Helm holds the values against `values.schema.json` before it renders. Slipway does too, but for the keywords named, and for references to other files or hosts. Helm may refuse values that pass here.',
  example: {
    bad: chart(POLICY, {
      'values.yaml': 'policy: delete\n',
      'values.schema.json': '{ "$ref": "https://example.com/values.json" }\n',
    }),
    good: chart(POLICY, { 'values.yaml': 'policy: delete\n', 'values.schema.json': '{ "required": ["policy"] }\n' }),
  },
});

export const numberWithExponent = defineRule({
  code: 'helm-number-exponent',
  area: 'render',
  severity: 'warning',
  title: 'Helm prints a big number with an exponent',
  fixable: true,
  explanation:
    'Helm reads every number in a values file as a float, and prints one of a million or more as `1.048576e+08`. Inside a string that stays, and Kafka cannot read it as an integer. Pass the value through `int64` in the template, or put it in quotes in the values file.',
  example: {
    bad: chart('segment.bytes: {{ .Values.segment | quote }}', { 'values.yaml': 'segment: 104857600\n' }),
    good: chart('segment.bytes: {{ .Values.segment | int64 | quote }}', { 'values.yaml': 'segment: 104857600\n' }),
  },
});

export const valueUnread = defineRule({
  code: 'helm-value-unread',
  area: 'render',
  severity: 'warning',
  title: 'No template reads this value',
  fixable: true,
  explanation:
    'Helm takes any key in a values file, so a misspelt or misplaced override does nothing, and the default applies. No branch of any template can reach this key. It is a warning where the chart reads a key like it, and a note otherwise.',
  example: {
    bad: chart(POLICY, { 'values.yaml': 'policy: delete\n', 'values-prod.yaml': 'polcy: compact\n' }),
    good: chart(POLICY, { 'values.yaml': 'policy: delete\n', 'values-prod.yaml': 'policy: compact\n' }),
  },
});

export const listReplaced = defineRule({
  code: 'helm-list-replaced',
  area: 'render',
  severity: 'warning',
  title: 'A list in a values file replaces the default list whole',
  fixable: true,
  explanation:
    'Helm merges maps key by key, but never lists. An item that names a default item and gives only some of its keys loses the others, and default items that are not repeated are gone. Write out all that should stay.',
  example: {
    bad: chart(POLICIES, { 'values.yaml': DEFAULT_POLICIES, 'values-prod.yaml': 'policies:\n  - name: delete\n' }),
    good: chart(POLICIES, {
      'values.yaml': DEFAULT_POLICIES,
      'values-prod.yaml': 'policies:\n  - name: delete\n    days: 30\n',
    }),
  },
});
