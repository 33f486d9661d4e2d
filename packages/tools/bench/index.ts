/** `npm run bench`. It prints Markdown, and fails only if a measurement is void: a missed target is a result. */
import { cpus, totalmem, type } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { browserRows } from './browser/index.ts';
import { largeInput } from './large.ts';
import { editInList } from './list.ts';
import { cpuClock, markdownTable, type Part, type Rows, wallClock } from './measure.ts';
import { peerRows } from './race.ts';
import { againstHelm, againstKustomize } from './renderers.ts';
import { scalingRows } from './scaling.ts';

const upstream = (path: string): string => join(process.env.SLIPWAY_SHARED ?? '../shared', 'upstream', path);

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    cpu: { type: 'boolean', default: false },
    crds: { type: 'string', default: upstream('strimzi/1.2.0/crds') },
    phalanx: { type: 'string', default: upstream('repositories/phalanx') },
  },
});

const clock = values.cpu ? cpuClock : wallClock;
const under = (group: string, rows: Rows): Rows =>
  Object.fromEntries(Object.entries(rows).map(([name, run]) => [`${group}/${name}`, run]));

const ROWS: Rows = {
  helm: () => againstHelm(values.phalanx),
  kustomize: againstKustomize,
  list: () => editInList(clock),
  large: largeInput,
  ...under('peer', peerRows(values.crds, clock)),
  ...under('scaling', scalingRows(clock)),
  ...under('browser', browserRows(values.phalanx)),
};

const isNamedBy = (given: string, name: string): boolean => name === given || name.startsWith(`${given}/`);
const unknown = positionals.find((given) => !Object.keys(ROWS).some((name) => isNamedBy(given, name)));
if (unknown !== undefined) {
  console.error(`${unknown} is not one of: ${Object.keys(ROWS).join(', ')}.`);
  process.exit(2);
}

const parts: Part[] = [];
for (const [name, run] of Object.entries(ROWS)) {
  if (positionals.length > 0 && !positionals.some((given) => isNamedBy(given, name))) continue;
  const part = await run();
  for (const { measured } of part.results) console.error(`${name}: ${measured}`);
  parts.push(part);
}

const rows = parts
  .flatMap(({ results }) => results)
  .map(({ measure, target, measured, met }) => [
    measure,
    target,
    measured,
    met === null ? '**left out**' : met ? 'met' : '**missed**',
  ]);
const tables = [...new Set(parts.map(({ table }) => table?.header))];
const machine = `${cpus().length} cores (${cpus()[0]?.model}), ${Math.round(totalmem() / 2 ** 30)} GiB, ${type()}`;
const setting = `Measured on ${machine}, Node ${process.versions.node}${values.cpu ? ', in CPU time' : ''}.`;
console.log(
  [
    [setting, ...new Set(parts.flatMap(({ details }) => details ?? []))].join(' '),
    markdownTable(['Measure', 'Target', 'Measured', 'Result'], rows),
    ...tables.flatMap((header) =>
      header
        ? markdownTable(
            header,
            parts.flatMap(({ table }) => (table?.header === header ? table.rows : [])),
          )
        : [],
    ),
  ].join('\n\n'),
);
