/** The lists of items that a report holds. Wherever each needs code of its own, a `Record<Section, …>` holds it. */

import type { KafkaUser } from '../domains/access/types.ts';
import type { Sidecar } from '../domains/injector/configs/types.ts';
import type { PodInjection } from '../domains/injector/pods/types.ts';
import type { Cluster } from '../domains/kafka/cluster/types.ts';
import type { UserSecret } from '../domains/secrets/types.ts';
import type { Topic } from '../domains/topics/types.ts';

export interface Sections {
  clusters: Cluster[];
  secrets: UserSecret[];
  sidecars: Sidecar[];
  pods: PodInjection[];
  topics: Topic[];
  users: KafkaUser[];
}

export type Section = keyof Sections;

export type ItemOf<Name extends Section = Section> = Sections[Name][number];

/** In the order in which they are worked out, so each may read those before it. */
export const SECTION_TITLES: Readonly<Record<Section, string>> = {
  clusters: 'the clusters',
  secrets: 'the Secret labels',
  sidecars: 'the sidecars',
  pods: 'the pods',
  topics: 'the topics',
  users: 'who may do what',
};

export const SECTIONS = Object.keys(SECTION_TITLES) as readonly Section[];

export function mapSections(make: <Name extends Section>(name: Name) => ItemOf<Name>[]): Sections {
  return Object.fromEntries(SECTIONS.map((name) => [name, make(name)])) as unknown as Sections;
}

export const itemsOf = <Name extends Section>(sections: Sections, name: Name): ItemOf<Name>[] => sections[name];

export const allItems = (sections: Sections): ItemOf[] => SECTIONS.flatMap((name) => itemsOf(sections, name));
