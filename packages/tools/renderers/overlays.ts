/** Seeded kustomizations in several layers. Most of them build, and some hold a slip that kustomize refuses. */
import { stringify } from 'yaml';
import {
  type Data,
  Dice,
  type Fields,
  IMAGES,
  type Manifest,
  manifestOf,
  NAMES,
  NAMESPACES,
  pairsOf,
  scalarOf,
  TEXTS,
} from './overlay-resources.ts';

const isMap = (data: Data | undefined): data is Fields =>
  typeof data === 'object' && data !== null && !Array.isArray(data);

/** Each value below `data`, with its path. */
function placesIn(data: Data | undefined, path: string[] = []): { path: string[]; value: Data }[] {
  if (typeof data !== 'object' || data === null) return [];
  return Object.entries(data).flatMap(([key, value]) =>
    value === undefined ? [] : [{ path: [...path, key], value }, ...placesIn(value, [...path, key])],
  );
}

const IDENTITY = /^(?:apiVersion|kind|metadata(?:,name|,namespace)?)$/;
const MERGE_KEY = /^(?:name|port|containerPort|protocol)$/;

const CHART = {
  'Chart.yaml': 'apiVersion: v2\nname: topics\nversion: 1.0.0\n',
  'values.yaml': 'partitions: 1\nconfig:\n  cleanup.policy: delete\n  retention.ms: 1000\nnames: [orders]\n',
  'templates/topics.yaml': `{{- range .Values.names }}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata:
  name: {{ $.Release.Name }}-{{ . }}
  labels:
    home: {{ $.Release.Namespace }}
spec:
  partitions: {{ $.Values.partitions }}
  config: {{- toYaml $.Values.config | nindent 4 }}
{{- end }}
`,
  'templates/test.yaml':
    'apiVersion: v1\nkind: Pod\nmetadata:\n  name: probe\n  annotations:\n    helm.sh/hook: {{ .Values.hook | default "test" }}\n',
  'crds/things.yaml':
    'apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata:\n  name: things\n',
};

class Author {
  readonly files: Record<string, string> = {};
  private readonly dice: Dice;
  private readonly manifests: Manifest[] = [];
  private readonly generated = new Set<string>();
  private hasChart = false;

  constructor(seed: number) {
    this.dice = new Dice(seed);
  }

  private text(data: Data): string {
    const { dice } = this;
    const text = stringify(data, {
      aliasDuplicateObjects: false,
      defaultKeyType: 'PLAIN',
      defaultStringType: dice.chance(10) ? 'QUOTE_DOUBLE' : 'PLAIN',
    });
    return dice.chance(15) ? text.slice(0, -1) : text;
  }

  /** Returns the name by which the folder's kustomization lists the file. */
  private write(folder: string, text: string, extension = 'yaml'): string {
    const name = `file-${Object.keys(this.files).length}.${extension}`;
    this.files[`${folder}/${name}`] = text;
    return name;
  }

  private resourceFile(folder: string): string {
    const items = this.dice
      .times(3, () => manifestOf(this.dice))
      .filter((one) => {
        const isTwin = this.manifests.some(
          ({ kind, metadata }) => kind === one.kind && metadata.name === one.metadata.name,
        );
        return (!isTwin || this.dice.chance(10)) && this.manifests.push(one);
      });
    const asList = this.dice.chance(10);
    return this.write(
      folder,
      asList
        ? this.text({ apiVersion: 'v1', kind: 'List', items })
        : items.map((one) => this.text(one)).join('\n---\n'),
    );
  }

  private selector({ kind, metadata }: Manifest): Fields {
    const { dice } = this;
    return {
      kind: dice.chance(90) ? kind : `${kind}|Service`,
      name: dice.maybe(80, () => (dice.chance(85) ? metadata.name : dice.pick(['.*', '.*a.*', 'app|main']))),
      namespace: dice.maybe(8, () => dice.pick(NAMESPACES)),
      labelSelector: dice.maybe(12, () =>
        dice.pick(['team', '!tier', 'team=a', 'tier!=b', 'team in (a,1),tier notin (b)']),
      ),
      annotationSelector: dice.maybe(4, () => dice.pick(['team', '!team'])),
    };
  }

  /** Leaves out parts of a resource's body, and puts nulls and directives in. */
  private thinned(data: Data): Data {
    const { dice } = this;
    if (Array.isArray(data)) {
      const items = dice.some(data, 75).map((item) => this.thinned(item));
      return dice.chance(25) ? items.reverse() : items;
    }
    if (!isMap(data)) return data;
    const entries = Object.entries(data).flatMap(([key, value]): [string, Data][] => {
      if (value === undefined) return [];
      if (MERGE_KEY.test(key)) return [[key, value]];
      return dice.chance(80) ? [[key, dice.chance(5) ? null : this.thinned(value)]] : [];
    });
    return { ...Object.fromEntries(entries), $patch: dice.maybe(5, () => dice.pick(['replace', 'delete', 'merge'])) };
  }

  private mergePatch({ apiVersion, kind, metadata: { name, namespace } }: Manifest): string {
    const { metadata, ...body } = manifestOf(this.dice, kind);
    const patch = this.thinned(body) as Fields;
    return this.text({ ...patch, apiVersion, kind, metadata: { ...metadata, name, namespace } });
  }

  private jsonPatch(manifest: Manifest): string {
    const { dice } = this;
    const places = placesIn(manifest).filter(({ path }) => !IDENTITY.test(path.join()));
    const pointer = (path: string[]): string => path.map((step) => `/${step.replaceAll('/', '~1')}`).join('');
    const operations = dice.times(2, (): Fields => {
      if (places.length === 0 || dice.chance(8)) return { op: 'replace', path: '/metadata/name', value: 'renamed' };
      const { path, value } = dice.pick(places);
      if (dice.chance(15)) return { op: dice.pick(['remove', 'test']), path: pointer(path), value };
      if (dice.chance(15)) return { op: dice.pick(['copy', 'move']), from: pointer(path), path: '/extra' };
      if (Array.isArray(value))
        return { op: 'add', path: pointer([...path, dice.pick(['-', '0'])]), value: { name: 'more' } };
      if (isMap(value)) return { op: 'add', path: pointer([...path, 'more']), value: scalarOf(dice) };
      return {
        op: dice.pick(['add', 'replace']),
        path: pointer(path),
        value: dice.chance(50) ? dice.pick(NAMES) : scalarOf(dice),
      };
    });
    return dice.chance(20) ? JSON.stringify(operations) : this.text(operations);
  }

  private patch(folder: string, asJson: boolean, named = false): Fields {
    const { dice } = this;
    const manifest = dice.pick(this.manifests);
    const text = asJson ? this.jsonPatch(manifest) : this.mergePatch(manifest);
    const selector = { ...this.selector(manifest), ...(named && { name: manifest.metadata.name }) };
    return {
      ...(dice.chance(50) ? { patch: text } : { path: this.write(folder, text) }),
      target: asJson || dice.chance(50) ? selector : undefined,
      options: dice.maybe(5, () => ({ allowNameChange: true })),
    };
  }

  private generator(folder: string, kind: string): Fields {
    const { dice } = this;
    const name = dice.pick(NAMES);
    const exists =
      this.generated.has(kind + name) || this.manifests.some((one) => one.kind === kind && one.metadata.name === name);
    this.generated.add(kind + name);
    return {
      name,
      behavior: exists ? dice.pick(['merge', 'replace']) : undefined,
      literals: dice.some(['team', 'b']).map((key) => `${key}=${dice.pick([...TEXTS, '"quoted"', 'a=b'])}`),
      envs: dice.maybe(30, () => [this.write(folder, '# note\nHOST=a b \n\n  PORT="80"\r\nEMPTY=\n', 'env')]),
      files: dice.maybe(30, () => [
        dice.pick(['', 'key=']) + this.write(folder, dice.pick(TEXTS).repeat(1 + dice.below(30)), 'txt'),
      ]),
      options: dice.maybe(25, () => ({
        disableNameSuffixHash: dice.chance(50),
        immutable: dice.chance(30),
        labels: pairsOf(dice),
      })),
    };
  }

  private replacement(): Fields {
    const { dice } = this;
    const [from, to] = [dice.pick(this.manifests), dice.pick(this.manifests)];
    const pathIn = (manifest: Manifest): string => {
      const places = placesIn(manifest).filter(
        ({ path, value }) => typeof value !== 'object' && !IDENTITY.test(path.join()),
      );
      const { path } = dice.pick([...places, { path: ['metadata', 'name'] }]);
      return path.map((step) => (step.includes('.') ? `[${step}]` : step)).join('.');
    };
    const creates = dice.chance(40);
    const made = dice.pick(['metadata.annotations.copy', 'spec.more.[name=a].value', 'spec.more.0']);
    return {
      source: { kind: from.kind, name: from.metadata.name, fieldPath: dice.maybe(50, () => pathIn(from)) },
      targets: [
        {
          select: { kind: to.kind, name: to.metadata.name },
          reject: dice.maybe(15, () => [this.selector(to)]),
          fieldPaths: [creates ? made : pathIn(to).replace('.0.', dice.pick(['.0.', '.*.']))],
          options: {
            create: creates,
            ...dice.maybe(25, () => ({ delimiter: dice.pick([':', '-']), index: dice.below(4) - 1 })),
          },
        },
      ],
    };
  }

  private chart(folder: string): Fields {
    const { dice } = this;
    this.hasChart = true;
    for (const [path, text] of Object.entries(CHART)) this.files[`${folder}/charts/topics/${path}`] = text;
    const values = (): Fields => ({
      partitions: dice.maybe(50, () => 2 + dice.below(9)),
      names: dice.maybe(40, () => dice.some(NAMES)),
      hook: dice.maybe(20, () => dice.pick(['pre-install', 'test,post-install'])),
      config: dice.maybe(60, () => ({
        [dice.pick(['retention.ms', 'segment.ms'])]: dice.chance(15) ? null : scalarOf(dice),
      })),
    });
    const file = (): string => this.write(folder, stringify(values()));
    return {
      name: 'topics',
      releaseName: dice.maybe(70, () => 'shop'),
      namespace: dice.maybe(30, () => dice.pick(NAMESPACES)),
      valuesFile: dice.maybe(50, file),
      additionalValuesFiles: dice.maybe(30, () => [file()]),
      valuesInline: dice.maybe(60, values),
      valuesMerge: dice.maybe(50, () => dice.pick(['merge', 'override', 'replace'])),
      includeCRDs: dice.chance(30),
      skipHooks: dice.chance(30),
      skipTests: dice.chance(30),
    };
  }

  layer(folder: string, bases: string[], kind = 'Kustomization'): void {
    const { dice } = this;
    const resources = [...bases];
    while (this.manifests.length < 4 || dice.chance(30)) resources.push(this.resourceFile(folder));
    const list = (percent: number, make: () => Data): Data | undefined =>
      dice.maybe(percent, () => dice.times(2, make));
    const generators = {
      configMapGenerator: dice.maybe(30, () => [this.generator(folder, 'ConfigMap')]),
      secretGenerator: dice.maybe(20, () => [this.generator(folder, 'Secret')]),
      generatorOptions: dice.maybe(10, () => ({ disableNameSuffixHash: dice.chance(50), annotations: pairsOf(dice) })),
      helmCharts: dice.maybe(this.hasChart ? 0 : 6, () => [this.chart(folder)]),
    };
    const hasComponent = kind === 'Kustomization' && dice.chance(15);
    if (hasComponent) this.layer(`${folder}-part`, [], 'Component');
    const scalable = this.manifests.filter((one) => /^(?:Deployment|StatefulSet)$/.test(one.kind));
    const references = [{ kind: 'Kafka', fieldSpecs: [{ path: 'metadata/labels/strimzi.io\\/cluster' }] }];
    this.files[`${folder}/kustomization.yaml`] = this.text({
      kind,
      [dice.chance(15) ? 'bases' : 'resources']: resources,
      components: hasComponent ? [`../${folder}-part`] : undefined,
      ...generators,
      namespace: dice.maybe(25, () => dice.pick(NAMESPACES)),
      namePrefix: dice.maybe(25, () => dice.pick(['a-', 'b-'])),
      nameSuffix: dice.maybe(20, () => dice.pick(['-x', '-1'])),
      commonLabels: dice.maybe(20, () => pairsOf(dice)),
      commonAnnotations: dice.maybe(15, () => pairsOf(dice, TEXTS)),
      labels: list(15, () => ({
        pairs: pairsOf(dice),
        includeSelectors: dice.chance(30),
        includeTemplates: dice.chance(40),
      })),
      patches: list(45, () => this.patch(folder, dice.chance(35))),
      patchesJson6902: dice.maybe(8, () => [this.patch(folder, true, true)]),
      patchesStrategicMerge: list(12, () => {
        const text = this.mergePatch(dice.pick(this.manifests));
        return dice.chance(30) ? text : this.write(folder, text);
      }),
      images: list(20, () => ({
        name: dice.pick(IMAGES).replace(/(?::[\d.]+|@.*)$/, ''),
        newName: dice.maybe(50, () => 'example.com/other'),
        newTag: dice.maybe(50, () => dice.pick(['3', 'v1.2'])),
        digest: dice.maybe(20, () => 'sha256:def456'),
      })),
      replicas: list(scalable.length > 0 ? 15 : 0, () => ({
        name: dice.pick(scalable).metadata.name,
        count: dice.below(6),
      })),
      replacements: dice.maybe(15, () => [this.replacement()]),
      configurations: dice.maybe(12, () => [this.write(folder, this.text({ nameReference: references }))]),
    });
  }
}

/** The files of a repository whose folder `prod` is to be built. */
export function overlayOf(seed: number): Record<string, string> {
  const author = new Author(seed);
  author.layer('base', []);
  if (seed % 3 === 0) author.layer('region', ['../base']);
  author.layer('prod', [seed % 3 === 0 ? '../region' : '../base']);
  return author.files;
}
