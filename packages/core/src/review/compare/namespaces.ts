/** A namespace that is written for the first time looks like a move, though the resources may have been there all along. */
import { groupBy } from '../../base/collections.ts';
import { code, listOf } from '../../base/words.ts';
import type { DeployedResource } from '../../model/deployed.ts';
import { parseSubject } from '../../model/subject.ts';
import type { Report } from '../../report/types.ts';
import type { Change } from '../types.ts';

const ASSUMED = 'default';

interface Stated {
  readonly was: DeployedResource;
  readonly namespace: string;
}

/** The resources that leave the assumed namespace, and appear under the same name in another. */
export function newlyPlaced(before: Report, after: Report): Stated[] {
  const [old = [], fresh = []] = [before, after].map(({ detail }) => detail?.deployed?.resources);
  const assumed = old.filter(({ namespace }) => namespace === ASSUMED);
  if (assumed.length === 0) return [];
  const nameOf = ({ kind, name }: DeployedResource): string => `${kind} ${name}`;
  const placeOf = (one: DeployedResource): string => `${one.environment} ${one.namespace} ${nameOf(one)}`;
  const [earlier, later] = [new Set(old.map(placeOf)), new Set(fresh.map(placeOf))];
  const arrivals = groupBy(
    fresh.filter((one) => !earlier.has(placeOf(one))),
    nameOf,
  );
  const [known, lasting] = [old, fresh].map((all) => new Set(all.map(({ environment }) => environment)));
  return assumed.flatMap((was) => {
    if (later.has(placeOf(was))) return [];
    // A first overlay takes the place of its base, so the environment may have another name now.
    const heirs = (arrivals.get(nameOf(was)) ?? []).filter(
      ({ environment }) =>
        environment === was.environment || !(lasting?.has(was.environment) || known?.has(environment)),
    );
    return heirs.some(({ namespace }) => namespace === ASSUMED)
      ? []
      : heirs.map(({ namespace }) => ({ was, namespace }));
  });
}

export const namespacesOf = (stated: readonly Stated[]): string =>
  listOf([...new Set(stated.map(({ namespace }) => code(namespace)))], 'or');

/** Such a removal keeps its consequence, since the files cannot rule it out, and says what it rests on. */
export function withNamespaceDoubts(changes: readonly Change[], before: Report, after: Report): readonly Change[] {
  const stated = changes.some(({ kind }) => kind === 'removed') ? newlyPlaced(before, after) : [];
  if (stated.length === 0) return changes;
  const byName = groupBy(stated, ({ was }) => `${was.environment} ${was.name}`);
  return changes.map((change) => {
    const own = change.detail.marks.map(({ subject }) => {
      const { environment, type, name } = parseSubject(subject);
      const [namespace, resource] = type === 'resource' || type === 'pod' ? name.slice(1) : name;
      return (namespace === ASSUMED && byName.get(`${environment} ${resource}`)) || [];
    });
    if (change.kind !== 'removed' || own.length === 0 || own.some(({ length }) => length === 0)) return change;
    const doubt = `The namespace was unknown before, and ${code(ASSUMED)} only assumed: this does not happen if it was ${namespacesOf(own.flat())} already.`;
    const remedy =
      'Look where it runs. If it is there already, give that namespace in the settings, or with `--namespace`.';
    return { ...change, summary: `${change.summary} ${doubt}`, remedy: change.disruptive ? remedy : null };
  });
}
