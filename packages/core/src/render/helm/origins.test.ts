import { expect, test } from 'vitest';
import { helm } from '../../testing/charts.ts';
import { originAt } from '../source-map.ts';

function trace(template: string, text: string) {
  const { files, place } = helm(
    {
      'values.yaml': 'host: base\nport: 9000\nmap:\n  key: inner\nlist:\n  - item\n',
      'prod.yaml': 'host: prod\n',
      'templates/_h.tpl': '{{ define "host" }}{{ .host }}{{ end }}',
      'templates/a.yaml': `kind: A\nv: ${template}\n`,
    },
    { values: ['prod.yaml'] },
  );
  const start = files[0].text.lastIndexOf(text);
  expect(start).toBeGreaterThan(0);
  return { origin: originAt(files[0], start, start + text.length), place };
}

test.each([
  ['{{ .Values.host | quote }}', 'prod', 'prod.yaml:1 prod'],
  ['{{ .Values.host | default "x" }}', 'prod', 'prod.yaml:1 prod'],
  ['{{ .Values.no | default .Values.port | int }}', '9000', 'values.yaml:2 9000'],
  ['{{ toYaml .Values.map | nindent 2 }}', 'inner', 'values.yaml:4 inner'],
  ['{{ toYaml .Values.map | nindent 2 }}', 'key', 'values.yaml:4 key'],
  ['{{ toJson .Values.map }}', '"inner"', 'values.yaml:4 inner'],
  ['{{ include "host" .Values | trim | quote }}', 'prod', 'prod.yaml:1 prod'],
  ['{{ range .Values.list }}{{ . }}{{ end }}', 'item', 'values.yaml:6 item'],
  ['{{ range $key, $_ := .Values.map }}{{ $key }}{{ end }}', 'key', 'values.yaml:4 key'],
  ['{{ with .Values.map }}{{ .key }}{{ end }}', 'inner', 'values.yaml:4 inner'],
  ['{{ (toYaml .Values.map | fromYaml).key }}', 'inner', 'values.yaml:4 inner'],
  ['{{ (merge (dict) .Values.map).key }}', 'inner', 'values.yaml:4 inner'],
])('%s keeps %s editable', (template, text, expected) => {
  const { origin, place } = trace(template, text);
  expect([origin?.how, place(origin?.span), Boolean(origin?.field)]).toEqual(['values', expected, true]);
});

test('a value knows what it overrode', () => {
  const { origin, place } = trace('{{ .Values.host }}', 'prod');
  expect(place(origin?.overrode?.span)).toBe('values.yaml:1 base');
});

test('text and fallbacks lead to the template', () => {
  const plain = trace('plain', 'plain');
  expect(plain.place(plain.origin?.span)).toBe('templates/a.yaml:2 plain');
  const fallback = trace('{{ .Values.no | default "other" }}', 'other');
  expect(fallback.place(fallback.origin?.span)).toBe('templates/a.yaml:2 "other"');
});

test('a computed value lists its inputs, and is not editable', () => {
  const { origin, place } = trace('{{ add .Values.port 1 }}', '9001');
  expect([origin?.how, origin?.field]).toEqual(['computed', undefined]);
  expect(origin?.inputs?.map(({ span }) => place(span))).toEqual(['values.yaml:2 9000', 'templates/a.yaml:2 1']);
});
