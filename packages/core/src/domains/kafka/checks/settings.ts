/** Settings of the whole cluster that the operator checks one by one. */

import { compile } from '../../../base/java-regex/index.ts';
import { code } from '../../../base/words.ts';
import type { Finding } from '../../../model/problem.ts';
import { compareMinors, compareVersions } from '../../../model/releases/kafka.ts';
import { suggestion } from '../../../model/rule.ts';
import { remove } from '../../../source/edit.ts';
import type { Field } from '../../../source/field.ts';
import { effectiveVersion, versionField } from '../cluster/kafka-versions.ts';
import type { ClusterModel } from '../cluster/resolve.ts';
import { isRead, kafkaSpec, REFUSED } from './parts.ts';
import { conflictingQuotas, impossibleDowngrade, invalidAllowList } from './rules/components.ts';

function checkQuotas(quotas: Field, config: Field): Finding[] {
  const limits = [quotas.get('minAvailableBytesPerVolume'), quotas.get('minAvailableRatioPerVolume')];
  const plugin = config.get('client.quota.callback.class');
  const findings: Finding[] = [];
  if (quotas.get('type').text === 'strimzi' && limits.every((field) => field.exists)) {
    const message = `\`quotas\` has both \`minAvailableBytesPerVolume\` and \`minAvailableRatioPerVolume\`, ${REFUSED}. Keep one.`;
    const fixes = limits.map((field) => suggestion(`Remove ${code(field.name)}`, remove(field)));
    findings.push(conflictingQuotas.at(quotas, message, { fixes }));
  }
  if (plugin.exists) {
    const message = `\`quotas\` chooses the plug-in, so the operator drops ${code(plugin.name)}. Keep one of them.`;
    const fixes = [suggestion(`Remove ${code(plugin.name)}`, remove(plugin))];
    findings.push(conflictingQuotas.at(plugin, message, { severity: 'warning', span: plugin.keySpan, fixes }));
  }
  return findings;
}

function checkAllowList(list: Field): Finding[] {
  if (list.isList && list.items.length === 0) {
    const message = `\`allowList\` is empty, ${REFUSED}. Add a pattern, or leave the list out to get the default metrics.`;
    return [invalidAllowList.at(list, message)];
  }
  return list.items.flatMap((field) => {
    const compiled = field.string === undefined || field.unknown ? undefined : compile(field.string);
    if (!compiled || compiled.ok || compiled.fault.kind !== 'invalid') return [];
    const message = `${code(field.string ?? '')} is not a Java regular expression, ${REFUSED}. For “anything”, write \`.*\`.`;
    return invalidAllowList.at(field, message);
  });
}

/** Only an exported Kafka says what runs now. */
function checkDowngrade({ facts, cluster }: ClusterModel): Finding[] {
  const status = facts.kafka.root.get('status');
  const [running = '', metadata = ''] = [status.get('kafkaVersion').text, status.get('kafkaMetadataVersion').text];
  const [field, wanted] = [versionField(facts.kafka), effectiveVersion(facts)];
  const guessed = field.unknown || (!field.exists && cluster.detail.release.assumed);
  if (cluster.kraft.released !== 'kraft' || guessed || !facts.release.oldestMetadataVersion) return [];
  if (!(compareVersions(wanted, running) < 0 && compareMinors(metadata, wanted) > 0)) return [];
  const message = `The cluster runs Kafka ${code(running)} with metadata version ${code(metadata)}, which ${code(wanted)} cannot read, so the operator refuses the downgrade. Stay on ${code(running)}.`;
  return [impossibleDowngrade.at(field, message)];
}

export function checkSettings(model: ClusterModel): Finding[] {
  const { release } = model.facts;
  const spec = kafkaSpec(model);
  const [quotas, list] = [spec.get('quotas'), spec.get('metricsConfig', 'values', 'allowList')];
  const reporter = spec.get('metricsConfig', 'type').text === 'strimziMetricsReporter';
  return [
    ...(quotas.isMap && isRead(quotas, release) ? checkQuotas(quotas, spec.get('config')) : []),
    ...(reporter && isRead(list, release) ? checkAllowList(list) : []),
    ...checkDowngrade(model),
  ];
}
