import { code, listOf } from '../../base/words.ts';
import { hasTemplate, isHosted, overrideOf, TEMPLATED, writeEntries } from '../../domains/kafka/listeners/spec.ts';
import { type Refusal, type Rewrite, refuse } from '../../model/output.ts';
import type { Analysis } from '../../report/analysis.ts';
import { removeAll } from '../../source/edit.ts';
import { findTable, keepingAddresses, type ListenerRef } from './shared.ts';

/** Writes templates out as `brokers[]`: those that the release lacks, or else all. Every address stays as it is. */
export function expandTemplates(analysis: Analysis, ref: ListenerRef): Rewrite | Refusal {
  const found = findTable(analysis, ref);
  if (!found.ok) return found;
  const { table } = found;
  const { spec, rows, defaults } = table;
  const written = TEMPLATED.filter(
    (key) => spec.configuration.get(`${key}Template`).exists && (key !== 'host' || isHosted(spec)),
  );
  const lacking = written.filter((key) => !hasTemplate(found.model.facts.release, key));
  const keys = lacking.length > 0 ? lacking : written;
  if (keys.length === 0) return refuse('The listener has no template to expand.');

  const values = new Map<number, Record<string, string | number>>();
  for (const { node, host, port } of rows) {
    for (const key of keys.filter((candidate) => !overrideOf(spec, node.id, candidate))) {
      const { value, detail } = key === 'advertisedPort' ? port : key === 'host' ? defaults.host(node) : host;
      const text = value ?? (key === 'advertisedPort' ? undefined : detail.unfilled);
      if (text === undefined)
        return refuse(`${code(`${key}Template`)} gives broker ${node.id} no value. ${detail.reason}`);
      values.set(node.id, { ...values.get(node.id), [key]: text });
    }
  }
  const settled = rows.every(({ node }) => node.idSource === 'status' || node.idSource === 'pinned');
  return keepingAddresses(
    analysis,
    ref,
    table,
    [
      (now) => writeEntries(now.spec, values),
      (now) => removeAll(keys.map((key) => now.spec.configuration.get(`${key}Template`))),
    ],
    {
      title: `Expand ${listOf(keys.map((key) => code(`${key}Template`)))} of ${code(spec.name)}`,
      notes: [
        'Every address stays as it is. Each new broker will need an entry of its own.',
        ...(settled
          ? []
          : ['The node IDs are not observed or pinned. Check them against the cluster, since each entry names one.']),
      ],
    },
  );
}
