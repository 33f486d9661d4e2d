import { memoize } from '../../../base/memo.ts';
import { code } from '../../../base/words.ts';
import type { Resolved } from '../../../model/item.ts';
import type { Finding } from '../../../model/problem.ts';
import { suggestion } from '../../../model/rule.ts';
import { setValue } from '../../../source/edit.ts';
import { readEmbedded } from '../../../source/embedded.ts';
import { Field } from '../../../source/field.ts';
import type { Doc } from '../../../source/file.ts';
import type { Resource } from '../../../workspace/resources.ts';
import { diagnosticFindings } from '../../syntax/diagnostics.ts';
import { type Config, type ConfigSource, readConfig, unreadableConfig, whyOf } from './config.ts';
import { CONFIG_MAP_LABEL } from './identity.ts';
import { unlabelledConfigMap, unreadableEntry } from './rules.ts';
import { shapeOf } from './shape.ts';

/** Spares the parsing of the dashboards and scripts that most ConfigMaps hold. */
const MAY_BE_CONFIG = /(?:^|[\n{,])[ \t]*["']?(?:name|inherits|containers|initContainers)["']?[ \t]*:/i;

const labelOf = ({ root }: Resource): Field => root.get('metadata', 'labels', CONFIG_MAP_LABEL.key);

export const isLabelled = (configMap: Resource): boolean => labelOf(configMap).text === CONFIG_MAP_LABEL.value;

const BLOCKS = 'The injector then applies no change from any ConfigMap.';

function brokenEntry(place: ConfigSource, field: Field, doc: Doc | undefined): Config {
  const subject = `The entry ${code(field.name)}`;
  if (doc?.fatal?.kind === 'template' || (field.unknown && !doc?.fatal)) {
    return unreadableConfig(place, { reason: `${subject} is a placeholder, so it is unknown.`, span: field.span }, []);
  }
  const diagnostic = doc?.fatal ? diagnosticFindings(doc).at(-1) : undefined;
  if (diagnostic?.area === 'limit') return unreadableConfig(place, whyOf(diagnostic), [diagnostic]);
  const message = diagnostic
    ? `${subject} does not parse. ${diagnostic.message} ${BLOCKS}`
    : doc
      ? `${subject} is no config, though its ConfigMap has the injector's label. ${BLOCKS} Move it to another ConfigMap.`
      : `${subject} is not a string, so the API server refuses the ConfigMap. Put \`|\` after its key.`;
  const finding = unreadableEntry.at(field, message, {
    span: diagnostic?.span ?? field.keySpan,
    fixes: diagnostic?.fixes ?? [],
  });
  return unreadableConfig(place, whyOf(finding), [finding]);
}

function readEntry(configMap: Resource, field: Field, labelled: boolean): Config | undefined {
  if (!labelled && !MAY_BE_CONFIG.test(field.string ?? '')) return undefined;
  const doc = readEmbedded(field);
  if (!labelled && (!doc || shapeOf(doc) !== 'config')) return undefined;
  const id = `${configMap.doc.file}#${configMap.doc.doc}/${configMap.id}/${field.name}`;
  const place = { id, root: doc ? Field.rootOf(doc) : field, entry: { field, configMap } };
  if (doc?.root?.kind !== 'map') return brokenEntry(place, field, doc);
  const config = readConfig(place);
  return doc.diagnostics.length > 0
    ? { ...config, findings: [...config.findings, ...diagnosticFindings(doc)] }
    : config;
}

function unlabelled(configMap: Resource): Finding {
  const label = `${CONFIG_MAP_LABEL.key}: ${CONFIG_MAP_LABEL.value}`;
  const message = `This ConfigMap holds sidecar configs but has no labels, so the injector does not watch it. Add ${code(label)}, unless it is mounted as the injector's config folder.`;
  const fix = suggestion(`Label it ${code(label)}`, setValue(labelOf(configMap), CONFIG_MAP_LABEL.value));
  return unlabelledConfigMap.at(configMap.root.get('metadata', 'name'), message, { fixes: [fix] });
}

/** Every entry of a labelled ConfigMap is a config. In any other, only those that look like one are. */
export const configsIn = memoize((configMap: Resource): Resolved<Config> => {
  const labelled = isLabelled(configMap);
  const items = configMap.root.get('data').fields.flatMap((field) => readEntry(configMap, field, labelled) ?? []);
  const injects = items.some(({ lists }) => Object.values(lists).some((list) => list.length > 0));
  const bare = configMap.root.get('metadata', 'labels').fields.length === 0;
  return { items, findings: injects && bare ? [unlabelled(configMap)] : [] };
});
