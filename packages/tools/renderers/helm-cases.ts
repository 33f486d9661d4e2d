/** Generators of templates, values and trees of charts. */
import fc from 'fast-check';

const pick = (words: string) => fc.constantFrom(...words.trim().split(/\s+/));

const TEXTS = [
  ...[
    '',
    'a',
    'Orders-EU',
    'httpServer2x',
    'a.b.c',
    ' padded ',
    'a,b,,c',
    '010',
    '12',
    '1.5',
    '1e3',
    'true',
    'no',
    '~',
  ],
  ...['x: y', '- a', '#c', "it's", 'é ü', 'a\nb\n', 'a\tb', '<&>', '1.2.3', 'v1.2.3-rc.1', '2024-02-29', '/a/../b.txt'],
  'word '.repeat(22).trim(),
];
const NUMBERS = [0, 1, 2, 3, -1, 7, 0.5, 2.675, 999_999, 1_000_000, 104_857_600, 1e21, 1e-7];
const key = pick('a b c b2 b10 Z x.y on 1');
const scalar = fc.oneof(fc.constantFrom(...TEXTS), fc.constantFrom(...NUMBERS), fc.boolean());

const data = (depth: number): fc.Arbitrary<unknown> =>
  depth === 0
    ? fc.oneof({ arbitrary: scalar, weight: 6 }, fc.constant(null))
    : fc.oneof(
        data(0),
        fc.array(data(depth - 1), { maxLength: 3 }),
        fc.dictionary(key, data(depth - 1), { maxKeys: 3 }),
      );

export const values = fc.record({
  s: fc.constantFrom(...TEXTS),
  t: fc.constantFrom(...TEXTS),
  f: fc.constantFrom(...NUMBERS),
  l: fc.array(data(1), { minLength: 1, maxLength: 4 }),
  m: fc.dictionary(key, data(2), { minKeys: 1, maxKeys: 4 }),
  o: fc.dictionary(key, data(2), { maxKeys: 4 }),
});

/** What gives each type. A capital stands for an expression: Text, Integer, Bool, List, Map or Any. */
const CALLS = {
  T: `upper T|lower T|title T|untitle T|trim T|quote A|squote A|toString A|trunc I T|substr I I T|abbrev I T|repeat 2 T
    replace T T T|trimAll T T|trimPrefix T T|trimSuffix T T|nospace T|initials T|snakecase T|kebabcase T|camelcase T
    swapcase T|wrap I T|cat A A|indent 2 T|nindent 1 T|join T L|b64enc T|b32enc T|sha256sum T|adler32sum T|toYaml A
    toYaml M|toYamlPretty M|toJson A|toPrettyJson A|toRawJson A|print A A|println A|printf "%v-%s" A A|printf "%d" A
    printf "%q" A|printf "%5.2f" A|printf "%-6v" A|printf "%03d" I|printf "%x" T|kindOf A|typeOf A|base T|dir T|ext T
    clean T|regexFind "[a-z]+" T|regexReplaceAll "(.)[.,]" T "$1;"|html A|js T|urlquery T|seq I|plural T T I|duration T
    durationRound "90m"|date "Jan _2 2006, 3:04PM" (mul I 99999989)|toString (toDate "2006-01-02" T)|tpl "{{ .Values.s }}" $`,
  I: 'int (add I I)|int (sub I A)|int (mul I I)|int (div I 2)|int (mod I 3)|int (max I I)|int (min I A)|len L|len T|len M',
  B: `eq T T|ne I I|lt I I|ge T T|eq A A|not A|empty A|contains T T|hasPrefix T T|hasKey M "a"|has A L|deepEqual A A
    kindIs "map" A|regexMatch "^a" T|all A A|any A A|semverCompare "^1.2.0-0" "1.3.0-rc.1"`,
  L: `list A A|append L A|prepend L A|concat L L|rest L|initial L|reverse L|uniq L|compact L|without L A|splitList T T
    sortAlpha L|sortAlpha (keys M)|toStrings L|until I|untilStep I I I|chunk 2 L|pluck "a" M M|regexSplit "[.,]" T -1
    fromYamlArray (toYaml L)`,
  M: `dict T A|dict "a" A "b" A|merge (deepCopy M) (deepCopy M)|mergeOverwrite (deepCopy M) (deepCopy M)|pick M "a" "b"
    omit M "a"|set (deepCopy M) T A|unset (deepCopy M) "a"|fromYaml (toYaml M)|fromJson (toJson M)`,
  A: `default A A|coalesce A A|ternary A A B|and A A|or A A|first L|last L|index L 0|index M "a"|get M "b"|dig "a" "b" A M
    int64 A|float64 A|atoi T|addf A A|mulf A I|divf A 3|round A 1|ceil A|floor A|slice L 0 1|split "." T|required "needed" A`,
};
type Type = keyof typeof CALLS;

const LEAVES: Record<Type, fc.Arbitrary<string>> = {
  T: fc.oneof(
    pick('$.Values.s $.Values.t $.Release.Name'),
    fc.constantFrom(...TEXTS).map((text) => JSON.stringify(text)),
  ),
  I: pick('0 1 2 3 5 -1 0x10'),
  B: pick('true false'),
  L: pick('$.Values.l (list)'),
  M: pick('$.Values.m $.Values.o (dict)'),
  A: pick('$.Values.f $.Values.m.a $.Values.absent 1.5'),
};

/** Puts an expression in the place of each capital that stands alone. */
const filled = (form: string, depth: number): fc.Arbitrary<string> =>
  fc
    .tuple(
      ...form
        .split(/(?<=[ (])([TIBLMA])(?=[ )]|$)/)
        .map((part, at) => (at % 2 ? expression(part as Type, depth) : fc.constant(part))),
    )
    .map((parts) => parts.join(''));

function expression(wanted: Type, depth: number): fc.Arbitrary<string> {
  return (wanted === 'A' ? pick('A A T I B L M') : fc.constant(wanted)).chain((name) => {
    const type = name as Type;
    if (depth === 0) return LEAVES[type];
    const call = fc.constantFrom(...CALLS[type].split(/\||\n\s*/)).chain((form) => filled(`(${form})`, depth - 1));
    return fc.oneof(LEAVES[type], { arbitrary: call, weight: 5 });
  });
}

const STATEMENTS = [
  '{{ T }}',
  '{{ T }}',
  '{{ A }}',
  '{{ A | toYaml }}',
  'a {{- A -}} \n b {{/* c */}}',
  '{{ if A }}yes{{ else if B }}maybe{{ else }}no{{ end }}',
  '{{ with A }}{{ . }}{{ else with A }}<{{ . }}>{{ end }}',
  '{{ range $i, $v := L }}{{ if B }}{{ continue }}{{ end }}{{ $i }}={{ $v }};{{ else }}none{{ end }}',
  '{{ range $k, $v := M }}{{ $k }}:{{ toJson $v }}{{ if B }}{{ break }}{{ end }}{{ end }}',
  '{{ $x := A }}{{ range I }}{{ $x = print $x . }}{{ end }}{{ $x }}',
];

export const body = fc.constantFrom(...STATEMENTS).chain((form) => filled(form, 2));

const setting = (depth: number): fc.Arbitrary<unknown> =>
  fc.oneof(fc.constantFrom(null, 1, 'x', false, [1]), ...(depth > 0 ? [settings(depth - 1), settings(depth - 1)] : []));
const settings = (depth: number) => fc.dictionary(pick('a b'), setting(depth), { maxKeys: 2 });

const some = (model: Record<string, fc.Arbitrary<unknown>>) => fc.record(model, { requiredKeys: [] });
const chartValues = (children: Record<string, fc.Arbitrary<unknown>> = {}) =>
  some({ a: setting(2), b: settings(1), use: fc.boolean(), global: settings(1), ...children });
const middleValues = chartValues({ leaf: chartValues() });
const topValues = chartValues({ mid: middleValues, twin: middleValues, tags: some({ t: fc.boolean() }) });

const dependency = (name: string, alias?: string) =>
  some({
    condition: fc.constantFrom(`${alias ?? name}.use`, `absent,use`),
    tags: fc.constant(['t']),
    'import-values': fc.constant([{ child: 'b', parent: 'taken' }]),
  }).map((more) => ({ name, version: '1.x', alias, ...more }));

function chart(folder: string, name: string, defaults: unknown, dependencies: unknown[]): Record<string, string> {
  return {
    [`${folder}/Chart.yaml`]: JSON.stringify({ apiVersion: 'v2', name, version: '1.0.0', dependencies }),
    [`${folder}/values.yaml`]: JSON.stringify(defaults),
    [`${folder}/templates/dump.yaml`]: 'kind: {{ .Template.Name }}\nout: {{ toJson .Values | quote }}\n',
  };
}

/** Three levels of charts, two values files and a `--set`. Each chart prints the values that reach it. */
export const release = fc
  .record({
    defaults: fc.tuple(topValues, middleValues, chartValues()),
    needs: fc.tuple(dependency('mid'), dependency('mid', 'twin'), dependency('leaf')),
    given: fc.tuple(topValues, topValues),
    set: fc.dictionary(pick('c b.c mid.c mid.a global.c d[1].e twin.use'), pick('1 010 0.5 null false {a,2} x'), {
      maxKeys: 1,
    }),
  })
  .map(({ defaults: [top, middle, leaf], needs: [first, second, inner], given, set }) => ({
    files: {
      ...chart('c', 'top', top, [first, second]),
      ...chart('c/charts/mid', 'mid', middle, [inner]),
      ...chart('c/charts/mid/charts/leaf', 'leaf', leaf, []),
      'one.yaml': JSON.stringify(given[0]),
      'two.yaml': JSON.stringify(given[1]),
    },
    values: ['one.yaml', 'two.yaml'],
    set,
  }));
