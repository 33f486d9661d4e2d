import { flatMap } from '../../base/collections.ts';
import type { Finding } from '../../model/problem.ts';
import type { WorkspaceIndex } from '../../workspace/index.ts';
import { kafkasByAddress } from './connections.ts';
import { checkConnectors, checkRebalances } from './connectors.ts';
import { checkCredentials } from './credentials.ts';
import { checkFit } from './fit.ts';
import { checkMirrors } from './mirrors.ts';
import { checkObjects } from './objects.ts';
import { clientKindOf, clientsOf, wholeKafkas } from './resources.ts';
import { checkIdentities, checkWorkerConfig } from './workers.ts';

/** Connect, its connectors, MirrorMaker, the Bridge and rebalances. */
export function checkClients(index: WorkspaceIndex): Finding[] {
  if (!index.resources.some(clientKindOf)) return [];
  const kafkas = kafkasByAddress(wholeKafkas(index.kafkas));
  return [
    ...checkObjects(index),
    ...checkFit(index, kafkas),
    ...checkIdentities(index, kafkas),
    ...checkConnectors(index),
    ...checkRebalances(index),
    ...flatMap(clientsOf(index, 'KafkaConnect'), checkWorkerConfig),
    ...flatMap(clientsOf(index, 'KafkaConnect', 'KafkaMirrorMaker2', 'KafkaBridge'), checkCredentials),
    ...flatMap(clientsOf(index, 'KafkaMirrorMaker2'), (one) => checkMirrors(one, index.releaseOf(one))),
  ];
}
