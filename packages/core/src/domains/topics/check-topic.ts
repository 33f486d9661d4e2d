/** What is wrong with one topic, in its cluster. */
import { memoize } from '../../base/memo.ts';
import { isTopicName } from '../../base/names.ts';
import { code, plural } from '../../base/words.ts';
import type { Finding } from '../../model/problem.ts';
import type { Release } from '../../model/releases/table.ts';
import { suggestion } from '../../model/rule.ts';
import { moveField, setValue } from '../../source/edit.ts';
import { annotationOf } from '../../workspace/resources.ts';
import type { EntityOperator } from '../entity/operators.ts';
import { MIN_ISR } from '../kafka/config/replication.ts';
import { minIsrAboveReplicas } from '../kafka/config/rules.ts';
import { isOpen } from '../kafka/config/values.ts';
import { capsMinIsr, type KafkaVersions, minIsrOutcome } from '../kafka/config/versions.ts';
import { checkConfig } from './check-config.ts';
import { figuresOf } from './figures.ts';
import type { Host } from './host.ts';
import { type Declared, lacksSpec, MANAGED_ANNOTATION } from './read.ts';
import * as rules from './rules.ts';
import { type Setting, settingOf } from './setting.ts';

/** One record for each partition, and one for the topic, of the 10,000 that a request may write. */
const MAX_NEW_PARTITIONS = 9_999;

function checkManaged({ resource }: Declared, { bidirectional }: Setting): Finding | [] {
  const annotation = annotationOf(resource, MANAGED_ANNOTATION);
  const label = resource.root.get('metadata', 'labels', MANAGED_ANNOTATION);
  const harm = 'so deleting this resource deletes the topic';
  if (!annotation.exists && label.string === 'false') {
    const message = `\`${MANAGED_ANNOTATION}\` is a label here, which the operator does not read, ${harm}. Make it an annotation.`;
    const fixes = [suggestion('Move it to the annotations', moveField(label, annotation, 'false'))];
    return rules.stillManaged.at(label, message, { span: label.keySpan, fixes });
  }
  const value = annotation.string;
  if (value === undefined || isOpen(annotation) || value.toLowerCase() === 'true') return [];
  if (bidirectional) {
    const message = `The bidirectional Topic Operator does not read \`${MANAGED_ANNOTATION}\`, ${harm}. Turn on the gate \`UnidirectionalTopicOperator\` first.`;
    return rules.stillManaged.at(annotation, message);
  }
  if (value === 'false') return [];
  const message = `${code(value)} is not exactly \`false\`, ${harm}. Write \`"false"\`, or remove the annotation.`;
  return rules.stillManaged.at(annotation, message, {
    fixes: [suggestion('Write `"false"`', setValue(annotation, 'false'))],
  });
}

function checkName({ resource, name, spec, topicField, topic }: Declared): Finding | [] {
  if (isOpen(topicField) || topicField.text === undefined) return [];
  // Of a resource's name, Kubernetes refuses all that Kafka does, but for the longest.
  const ownFault = topicField !== name || (topic.length > 249 && topic.length <= 253);
  if (ownFault && !isTopicName(topic)) {
    const meant = topic.trim().replace(/[^\w.-]+/g, '-');
    const message = `Kafka refuses the topic name ${code(topic)}. Use 1 to 249 ASCII letters, digits, \`.\`, \`_\` and \`-\`${/^\.+$/.test(topic) ? ', and not only dots' : ''}.`;
    const fix = isTopicName(meant) ? suggestion(`Change it to ${code(meant)}`, setValue(topicField, meant)) : undefined;
    return rules.invalidName.at(topicField, message, { fixes: [fix] });
  }
  const made = resource.root.get('status', 'topicName');
  if (!made.text || isOpen(made) || made.text === topicField.text) return [];
  const message = `The status says that this topic is ${code(made.text)} in Kafka, so the operator refuses the name ${code(topic)}. Restore it, or drop \`status\` if this is a new resource.`;
  // Applying a status changes nothing, so one that was copied along with another resource does no harm.
  const exported = resource.root.get('metadata', 'uid').exists;
  return rules.renamed.at(topicField, message, {
    severity: exported || topicField !== name ? 'error' : 'warning',
    fixes: [suggestion(`Keep the name ${code(made.text)}`, setValue(spec.get('topicName'), made.text))],
  });
}

function checkSize(declared: Declared, { host, versions }: Setting): Finding[] {
  const { spec } = declared;
  const { partitions, replicas, minInsyncReplicas } = figuresOf(declared, host);
  const findings: Finding[] = [];
  const [count, least] = [replicas.value ?? 0, minInsyncReplicas.value ?? 0];
  if (host?.brokers !== undefined && replicas.source === 'topic' && count > host.brokers) {
    const message = `The topic asks for ${plural(count, 'replica')} and the Kafka ${code(host.kafka.name)} has ${plural(host.brokers, 'broker')}, so Kafka refuses it. Lower \`replicas\`, or add brokers.`;
    const fixes = [suggestion(`Lower it to ${host.brokers}`, setValue(spec.get('replicas'), host.brokers))];
    findings.push(rules.replicasAboveBrokers.at(spec.get('replicas'), message, { fixes }));
  }
  const own = minInsyncReplicas.source === 'topic';
  if (count > 0 && least > count && (own || replicas.source === 'topic')) {
    const message = `The topic has ${plural(count, 'replica')} and ${own ? 'its' : "the Kafka's"} \`${MIN_ISR}\` is ${least}, so ${minIsrOutcome(versions.likely)}. Give it more replicas, or a lower \`${MIN_ISR}\`.`;
    const severity = capsMinIsr(versions.likely) ? 'info' : 'warning';
    findings.push(
      minIsrAboveReplicas.at(own ? spec.get('config', MIN_ISR) : spec.get('replicas'), message, { severity }),
    );
  }
  if (host?.kraft && partitions.source === 'topic' && (partitions.value ?? 0) > MAX_NEW_PARTITIONS) {
    const message = `A KRaft controller refuses to make ${plural(partitions.value ?? 0, 'partition')} at once. For a new topic, start below 10,000 and raise it in steps.`;
    findings.push(rules.tooManyPartitions.at(spec.get('partitions'), message));
  }
  return findings;
}

function checkSpec(declared: Declared): Finding | [] {
  const { resource, spec, name } = declared;
  // In `v1`, the API server asks for it.
  if (!lacksSpec(declared) || resource.version === 'v1') return [];
  const message = 'This topic has no `spec`, so the operator skips it. Write `spec: {}` for the defaults.';
  return rules.withoutSpec.at(name, message, { fixes: [suggestion('Add `spec: {}`', setValue(spec, {}))] });
}

/** Not for a topic that the operator is told to leave alone. */
export const checkTopic = memoize(
  (
    declared: Declared,
    versions: KafkaVersions,
    release: Release,
    operator: EntityOperator | undefined,
    host: Host | undefined,
  ): readonly Finding[] => {
    const setting = settingOf(versions, release, operator, host);
    const findings = [...checkSize(declared, setting), ...checkConfig(declared.spec.get('config'), setting)];
    return findings.concat(checkManaged(declared, setting), checkName(declared), checkSpec(declared));
  },
);
