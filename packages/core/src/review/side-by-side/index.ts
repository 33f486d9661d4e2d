import { redactSecrets } from '../../actions/redact/index.ts';
import { byCodeUnit } from '../../base/collections.ts';
import { code, listOf, rangesOf } from '../../base/words.ts';
import { clusterNameOf } from '../../domains/changes/inventory.ts';
import { isStrimziGroup } from '../../model/deployed.ts';
import type { Analysis } from '../../report/analysis.ts';
import type { EnvironmentSummary, Report } from '../../report/types.ts';
import { counterpartsOf } from './counterparts.ts';
import { rowsOf } from './rows.ts';
import { type Cell, type DifferingRow, HEADINGS, type Heading, type SideBySide } from './types.ts';

/** What the previews work out, and no field states. */
function derivedRows({ clusters }: Report, chosen: readonly EnvironmentSummary[]): DifferingRow[] {
  function row(heading: Heading, field: string, textOf: (cluster: Report['clusters'][number]) => string) {
    const texts = chosen.map(({ name }) =>
      [...new Set(clusters.filter(({ environment }) => environment === name).map(textOf))].sort().join('; '),
    );
    const cells = texts.map((value): Cell => (value ? { state: 'set', value } : { state: 'absent' }));
    return new Set(texts.filter(Boolean)).size > 1 ? [{ heading, subject: field, field: '', cells }] : [];
  }
  const idsOf = (role: 'broker' | 'controller') => (cluster: Report['clusters'][number]) =>
    rangesOf(
      cluster.nodes.flatMap(({ id, roles, idSource }) => (roles.includes(role) && idSource !== 'assumed' ? id : [])),
    );
  return [
    ...row('Nodes', 'Broker IDs', idsOf('broker')),
    ...row('Nodes', 'Controller IDs', idsOf('controller')),
    ...row('Versions', 'Strimzi', ({ strimzi, detail }) => `${strimzi}${detail.release.assumed ? ' (assumed)' : ''}`),
  ];
}

function tableOf(report: Report, names: readonly string[]): SideBySide {
  const { environments, deployed, unread } = report.detail;
  const chosen = [...new Set(names)].flatMap((name) => environments.find((one) => one.name === name) ?? []);
  const lists = chosen.map(({ name }) =>
    deployed.resources.filter(({ environment, group }) => environment === name && isStrimziGroup(group)),
  );
  const broken = new Set(unread.flatMap(({ file, reason }) => (reason === 'unrecognized' ? [] : file)));
  const isUnsure = chosen.map(
    ({ name, tool, files }) =>
      deployed.unrendered.some(({ environment }) => environment === name) ||
      (tool === 'plain' && files.some((file) => broken.has(file))),
  );
  const hasOneCluster = lists.every((list) => new Set(list.map(clusterNameOf).filter(Boolean)).size <= 1);
  const rows = counterpartsOf(lists)
    .flatMap((counterparts) => rowsOf(counterparts, { isUnsure, hasOneCluster }))
    .sort((a, b) => byCodeUnit(a.subject, b.subject) || byCodeUnit(a.field, b.field));
  const unsure = chosen.filter((_, at) => isUnsure[at]).map(({ label }) => code(label));
  const gone = names.filter((name) => !chosen.some((one) => one.name === name)).map(code);
  return {
    environments: chosen.map(({ name, label }) => ({ name, label })),
    rows: [...derivedRows(report, chosen), ...rows].sort(
      (a, b) => HEADINGS.indexOf(a.heading) - HEADINGS.indexOf(b.heading),
    ),
    caveats: [
      ...(gone.length > 0 ? [`No environment is named ${listOf(gone, 'or')}.`] : []),
      ...(unsure.length > 0 ? [`${listOf(unsure)} could not be read in full, so rows may be missing or wrong.`] : []),
      ...(report.complete ? [] : ['The analysis was cut short, so rows may be missing or wrong.']),
    ],
  };
}

/** The table is made to be passed on, so it is made from the files without their credentials. */
export function sideBySide(analysis: Analysis, { names }: { names: readonly string[] }): SideBySide {
  const { workspace, leftOut, variables } = redactSecrets(analysis, {});
  const hasSecrets = leftOut.length + variables.length > 0;
  const { environment: only, ...settings } = workspace.settings ?? {};
  const { report } = hasSecrets || only ? analysis.other({ files: workspace.files, settings }) : analysis;
  const table = tableOf(report, names);
  return hasSecrets ? { ...table, caveats: [...table.caveats, 'Credentials are left out, and not compared.'] } : table;
}
