import { flatMap, groupBy } from '../base/collections.ts';
import { STRIMZI_KINDS, type StrimziKind } from '../model/releases/kinds.ts';
import type { Doc, SourceFile } from '../source/file.ts';
import type { Layout } from '../source/span.ts';
import { classifyFiles, type ExcludedFile } from './contents.ts';
import { Membership } from './membership.ts';
import { type Operator, operatorIn, operatorsFor } from './operator.ts';
import { partialCopies } from './patches.ts';
import type { Sources } from './read.ts';
import { chooseRelease, type ReleaseChoice, workspaceRelease } from './release.ts';
import type { Resource } from './resources.ts';
import type { ResolvedSettings } from './settings.ts';

/** With no prototype, an object starts as a hash table, which fills faster, and `__proto__` is a key like any other. */
export function layoutOf(files: Sources['files']): Layout {
  const layout: Record<string, SourceFile['layout']> = Object.create(null);
  for (const file of files.values()) layout[file.path] = file.layout;
  return Object.setPrototypeOf(layout, Object.prototype);
}

/** What the workspace holds. Every list is in file-path order, then document order. */
export class WorkspaceIndex {
  readonly settings: ResolvedSettings;
  readonly files: ReadonlyMap<string, SourceFile>;
  readonly layout: Layout;
  /** Every YAML document that is judged, empty and unreadable ones too. Templates and patches are left out. */
  readonly docs: readonly Doc[];
  /** At most one for each file. */
  readonly excluded = new Map<string, ExcludedFile>();
  readonly resources: readonly Resource[];
  /** Whole Kafkas and fragments. */
  readonly kafkas: readonly Resource[];
  readonly pools: readonly Resource[];
  readonly users: readonly Resource[];
  readonly operators: readonly Operator[];
  readonly membership: Membership;
  private readonly missing: readonly (string | null)[];
  private readonly byKind: ReadonlyMap<string, readonly Resource[]>;
  private readonly clusterOperators: readonly Operator[];
  private readonly versionedOperators: readonly Operator[];

  /** `missing` has the text of each template that did not render, and null for a part whose text is not at hand. */
  constructor({
    settings,
    files,
    missing = [],
  }: Pick<Sources, 'settings' | 'files'> & { missing?: readonly (string | null)[] }) {
    this.missing = missing;
    this.settings = settings;
    this.files = files;
    const all = [...files.values()];
    this.layout = layoutOf(files);
    const contents = classifyFiles(all, settings.namespace);
    this.docs = flatMap(contents, ({ docs }) => docs);
    for (const { exclusion } of contents) if (exclusion) this.exclude(exclusion);

    const found = flatMap(contents, ({ resources }) => resources);
    const copies = partialCopies(found);
    for (const { doc } of copies) this.exclude({ kind: 'partial-copy', doc });
    this.resources = copies.size > 0 ? found.filter((resource) => !copies.has(resource)) : found;

    this.byKind = groupBy(this.resources, (resource) => resource.kind);
    this.kafkas = this.ofStrimziKind('Kafka');
    this.pools = this.ofStrimziKind('KafkaNodePool');
    this.users = this.ofStrimziKind('KafkaUser');
    this.membership = new Membership(this.kafkas, this.pools);
    this.operators = this.ofKind('Deployment').flatMap((resource) => operatorIn(resource) ?? []);
    this.clusterOperators = this.operators.filter((operator) => operator.role === 'cluster');
    const tellers = this.clusterOperators.length > 0 ? this.clusterOperators : this.operators;
    this.versionedOperators = tellers.filter((operator) => operator.release);
  }

  private exclude(part: ExcludedFile): void {
    if (!this.excluded.has(part.doc.file)) this.excluded.set(part.doc.file, part);
  }

  /** Whether something whose text would match may be hidden in what is broken, unrendered or absent. */
  mayHide(pattern: RegExp): boolean {
    const templates = [...this.excluded].flatMap(
      ([file, { kind }]) => (kind === 'template' && this.files.get(file)) || [],
    );
    const unread = [...templates, ...this.docs.filter(({ fatal }) => fatal)];
    return (
      unread.some(({ text }) => pattern.test(text)) || this.missing.some((text) => text === null || pattern.test(text))
    );
  }

  /** By `kind` as written, whatever the API group. */
  ofKind(kind: string): readonly Resource[] {
    return this.byKind.get(kind) ?? [];
  }

  /** Without the namesakes of other API groups. */
  ofStrimziKind(kind: StrimziKind): readonly Resource[] {
    return this.ofKind(kind).filter((resource) => resource.strimziKind);
  }

  /** The Cluster Operator Deployment that looks after a resource. */
  operatorOf(resource: Resource): Operator | undefined {
    return operatorsFor(this.clusterOperators, resource.namespace)?.likeliest;
  }

  /** A pool or a user is judged by the release of its Kafka. The result keeps its identity while it holds. */
  releaseOf(resource: Resource): ReleaseChoice {
    const { membership } = this;
    const kafka =
      resource.strimziKind === 'Kafka'
        ? resource
        : (membership.kafkaOf(resource) ?? membership.pick(membership.named(resource.cluster), resource));
    const judged = kafka ?? resource;
    const operators = operatorsFor(this.versionedOperators, judged.namespace);
    return chooseRelease(judged, this.settings, operators?.likeliest, operators?.disagree);
  }

  /** The release of the first Strimzi resource, or the one that a new file would get. */
  get release(): ReleaseChoice {
    const first = STRIMZI_KINDS.map((kind) => this.ofKind(kind).find(({ strimziKind }) => strimziKind)).find(Boolean);
    const operators = operatorsFor(this.versionedOperators);
    return first ? this.releaseOf(first) : workspaceRelease(this.settings, operators?.likeliest, operators?.disagree);
  }
}
