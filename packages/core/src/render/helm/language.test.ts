import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { helm, printing } from '../../testing/charts.ts';

const VALUES = `name: Orders
count: 3
big: 104857600
ids: [2, 1, 2]
config: {b10: x, b2: "true", a: {deep: null}}
host: "{{ .Release.Name }}.example.com"
`;

const run = (body: string) => helm({ 'values.yaml': VALUES, 'templates/a.yaml': printing(body) });

describe('prints as helm does', () => {
  test.each([
    ['{{ .Values.big }} {{ .Values.big | int64 }} {{ .Values.big | toYaml }}', '1.048576e+08 104857600 104857600'],
    ['{{ printf "%d|%5.1f|%q|%03d" .Values.count 2.25 "a" 7 }}', '%!d(float64=3)|  2.2|"a"|007'],
    ['{{ print 1 2 "a" 3 }} {{ .Values.ids }}', '1 2a3 [2 1 2]'],
    ['a {{- /* gone */ -}} b {{- " c" }}', 'ab c'],
    ['{{ range $i, $id := .Values.ids }}{{ if eq $i 1 }}{{ continue }}{{ end }}{{ $id }}{{ end }}', '22'],
    ['{{ range $key, $_ := .Values.config }}{{ $key }},{{ end }}', 'a,b10,b2,'],
    ['{{ with .Values.no }}a{{ else with .Values.name }}{{ . }}{{ end }}', 'Orders'],
    ['{{ $a := 1 }}{{ if true }}{{ $a = 2 }}{{ $a := 3 }}{{ end }}{{ $a }}', '2'],
    ['{{ or 0 "" "x" (fail "not reached") }} {{ (.Values.no).deeper | default "d" }}', 'x d'],
    ['{{ toYaml .Values.config }}', 'a: {}\nb2: "true"\nb10: x'],
    ['{{ tpl .Values.host . }}', 'release-name.example.com'],
    ['{{ $_ := set .Values "name" "b" }}{{ .Values.name }}', 'b'],
    ['{{ merge (dict "a" false) (dict "a" true "b" 1) | toJson }}', '{"a":true,"b":1}'],
    ['{{ .Values.ids | uniq | sortAlpha | join "-" }}', '1-2'],
    ['{{ regexReplaceAll "(a+)b" "aab ab" "<$1>" }}', '<aa> <a>'],
    ['{{ semverCompare ">=1.20-0" "v1.30.1-eks" }} {{ semverCompare ">=1.20" "1.30.1-eks" }}', 'true false'],
    ['{{ addf 0.1 0.2 }} {{ div 7 2 }} {{ int "010" }}', '0.3 3 8'],
    ['{{ "é" | b64enc }} {{ len "é" }} {{ "httpServer" | snakecase }}', 'w6k= 2 http_server'],
    ['{{ toDate "2006-01-02" "2024-02-28" | dateModify "36h" | date "Mon Jan _2 3PM" }}', 'Thu Feb 29 12PM'],
    ['{{ fromYamlArray "" | toJson }} {{ concat (list) | toJson }}', '[] null'],
    ['{{ kebabcase "aB=c" }}', 'a-b-=-c'],
    ['{{ duration "3725" }} {{ durationRound "49h" }}', '1h2m5s 2d'],
    ['{{ lookup "v1" "Secret" "a" "b" }} {{ .Capabilities.APIVersions.Has "apps/v1" }}', 'map[] true'],
  ])('%s', (body, out) => {
    expect(run(body).resources).toEqual([{ kind: 'out', out }]);
  });
});

describe('says why a template has no output', () => {
  test.each([
    ['{{ .Values.no.deeper }}', 'render-failed', '`no` is not set'],
    ['{{ eq .Values.count 3 }}', 'render-failed', 'pass them through `int`'],
    ['{{ until .Values.count }}', 'render-failed', 'Pass it through `int`'],
    ['{{ "a" | qoute }}', 'render-failed', 'The nearest is `quote`'],
    ['{{ required "say it" .Values.config.size }}', 'helm-value-required', '`config.size`'],
    ['{{ fromToml "a = 1" }}', 'render-declined', '`fromToml`'],
    ['{{ dateInZone "15" 0 "Asia/Tokyo" }}', 'render-declined', '`Asia/Tokyo`'],
    ['{{ if eq (randAlpha 3) "abc" }}a{{ end }}', 'render-declined', '`randAlpha`'],
    ['{{ include "out" . }}', 'render-failed', 'includes itself'],
    ['{{ $t := "{{ tpl .t . }}" }}{{ tpl $t (dict "t" $t) }}', 'render-failed', 'includes itself'],
    ['{{ until 1000000000 }}', 'limit-reached', 'steps'],
    ['{{ range 1000000000 }}{{ end }}', 'limit-reached', 'steps'],
    ['{{ repeat 1000000000 "ab" }}', 'limit-reached', 'characters'],
    ['{{ "a" | indent 1000000000 }}', 'limit-reached', 'characters'],
    ['{{ $a := "ab" }}{{ range 99 }}{{ $a = print $a $a }}{{ end }}', 'limit-reached', 'left out'],
    ['{{ $a := list 1 }}{{ range 99 }}{{ $a = list $a $a }}{{ end }}{{ toJson $a }}', 'limit-reached', 'left out'],
    ['{{ $a := dict }}{{ set $a "a" $a | toYaml }}', 'limit-reached', 'levels deep'],
    [`{{ ${'('.repeat(5000)}1${')'.repeat(5000)} }}`, 'render-declined', 'levels of nesting'],
  ])('case %#', (body, code, words) => {
    const { findings, resources } = helm({
      'values.yaml': VALUES,
      'templates/a.yaml': printing(body),
      'templates/b.yaml': 'kind: Other\n',
    });
    expect(findings).toMatchObject([
      { code, message: expect.stringContaining(words), span: { file: 'templates/a.yaml' } },
    ]);
    expect(resources).toEqual([{ kind: 'Other' }]);
  });
});

test('what differs with each run is a placeholder', () => {
  const { resources, codes } = run('{{ randAlphaNum 8 | b64enc }} {{ now | date "2006" }} {{ (genCA "a" 1).Cert }}');
  expect(codes).toEqual([]);
  expect(resources[0].out).toMatch(/^\$\{helm.randAlphaNum\} \$\{helm.now\} \$\{helm.genCA.Cert\}$/);
});

describe('any text ends in output or in a problem inside its file', () => {
  const WORDS = `if else end range with define block template break continue nil true . $ $a := = , | ( ) .Values .Values.ids
    .Values.config .a "out" "%v" " ' \` 1 -1 0x 1e9 1.5 'a' /* */ - index include tpl dict list set toYaml printf and \\ é`;
  const word = fc.constantFrom(...WORDS.split(/\s+/));
  const action = fc.array(word, { maxLength: 5 }).map((words) => `{{ ${words.join(' ')} }}`);
  const soup = fc.array(
    fc.oneof({ arbitrary: action, weight: 6 }, word, fc.constantFrom('{{', '}}', '{{- ', ' -}}', '\n')),
    {
      maxLength: 5,
    },
  );
  const SOUND =
    'a:\n{{- range $i, $v := .Values.ids }}\n  k{{ $i }}: {{ if gt $v 1.0 }}{{ printf "%v" (add $v 1) | quote }}{{ else }}x{{ end }}\n{{- end }}\n';
  const damaged = fc
    .tuple(fc.nat(SOUND.length), fc.nat(6), fc.oneof(word, fc.string({ unit: 'binary', maxLength: 2 })))
    .map(([at, cut, put]) => SOUND.slice(0, at) + put + SOUND.slice(at + cut));

  test.each([
    ['loose tokens', soup.map((parts) => parts.join(''))],
    ['a damaged template', damaged],
  ])('%s', (_, texts) => {
    const check = (text: string) => {
      const { findings, files } = helm({ 'values.yaml': VALUES, 'templates/a.yaml': text });
      for (const { span, code } of findings) {
        expect(code).toMatch(/^(?:render-|limit-|helm-number)/);
        if (span?.file !== 'values.yaml') expect(span?.end).toBeLessThanOrEqual(text.length);
      }
      for (const { segments, text: output } of files) {
        const edges = [...segments.flatMap(({ start, end }) => [start, end]), output.length];
        expect(edges).toEqual(edges.toSorted((a, b) => a - b));
      }
    };
    fc.assert(fc.property(texts, check), { seed: 11, numRuns: 600 });
  });
});
