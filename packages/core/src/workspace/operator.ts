import { addTo } from '../base/collections.ts';
import { memoize } from '../base/memo.ts';
import { findRelease, RELEASES, type Release } from '../model/releases/table.ts';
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

/** The operators that may equally well look after a namespace. */
export interface Candidates {
  /** The one of the newest release, since a repository tends to keep the install files that it has left behind. */
  readonly likeliest: Operator;
  /** Whether their releases differ. */
  readonly disagree: boolean;
}

function candidatesOf([first, ...others]: readonly Operator[]): Candidates | undefined {
  if (!first) return undefined;
  const age = ({ release }: Operator): number => (release ? RELEASES.indexOf(release) : -1);
  const likeliest = others.reduce((best, one) => (age(one) > age(best) ? one : best), first);
  return { likeliest, disagree: others.some(({ release }) => release !== first.release) };
}

const byNamespace = memoize((operators: readonly Operator[]) => {
  const watchers = new Map<string, Operator[]>();
  for (const operator of operators) for (const name of operator.namespaces) addTo(watchers, name, operator);
  return {
    watchers: new Map([...watchers].map(([name, all]) => [name, candidatesOf(all)])),
    all: candidatesOf(operators),
  };
});

/** Of several operators, those that watch a namespace; failing that all, since kustomize may place them. */
export function operatorsFor(operators: readonly Operator[], namespace?: string): Candidates | undefined {
  const { watchers, all } = byNamespace(operators);
  return watchers.get(namespace ?? '*') ?? watchers.get('*') ?? all;
}
