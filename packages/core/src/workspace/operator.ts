import { memoize } from '../base/memo.ts';
import { findRelease, type Release } from '../model/releases/table.ts';
import type { Field } from '../source/field.ts';
import { findEnv, type Resource } from './resources.ts';

/** A Deployment that runs Strimzi's operator image. */
export interface Operator {
  readonly resource: Resource;
  readonly container: Field;
  /** The same image also runs the standalone User and Topic Operators, which have no feature gates of a cluster's. */
  readonly role: 'cluster' | 'user' | 'topic';
  /** What its image tag names, if that is a known release. */
  readonly release: Release | undefined;
  /** The namespaces that it watches, as far as its text says. */
  readonly namespaces: readonly string[];
}

const LONGEST_IMAGE = 1_000;
const IMAGE = /(?:^|\/)strimzi\/operator(?::(?:(\d+\.\d+)(?!\d))?[^/@]*)?(?:@.*)?$/;

export const operatorIn = memoize((resource: Resource): Operator | undefined => {
  for (const container of resource.root.get('spec', 'template', 'spec', 'containers').items) {
    const image = IMAGE.exec(container.get('image').string?.slice(0, LONGEST_IMAGE) ?? '');
    if (!image) continue;
    const command = [...container.get('command').items, ...container.get('args').items]
      .map((item) => item.text)
      .join(' ');
    const role = (['user', 'topic'] as const).find((name) => command.includes(`${name}_operator_run.sh`)) ?? 'cluster';
    const watched = findEnv(container.get('env'), 'STRIMZI_NAMESPACE')?.get('value').text;
    const namespaces = watched?.split(',').map((name) => name.trim()) ?? [resource.namespace];
    return { resource, container, role, release: findRelease(image[1]), namespaces };
  }
  return undefined;
});

const firstWatchers = memoize(
  (operators: readonly Operator[]): ReadonlyMap<string, Operator> =>
    new Map(operators.toReversed().flatMap((operator) => operator.namespaces.map((name) => [name, operator] as const))),
);

/** Of several operators, the one that watches a namespace; failing that the first, since kustomize may place it. */
export function operatorFor(operators: readonly Operator[], namespace: string): Operator | undefined {
  const watchers = firstWatchers(operators);
  return watchers.get(namespace) ?? watchers.get('*') ?? operators[0];
}
