/** The report of a few plain files, by as little code as will do. The studio shows it before the engine has loaded. */
import { Memo } from '../base/memo.ts';
import type { Workspace } from '../model/workspace.ts';
import { renderersNeeded } from '../render/needed.ts';
import { WorkspaceIndex } from '../workspace/index.ts';
import { readProject } from '../workspace/project.ts';
import { readWorkspace } from '../workspace/read.ts';
import { type FurtherStages, runPipeline } from './pipeline.ts';
import type { Report } from './types.ts';

/** Nothing is kept from one call to the next. */
const MAX_CHARACTERS = 20_000;

/** A sidecar config has no kind. */
const KINDS = new Set(['Kafka', 'KafkaNodePool', 'KafkaUser', 'Deployment', 'ConfigMap', '']);

/** Operators other than those of users, and what may declare an environment or install Strimzi. */
const BEYOND = /topicOperator|strimzi\/operator|argoproj\.io\/v|fluxcd\.io\/v/;

const NO_FURTHER: FurtherStages = {
  checkBrokerConfig: () => [],
  checkClients: () => [],
  checkInstall: () => [],
  checkRoutes: () => [],
  resolveTopics: () => ({ items: [], findings: [] }),
};

function isSmallAndPlain(workspace: Workspace): boolean {
  const texts = Object.values(workspace.files);
  const { helm, kustomize } = renderersNeeded(workspace);
  if (helm || kustomize || workspace.settings?.environment) return false;
  return (
    texts.reduce((sum, text) => sum + text.length, 0) <= MAX_CHARACTERS && !texts.some((text) => BEYOND.test(text))
  );
}

/** Namesakes in several files may be environments of their own. */
function needsNoMore({ resources, kafkas, operators, excluded }: WorkspaceIndex): boolean {
  if (kafkas.some(({ root }) => root.get('spec', 'kafka', 'config').node)) return false;
  return kafkas.length <= 1 && operators.length + excluded.size === 0 && resources.every(({ kind }) => KINDS.has(kind));
}

/** Kafka's own defaults then need a remark, even with no `config`. */
const hasFewBrokers = ({ nodes }: Report['clusters'][number]): boolean =>
  nodes.filter(({ roles }) => roles.includes('broker')).length < 3;

/** The very report that the engine would give, or undefined where the stages that are left out might add to it. */
export function quickReport(workspace: Workspace): Report | undefined {
  if (!isSmallAndPlain(workspace)) return undefined;
  return new Memo().run(() => {
    const { settings, findings } = readProject(workspace);
    const index = new WorkspaceIndex(readWorkspace({ files: workspace.files, settings }));
    const report = needsNoMore(index) ? runPipeline(NO_FURTHER, index, findings) : undefined;
    return report?.clusters.some(hasFewBrokers) ? undefined : report;
  });
}
