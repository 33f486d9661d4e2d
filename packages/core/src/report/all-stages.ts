import { checkClients } from '../domains/clients/index.ts';
import { checkInstall } from '../domains/install/index.ts';
import { clusterModels } from '../domains/kafka/cluster/resolve.ts';
import { checkBrokerConfig } from '../domains/kafka/config/index.ts';
import { checkRoutes } from '../domains/routes/index.ts';
import { resolveTopics } from '../domains/topics/index.ts';
import type { Finding } from '../model/problem.ts';
import type { WorkspaceIndex } from '../workspace/index.ts';
import { withTopicBlockers } from './blockers.ts';
import { type FurtherStages, runPipeline } from './pipeline.ts';
import type { LowerFix } from './problems.ts';
import type { Report } from './types.ts';

const FURTHER: FurtherStages = {
  checkBrokerConfig,
  checkClients,
  checkInstall,
  checkRoutes: (index) => checkRoutes(index, clusterModels(index)),
  resolveTopics: (index, { clusters }, found) => withTopicBlockers(index, resolveTopics(index), clusters, found),
};

export const buildReport = (index: WorkspaceIndex, earlier: readonly Finding[] = [], lowerFix?: LowerFix): Report =>
  runPipeline(FURTHER, index, earlier, lowerFix);
