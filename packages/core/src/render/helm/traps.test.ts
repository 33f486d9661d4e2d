import { describe, expect, test } from 'vitest';
import { chartYaml, helm, printing } from '../../testing/charts.ts';

const withProd = (files: Record<string, string>, prod: string) =>
  helm({ ...files, 'prod.yaml': prod }, { values: ['prod.yaml'] });

describe('a big number', () => {
  const run = (line: string) => helm({ 'values.yaml': 'size: 104857600\n', 'templates/a.yaml': `kind: A\n${line}\n` });

  test.each(['a: {{ .Values.size | quote }}', 'a: "{{ .Values.size }}"', 'a: |\n  size={{ .Values.size }}'])(
    'is reported in %s',
    (line) => {
      const { findings, place } = run(line);
      expect(findings.map(({ code, span, fixes }) => [code, place(span), fixes.length])).toEqual([
        ['helm-number-exponent', 'values.yaml:1 104857600', 2],
      ]);
    },
  );

  test.each([
    'a: {{ .Values.size }}',
    'a: [{{ .Values.size }}]',
    'a: {{ .Values.size | int64 | quote }}',
    'a: {{ toYaml .Values | quote }}',
    '# {{ .Values.size }}',
  ])('is harmless in %s', (line) => expect(run(line).codes).toEqual([]));
});

describe('a key that no template reads', () => {
  const unread = (body: string, prod: string, more = {}) =>
    withProd({ 'values.yaml': 'kafka: {size: 1}\n', 'templates/a.yaml': printing(body), ...more }, prod).findings.map(
      ({ severity, about }) => `${severity} ${about}`,
    );

  test('is a warning near a known key, and a note elsewhere', () => {
    expect(unread('{{ .Values.kafka.replicas }}', 'kafka: {replcas: 1}\nreplicas: 1')).toEqual([
      'warning kafka.replcas',
      'info replicas',
    ]);
  });

  test('is found through `with`, variables, `dict` and `include`', () => {
    const body = '{{ $v := .Values }}{{ with $v.kafka }}{{ include "h" (dict "k" .) }}{{ end }}';
    const helper = { 'templates/_h.tpl': '{{ define "h" }}{{ index .k "extra" }}{{ end }}' };
    expect(unread(body, 'kafka: {extra: 1, wrong: 1}', helper)).toEqual(['info kafka.wrong']);
  });

  test("is found among a subchart's values, and not among globals that it reads", () => {
    const sub = {
      'charts/sub/Chart.yaml': chartYaml('sub'),
      'charts/sub/templates/a.yaml': 'a: {{ .Values.global.zone }}{{ .Values.port }}',
    };
    expect(unread('', 'sub: {port: 1, wrong: 1}\nglobal: {zone: a}', sub)).toEqual(['info sub.wrong']);
  });

  test.each([
    '{{ if false }}{{ .Values.kafka.extra }}{{ end }}',
    '{{ toYaml .Values.kafka }}',
    '{{ range .Values.kafka }}{{ end }}',
    '{{ if .Values.kafka }}a{{ end }}',
    '{{ index .Values.kafka (print "ex" "tra") }}',
    '{{ (.Values.other | default .Values.kafka).extra }}',
    '{{ $a := dict }}{{ $a = .Values.kafka }}{{ $a.extra }}',
    '{{ tpl "{{ .Values.kafka.extra }}" . }}',
    '{{ tpl (.Files.Get "a.txt") . }}',
    '{{ (list . | first).Values.kafka.extra }}',
  ])('is not claimed with %s', (body) => {
    expect(unread(body, 'kafka: {extra: 1}', { 'a.txt': '{{ toYaml .Values.kafka }}' })).toEqual([]);
  });

  test('is not claimed for a key that holds an anchor', () => {
    expect(unread('{{ .Values.kafka.size }}', 'shared: &size 3\nkafka: {size: *size}')).toEqual([]);
  });
});

describe('a list over a default list', () => {
  const values = 'listeners:\n  - {name: a, port: 1, tls: true}\n  - {name: b, port: 2, tls: true, type: route}\n';
  const run = (list: string) =>
    withProd({ 'values.yaml': values, 'templates/a.yaml': DUMP }, `listeners: ${list}`).findings;
  const DUMP = 'a: {{ toJson .Values }}';

  test('is reported where an item is written as a patch', () => {
    const message = expect.stringContaining('`tls` and `type` of `b`; the item `a`');
    expect(run('[{name: b, port: 3}]')).toMatchObject([{ code: 'helm-list-replaced', message }]);
  });

  test.each(['[]', '[x]', '[{name: c}]', '[{name: b, port: 3, tls: false}]'])('is meant in %s', (list) => {
    expect(run(list)).toEqual([]);
  });
});
