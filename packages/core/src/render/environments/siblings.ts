/** Plain folders such as `dev/` and `prod/`, which hold the same resources and so cannot be deployed together. */
import { groupBy } from '../../base/collections.ts';
import { CLUSTER_LABEL } from '../../base/names.ts';
import { joinPath } from '../../base/paths.ts';
import { code } from '../../base/words.ts';
import { STRIMZI_GROUP } from '../../model/releases/kinds.ts';
import { allManifests, landmarks, type Manifest } from './manifests.ts';
import type { Candidate, Files } from './types.ts';

const fileOf = ({ root }: Manifest): string => root.doc.file;

const isKafka = ({ group, kind }: Manifest): boolean => group === STRIMZI_GROUP && kind === 'Kafka';

/** The folder right below `parent` that holds a manifest. Undefined for one that lies in `parent` itself. */
function childOf(parent: string, manifest: Manifest): string | undefined {
  const [step = '', ...rest] = fileOf(manifest)
    .slice(parent === '' ? 0 : parent.length + 1)
    .split('/');
  return rest.length > 0 ? joinPath(parent, step) : undefined;
}

function environmentsUnder(parent: string, manifests: readonly Manifest[]): Candidate[] {
  const byChild = groupBy(manifests, (manifest) => childOf(parent, manifest));
  const kafkas = manifests.filter(isKafka);
  const siblings = new Map<string, Manifest>();
  for (const namesakes of groupBy(kafkas, ({ name }) => name).values()) {
    const homes = groupBy(namesakes, (kafka) => childOf(parent, kafka));
    if (homes.size < 2 || homes.has(undefined)) continue;
    for (const [folder, [kafka]] of homes) if (folder !== undefined && kafka) siblings.set(folder, kafka);
  }
  // What lies beside the siblings, and has no Kafka of its own, is deployed with each one that it may belong to.
  const beside = [...byChild].flatMap(([child, held]) => (siblings.has(child ?? '') || held.some(isKafka) ? [] : held));
  return [...byChild].flatMap(([folder, held]): Candidate[] => {
    if (folder === undefined) return [];
    const deeper = environmentsUnder(folder, held);
    const kafka = siblings.get(folder);
    if (!kafka || deeper.length > 0) return deeper;
    const names = new Set(held.filter(isKafka).map(({ name }) => name));
    const belongs = ({ group, root }: Manifest): boolean =>
      group.startsWith('gateway.networking') || names.has(root.get('metadata', 'labels', CLUSTER_LABEL).text ?? '');
    const reason = `It holds the Kafka ${code(kafka.name)}, as a folder beside it does.`;
    const environment = { name: folder, paths: [folder, ...new Set(beside.filter(belongs).map(fileOf))] };
    return [{ environment, declaredIn: 'files', why: { reason, span: kafka.root.get('metadata', 'name').span } }];
  });
}

/** Among the files that nothing else has `taken`. */
export function findSiblings(files: Files, taken: ReadonlySet<string>): Candidate[] {
  const isFree = (manifest: Manifest): boolean => !taken.has(fileOf(manifest));
  const kafkas = landmarks(files).filter((one) => isKafka(one) && isFree(one));
  const hasNamesakes = new Set(kafkas.map(({ name }) => name)).size < kafkas.length;
  return hasNamesakes ? environmentsUnder('', allManifests(files).filter(isFree)) : [];
}
