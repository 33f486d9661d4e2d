import { groupBy } from '../../../base/collections.ts';
import { memoize } from '../../../base/memo.ts';
import { nearest } from '../../../base/nearest.ts';
import { hasPlaceholder } from '../../../source/placeholders.ts';
import { byVersion, identityOf, isLatest, splitName } from '../configs/identity.ts';

/** The names that requests can match. It keeps its identity until one of them changes. */
export class SidecarIndex {
  private readonly identities: ReadonlySet<string>;
  private readonly byName: ReadonlyMap<string, readonly string[]>;
  /** What stands before the first placeholder of each name that has one. */
  private readonly openPrefixes: readonly string[];

  /** `labels` are the `name:version` of the configs that load. */
  constructor(labels: readonly string[]) {
    this.identities = new Set(labels.map(identityOf));
    this.byName = groupBy(labels, (label) => splitName(label.toLowerCase()).name);
    const open = labels.filter(hasPlaceholder);
    this.openPrefixes = [...new Set(open.map((label) => label.toLowerCase().replace(/\$?\{.*/s, '')))];
  }

  get isEmpty(): boolean {
    return this.identities.size === 0;
  }

  has(request: string): boolean {
    return this.identities.has(identityOf(request));
  }

  /** A config whose name holds a placeholder may turn out to be the one. */
  mayHave(request: string): boolean {
    const identity = identityOf(request);
    return this.openPrefixes.some((prefix) => identity.startsWith(prefix));
  }

  /** Every version of a name, newest first, as a request would write it. */
  versionsOf(name: string): string[] {
    return (this.byName.get(name.toLowerCase()) ?? [])
      .map(splitName)
      .sort((a, b) => byVersion(a.version, b.version))
      .map((parts) =>
        isLatest(parts.version) && !parts.name.includes(':') ? parts.name : `${parts.name}:${parts.version}`,
      );
  }

  /** What a request that finds nothing may have meant, the likeliest first. */
  alternativesTo(request: string): string[] {
    const listed = request.split(/[\s,;]+/).filter((part) => part !== '' && this.has(part));
    if (listed.length > 0) return [...new Set(listed)];
    const { name, version } = splitName(request.trim());
    const near = this.byName.has(name.toLowerCase()) ? name : nearest(name, this.byName.keys());
    const versions = near === undefined ? [] : this.versionsOf(near);
    const same = versions.filter((other) => splitName(other).version.toLowerCase() === version.toLowerCase());
    return same.length > 0 ? same : versions;
  }
}

export const sidecarIndexOf = memoize((_owner: object, labels: readonly string[]) => new SidecarIndex(labels));
