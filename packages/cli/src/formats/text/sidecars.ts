import type { ListKey, Origin, PodInjection, SettingKey, Sidecar } from '@slipway/core/view';
import { type Report, sidecarsHeadline } from '@slipway/core/view';
import { paint } from '../../terminal.ts';
import { entry, section, table, warningOf } from './layout.ts';

const LISTS: readonly ListKey[] = ['containers', 'initContainers', 'env', 'volumes', 'volumeMounts', 'hostAliases'];
const SETTINGS: readonly SettingKey[] = ['serviceAccountName', 'hostNetwork', 'hostPID'];

function sidecarEntry({ file, entry: key, resolved, detail }: Sidecar): string[] {
  const { label, origins, chain, failure, shadowedBy, released } = detail;
  const place = key === null ? file : `${file}, entry ${key}`;
  if (!resolved || !origins)
    return entry(label, `cannot be loaded from ${place}`, failure ? [paint(failure.reason)] : []);

  function row(field: string, item: string, { span, replaces }: Origin): string[] {
    const mark = span.file !== file ? 'inherited' : replaces ? 'replaced' : 'added';
    return [field, item, mark, span.file];
  }
  const rows = [
    ...LISTS.flatMap((list) => origins[list].map((origin) => row(list, origin.name, origin))),
    ...SETTINGS.flatMap((name) => (origins[name] ? [row(name, String(resolved[name]), origins[name])] : [])),
  ];
  const ancestors = chain.slice(0, -1).map((link) => link.label);
  return entry(
    label,
    `from ${place}${ancestors.length > 0 ? `, inherits ${ancestors.reverse().join(', then ')}` : ''}`,
    [
      ...(rows.length > 0 ? table(['FIELD', 'ITEM', 'MARK', 'FROM'], rows) : []),
      ...(shadowedBy ? [paint(`Requests get the config in ${shadowedBy.span.file} instead.`, 'yellow')] : []),
      ...(released ? [paint(`As released: ${released.reason}`)] : []),
    ],
  );
}

function namesIn(spec: object, list: ListKey): string[] {
  const items: unknown = (spec as Record<string, unknown>)[list];
  return Array.isArray(items) ? items.flatMap((item) => (typeof item?.name === 'string' ? item.name : [])) : [];
}

function podEntry({ kind, namespace, name, outcome, sidecar, spec, detail }: PodInjection): string[] {
  const title = `${kind} ${namespace}/${name}`;
  if (outcome !== 'injected') return entry(title, detail.why.reason);
  const rows = (['initContainers', 'containers', 'volumes'] as const).flatMap((list) => {
    const [before, after] = [namesIn(detail.before, list), namesIn(spec, list)];
    return after.length > 0 ? [[list, before.join(', ') || '-', after.join(', ')]] : [];
  });
  return entry(title, `gets ${sidecar}${detail.refusals.length > 0 ? ', and is then refused' : ''}`, [
    ...table(['FIELD', 'BEFORE', 'AFTER'], rows),
    ...detail.refusals.map(({ reason }) => paint(reason, 'red')),
  ]);
}

export function sidecarsSection(report: Report): string[] {
  const entries = [...report.sidecars.map(sidecarEntry), ...report.pods.map(podEntry)];
  return entries.length === 0 ? [] : section('Sidecars', [...warningOf(sidecarsHeadline(report)), ...entries]);
}
