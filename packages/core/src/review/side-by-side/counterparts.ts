/** Which resources of several environments are the same thing. */
import { groupBy } from '../../base/collections.ts';
import { valueAt } from '../../base/json.ts';
import { clusterNameOf } from '../../domains/changes/inventory.ts';
import type { DeployedResource } from '../../model/deployed.ts';

export interface Counterparts {
  readonly kind: string;
  /** Empty where they have several names. */
  readonly name: string;
  /** One for each environment. */
  readonly resources: readonly (DeployedResource | undefined)[];
}

/** Where no environment has two of these, they are counterparts whatever they are called. */
const SINGLE = new Set(['Kafka', 'KafkaNodePool', 'KafkaConnect', 'KafkaMirrorMaker2', 'KafkaBridge']);

const nameOf = ({ kind, name, body }: DeployedResource): string =>
  String((kind === 'KafkaTopic' && valueAt(body.content, 'spec', 'topicName')) || name);

/** From the plainest. The first that tells namesakes apart in every environment is taken. */
const SPELLINGS: readonly ((resource: DeployedResource) => string)[] = [
  nameOf,
  (one) => (one.kind === 'Kafka' ? nameOf(one) : `${nameOf(one)} of ${clusterNameOf(one)}`),
  (one) => `${one.namespace}/${nameOf(one)}`,
  (one) => `${one.namespace}/${nameOf(one)} in ${one.file}`,
];

/** Of one kind. Each inner list is an environment's. */
function matched(kind: string, lists: readonly (readonly DeployedResource[])[]): Counterparts[] {
  const names = [...new Set(lists.flat().map(nameOf))];
  if (SINGLE.has(kind) && lists.every(({ length }) => length <= 1))
    return [{ kind, name: names.length === 1 ? names.join() : '', resources: lists.map(([only]) => only) }];
  const byName = lists.map((list) => groupBy(list, nameOf));
  return names.flatMap((name) => {
    const namesakes = byName.map((all) => all.get(name) ?? []);
    const spell =
      SPELLINGS.find((one) => namesakes.every((list) => new Set(list.map(one)).size === list.length)) ??
      ((one: DeployedResource) =>
        `${one.namespace}/${name} #${namesakes.find((list) => list.includes(one))?.indexOf(one)}`);
    return [...new Set(namesakes.flat().map(spell))].map((spelled) => ({
      kind,
      name: spelled,
      resources: namesakes.map((list) => list.find((one) => spell(one) === spelled)),
    }));
  });
}

export function counterpartsOf(lists: readonly (readonly DeployedResource[])[]): Counterparts[] {
  const byKind = lists.map((list) => groupBy(list, ({ kind }) => kind));
  return [...new Set(byKind.flatMap((all) => [...all.keys()]))].flatMap((kind) =>
    matched(
      kind,
      byKind.map((all) => all.get(kind) ?? []),
    ),
  );
}
