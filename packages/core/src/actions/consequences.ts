import { groupBy } from '../base/collections.ts';
import { code } from '../base/words.ts';
import { judgeResource } from '../domains/changes/index.ts';
import { Inventory } from '../domains/changes/inventory.ts';
import { type Consequence, GRAVEST_FIRST } from '../model/consequence.ts';
import { type DeployedResource, isStrimziGroup } from '../model/deployed.ts';
import type { Report } from '../report/types.ts';

const WORTH_A_NOTE: readonly string[] = [
  'data-loss',
  'cut-off',
  'refused',
  'weakens',
  'restart',
] satisfies Consequence[];

const resourceKey = ({ file, kind, namespace, name }: DeployedResource): string =>
  `${file}\n${kind}/${namespace}/${name}`;

/** What a review would warn of in a rewrite that edits resources in place, as notes, the gravest first. */
export function consequencesOf(before: Report, after: Report): string[] {
  const inventoryOf = ({ detail, clusters }: Report): Inventory => new Inventory(detail.deployed.resources, clusters);
  const inventories = { before: inventoryOf(before), after: inventoryOf(after) };
  const earlier = groupBy(before.detail.deployed.resources, resourceKey);
  const judged = after.detail.deployed.resources.flatMap((now) => {
    const was = earlier.get(resourceKey(now))?.shift();
    if (!was || was.body === now.body || !isStrimziGroup(now.group)) return [];
    return judgeResource(was, now, inventories).map((judgement) => ({
      ...judgement,
      about: `${now.kind} ${code(now.name)}`,
    }));
  });
  return GRAVEST_FIRST.filter((consequence) => WORTH_A_NOTE.includes(consequence))
    .flatMap((wanted) => judged.filter(({ consequence }) => consequence === wanted))
    .map(({ about, text, remedy }) => `${about}: ${text}.${remedy ? ` ${remedy}` : ''}`);
}
