/** Storage edits, as the operator's `StorageDiff` takes them. One that it does not allow makes it ignore them all. */
import { valueAt } from '../../base/json.ts';
import { parseQuantity } from '../../model/releases/fields/quantity.ts';
import { type Difference, differencesOf } from './differences.ts';
import { type Edit, type Effect, losesData, refused, safe, unjudged, weakens } from './effect.ts';

const NEW_POOL = 'Add a pool with the new storage, move the partitions to it, and then remove this one.';
const KEPT = 'so the operator keeps the old storage as it is';

const isEphemeral = (storage: unknown): boolean => valueAt(storage, 'type') === 'ephemeral';

const holdsEphemeral = (storage: unknown): boolean =>
  isEphemeral(storage) || Object.values(valueAt(storage, 'volumes') ?? {}).some(isEphemeral);

function judgeWhole({ path, before, after }: Difference, restart: Effect): Effect | undefined {
  if (before === undefined || after === undefined) {
    if (path.at(-2) !== 'volumes') return undefined;
    if (before === undefined) return restart;
    return losesData(
      'so the partitions on that volume are lost to each broker',
      'Move them to the other volumes first, as with a KafkaRebalance in the mode `remove-disks`.',
    );
  }
  if (holdsEphemeral(after) && !holdsEphemeral(before)) {
    return losesData(
      'which the operator ignores while the nodes run; once they are made anew, each loses its data with its pod',
      'Keep `persistent-claim` wherever the data matters.',
    );
  }
  return refused(`but the type cannot change, ${KEPT}`, NEW_POOL);
}

function judgeAlone(difference: Difference, restart: Effect): Effect | undefined {
  const { field, before, after } = difference;
  if (/\.storage(?:\.volumes\[\])?$/.test(field)) return judgeWhole(difference, restart);
  const key = /\.storage\.(?:volumes\[\]\.)?(\w+)/.exec(field)?.[1];
  if (`${before}${after}`.includes('${')) return undefined;
  switch (key) {
    case 'size': {
      const [was, now] = [parseQuantity(String(before)), parseQuantity(String(after))];
      if (was === undefined || now === undefined) return undefined;
      if (now > was) return safe('which grows each claim, if its StorageClass allows expansion');
      return refused(`but a volume cannot shrink, ${KEPT}`, NEW_POOL);
    }
    case 'deleteClaim':
      return after === true ? weakens('so the data is deleted along with a node or the cluster') : safe();
    case 'kraftMetadata':
      return unjudged('which may move the metadata log to another volume');
    case 'class':
    case 'selector':
    case 'sizeLimit':
    case 'id':
      return refused(`but that cannot change on a volume, ${KEPT}`, NEW_POOL);
    default:
      return undefined;
  }
}

/** `restart` is the effect on the pods that mount it. */
export function judgeStorage(difference: Difference, { before, after }: Edit, restart: Effect): Effect | undefined {
  const effect = judgeAlone(difference, restart);
  if (effect?.consequence === 'refused' || effect?.consequence === 'data-loss') return effect;
  const root = difference.path.slice(0, difference.path.indexOf('storage') + 1);
  const only = (content: unknown): unknown => ({ spec: { storage: valueAt(content, ...root) } });
  const isHeldBack = differencesOf(only(before.content), only(after.content)).some(
    (other) => judgeAlone(other, restart)?.consequence === 'refused',
  );
  return isHeldBack
    ? refused('but the operator ignores that along with the storage edit that it refuses', 'Make this edit on its own.')
    : effect;
}
