/** Follows an upgrade plan as a user would, and watches the cluster all the way. */
import { expect } from 'vitest';
import { planUpgrade } from '../actions/upgrade/plan.ts';
import { clusterModels } from '../domains/kafka/cluster/resolve.ts';
import { findRelease, RELEASES } from '../model/releases/table.ts';
import { operator, pool } from '../model/samples.ts';
import type { Analysis } from '../report/analysis.ts';
import { Transaction } from '../report/transaction.ts';
import { type Edits, remove, setValue } from '../source/edit.ts';
import { firstCluster } from './clusters.ts';
import { errorsOf, study } from './index.ts';

const OPERATOR = 'operator.yaml';

/** The files beside an operator on the last patch release of `strimzi`. */
export const deployed = (files: Record<string, string>, strimzi: string, gates = '') =>
  study({ ...files, [OPERATOR]: operator(`${strimzi}.9`, gates) });

const withFiles = (analysis: Analysis, files: Record<string, string>) =>
  analysis.other({ files: { ...analysis.workspace.files, ...files } });

const factsOf = ({ index }: Analysis) => clusterModels(index)[0].facts;

function edit(analysis: Analysis, ...steps: ((root) => Edits)[]) {
  const transaction = new Transaction(analysis);
  for (const step of steps) transaction.edit(step(factsOf(transaction.analysis).kafka.root));
  return transaction.analysis;
}

const drop = (field) => (field.exists ? remove(field) : []);
const annotate = (key, value) => (root) => setValue(root.get('metadata', 'annotations', `strimzi.io/${key}`), value);

/** The steps of the migration, by hand. */
function migrate(start: Analysis) {
  const { name, nodes } = start.report.clusters[0];
  const { kafka, pools } = factsOf(start);
  const options = { version: 'v1beta2', cluster: name };
  const own = (text) => text.replace('  labels:', `  namespace: ${kafka.namespace}\n  labels:`);
  let analysis = start;
  if (!clusterModels(start.index)[0].poolsInUse) {
    const files = Object.entries(start.workspace.files).map(([path, text]) => [
      path,
      pools.reduce((rest, { resource }) => rest.replace(resource.doc.text, ''), text),
    ]);
    const brokers = own(pool({ ...options, name: 'kafka', roles: 'broker', replicas: nodes.length }));
    analysis = withFiles(start, { ...Object.fromEntries(files), 'brokers.yaml': brokers });
    analysis = edit(analysis, annotate('node-pools', 'enabled'));
  }
  const annotations = { 'strimzi.io/next-node-ids': '[900-909]' };
  const quorum = own(pool({ ...options, name: 'quorum', roles: 'controller', annotations }));
  analysis = edit(
    withFiles(analysis, { 'quorum.yaml': quorum }),
    annotate('kraft', 'migration'),
    (root) => drop(root.get('spec', 'kafka', 'config', 'inter.broker.protocol.version')),
    (root) => drop(root.get('spec', 'kafka', 'config', 'log.message.format.version')),
  );
  expect(analysis.report.clusters[0].kraft.released).toBe('migration');
  return edit(
    analysis,
    annotate('kraft', 'enabled'),
    (root) => drop(root.get('status')),
    (root) => drop(root.get('spec', 'zookeeper')),
    (root) => drop(root.get('spec', 'kafka', 'replicas')),
    (root) => drop(root.get('spec', 'kafka', 'storage')),
  );
}

function withoutGate(analysis: Analysis, name: string) {
  const text = analysis.workspace.files[OPERATOR].replace(/value: "(.*)"/, (_, gates) => {
    const kept = gates.split(',').filter((gate) => gate.slice(1) !== name);
    return `value: "${kept}"`;
  });
  return withFiles(analysis, { [OPERATOR]: text });
}

function snapshot({ report }: Analysis) {
  const [{ kraft, nodes, listeners }] = report.clusters;
  const addresses = listeners.flatMap(({ bootstrap, brokers }) => [bootstrap, ...brokers]);
  return {
    mode: kraft.released,
    nodes: nodes.map(({ pod, roles }) => `${pod} ${roles}`),
    addresses: addresses.map(({ host, port }) => `${host}:${port}`),
  };
}

/** Stands for Strimzi's tool, on the kinds that Slipway does not convert. */
function convertOtherKinds(analysis: Analysis) {
  const other = /v1beta2(?=\nkind: Kafka(?!NodePool|User|Topic)\w)/g;
  const files = Object.entries(analysis.workspace.files).map(([path, text]) => [path, text.replace(other, 'v1')]);
  return withFiles(analysis, Object.fromEntries(files));
}

/** Stated apart from the release table, so that a wrong table fails too. */
const STRANDS = { '3.9.1': /^0\.46/, '3.9.2': /^0\.(4[6-9]|5)/ };

function kafkaVersion(analysis: Analysis) {
  const { kafka, release } = factsOf(analysis);
  return kafka.root.get('spec', 'kafka', 'version').text ?? release.kafkaVersions.at(-1);
}

/**
 * `start` comes from `deployed`, and has no error. `choose` picks the release for each step from its window.
 * Gives the reason where the plan asks for a change that only the author can make, and else null.
 */
export function followPlan(start: Analysis, to: string, choose: (window: string[]) => string): string | null {
  let analysis = start;
  const plan = () => {
    const result = planUpgrade(analysis, { item: firstCluster(analysis), to });
    if (!result.ok) throw new Error(result.reason);
    return result;
  };
  const first = plan();
  const schedule = first.items
    .filter(({ when, code }) => when && code !== 'convert-stored-resources')
    .map((item) => ({ ...item, on: item.window.length > 0 ? choose(item.window) : undefined }));
  let expected = snapshot(start);
  const check = (step: string) => {
    expect({ step, errors: errorsOf(analysis), ...snapshot(analysis) }).toEqual({ step, errors: [], ...expected });
  };

  for (const { id: release } of RELEASES.slice(findRelease(first.from).order, findRelease(to).order + 1)) {
    if (release !== first.from) {
      expect(STRANDS[kafkaVersion(analysis)]?.test(release) ?? false, `stranded on ${release}`).toBe(false);
      for (const { id } of schedule.filter((item) => item.release === release && !item.on)) {
        if (id.startsWith('gate ')) analysis = withoutGate(analysis, id.slice(5));
        else analysis = analysis.withChanges({ edits: plan().items.find((item) => item.id === id).fix.edits });
      }
      const text = analysis.workspace.files[OPERATOR].replace(/operator:\S+/, `operator:${release}.9`);
      analysis = withFiles(analysis, { [OPERATOR]: text });
      check(`upgrade to ${release}`);
    }
    for (const step of schedule.filter(({ on }) => on === release)) {
      if (step.code === 'migrate-to-kraft') {
        analysis = migrate(analysis);
        const quorum = snapshot(analysis).nodes.filter((node) => node.endsWith(' controller'));
        expected = { ...expected, mode: 'kraft', nodes: [...expected.nodes, ...quorum] };
      } else if (step.code === 'convert-other-resources') {
        analysis = convertOtherKinds(analysis);
      } else if (step.window[0] === step.release) {
        // A step that follows its upgrade is by then a problem of the files.
        const edits = analysis.report.problems.find(({ code }) => code === step.code)?.fixes[0].edits;
        analysis = analysis.withChanges({ edits });
      } else {
        const { fix } = plan().items.find(({ id }) => id === step.id) ?? {};
        if (fix?.ok === false) return fix.reason;
        expect(fix, `a fix for ${step.id} on ${release}`).toBeTruthy();
        analysis = analysis.withChanges({ edits: fix.edits });
      }
      check(`${step.id} on ${release}`);
    }
  }
  return null;
}
