/** Finding what a resource refers to by name, where the files may hold namesakes and may leave namespaces open. */
import { addTo } from '../base/collections.ts';
import { hasPlaceholder } from '../source/placeholders.ts';
import { scopesOf } from './membership.ts';
import type { Resource } from './resources.ts';

/** Its namespace, where its text or the settings give one. Otherwise `kubectl -n` may put it anywhere. */
export function knownNamespace({ root, namespace }: Resource): string | undefined {
  const isGiven = namespace !== 'default' || root.get('metadata', 'namespace').exists;
  return isGiven && !hasPlaceholder(namespace) ? namespace : undefined;
}

export function mayBeIn(resource: Resource, namespace: string | undefined): boolean {
  const own = knownNamespace(resource);
  return own === undefined || namespace === undefined || own === namespace;
}

/** Past this many namesakes, the files do not show which one is meant. */
export const MAX_NAMESAKES = 50;

/** Resources by a name that leads to them. */
export class Nearby {
  private readonly byScope = new Map<string, Resource[]>();

  constructor(resources: readonly Resource[], namesOf = (resource: Resource): readonly string[] => [resource.name]) {
    for (const resource of resources) {
      for (const name of new Set(namesOf(resource))) {
        for (const scope of scopesOf(resource)) addTo(this.byScope, `${scope}\n${name}`, resource);
      }
    }
  }

  /** In any namespace. */
  all(name: string): readonly Resource[] {
    return this.byScope.get(`\n${name}`) ?? [];
  }

  /**
   * Those that may be in `namespace`, from the file of `from`, else its folder, and so on. Any of them may be meant, so
   * a rule speaks only if it holds for each. Undefined where there are too many to tell.
   */
  find(name: string, namespace: string | undefined, from: Resource): readonly Resource[] | undefined {
    for (const scope of scopesOf(from)) {
      const named = this.byScope.get(`${scope}\n${name}`) ?? [];
      if (named.length > MAX_NAMESAKES) return undefined;
      const found = named.filter((resource) => mayBeIn(resource, namespace));
      if (found.length > 0) return found;
    }
    return [];
  }
}
