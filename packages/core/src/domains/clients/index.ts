import { flatMap } from '../../base/collections.ts';
import type { Finding } from '../../model/problem.ts';
import type { WorkspaceIndex } from '../../workspace/index.ts';
import { kafkasByAddress } from './connections.ts';
import { checkConnectors, checkRebalances } from './connectors.ts';
import { checkCredentials } from './credentials.ts';
import { checkFit } from './fit.ts';
import { checkMirrors } from './mirrors.ts';
import { checkMirrorMounts } from './mounts.ts';
import { checkObjects } from './objects.ts';
import { clientKindOf, clientsOf, releaseOfClient, wholeKafkas } from './resources.ts';
import { checkStorage } from './storage.ts';
import { checkWorkerConfig } from './worker-config.ts';
import { checkIdentities } from './workers.ts';

/** Connect, its connectors, MirrorMaker, the Bridge and rebalances. */
export function checkClients(index: WorkspaceIndex): Finding[] {
  if (!index.resources.some(clientKindOf)) return [];
  const kafkas = kafkasByAddress(wholeKafkas(index.kafkas));
  return [
    ...checkObjects(index),
    ...checkFit(index, kafkas),
    ...checkIdentities(index, kafkas),
    ...checkStorage(index, kafkas),
    ...checkConnectors(index),
    ...checkRebalances(index),
    ...flatMap(clientsOf(index, 'KafkaConnect'), (one) => checkWorkerConfig(one, releaseOfClient(index, one))),
    ...flatMap(clientsOf(index, 'KafkaConnect', 'KafkaMirrorMaker2', 'KafkaBridge'), checkCredentials),
    ...flatMap(clientsOf(index, 'KafkaMirrorMaker2'), (one) => {
      const choice = releaseOfClient(index, one);
      return [...checkMirrors(one, choice), ...checkMirrorMounts(one, choice, index.operatorOf(one))];
    }),
  ];
}
