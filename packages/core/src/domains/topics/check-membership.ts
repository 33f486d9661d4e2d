/** Topics that no operator in the files takes. */
import { memoize } from '../../base/memo.ts';
import { CLUSTER_LABEL } from '../../base/names.ts';
import { capitalised, code, listOf } from '../../base/words.ts';
import type { Finding } from '../../model/problem.ts';
import { suggestion } from '../../model/rule.ts';
import { moveField, setValue } from '../../source/edit.ts';
import type { Field } from '../../source/field.ts';
import { hasPlaceholder } from '../../source/placeholders.ts';
import type { WorkspaceIndex } from '../../workspace/index.ts';
import { knownNamespace } from '../../workspace/nearby.ts';
import { annotationOf } from '../../workspace/resources.ts';
import type { EntityOperator } from '../entity/operators.ts';
import { type Cause, explainUnserved } from '../entity/unserved.ts';
import type { Declared } from './read.ts';
import * as rules from './rules.ts';

const labelOf = ({ resource }: Declared, key = CLUSTER_LABEL): Field => resource.root.get('metadata', 'labels', key);

const joinFix = (topic: Declared, cluster: string) =>
  suggestion(`Set \`${CLUSTER_LABEL}\` to ${code(cluster)}`, setValue(labelOf(topic), cluster));

const withoutLabel = memoize((topic: Declared, clusters: readonly string[]): Finding | undefined => {
  const { resource, name, labels } = topic;
  if (labelOf(topic).parent?.unknown || labels.some((label) => hasPlaceholder(label.name))) return undefined;
  const annotation = annotationOf(resource, CLUSTER_LABEL);
  if (annotation.text) {
    const message = `\`${CLUSTER_LABEL}\` is an annotation here, and a Topic Operator reads only the label, so the topic is never made. Make it a label.`;
    const fixes = [suggestion('Move it to the labels', moveField(annotation, labelOf(topic), annotation.text))];
    return rules.notServed.at(annotation, message, { span: annotation.keySpan, fixes });
  }
  const message = `The topic ${code(resource.name)} has no \`${CLUSTER_LABEL}\` label, so a Kafka's Topic Operator never makes it. Add the label, with the Kafka's name.`;
  return rules.notServed.at(name, message, { fixes: clusters.map((cluster) => joinFix(topic, cluster)) });
});

const ofAnotherKafka = memoize((topic: Declared, clusters: readonly string[], likely: boolean): Finding => {
  const message = `No Kafka here is named ${code(topic.resource.cluster ?? '')}, so no Topic Operator in the files makes this topic. Did you mean ${listOf(clusters.map(code), 'or')}?`;
  return rules.notServed.at(labelOf(topic), message, {
    severity: likely ? 'warning' : 'info',
    fixes: clusters.map((cluster) => joinFix(topic, cluster)),
  });
});

const unwatched = memoize((topic: Declared, watched: string, placed: boolean): Finding => {
  const { root, namespace, cluster = '' } = topic.resource;
  const field = root.get('metadata', 'namespace');
  const message = `This topic is in the namespace ${code(namespace)} and the Topic Operator of ${code(cluster)} watches ${code(watched)}, so it is never made. Move it there${placed ? '' : ', or choose that namespace in the settings'}.`;
  return rules.notServed.at(field.exists ? field : topic.name, message, {
    severity: placed ? 'warning' : 'info',
    fixes: [suggestion(`Set the namespace to ${code(watched)}`, setValue(field, watched))],
  });
});

const unselected = memoize((topic: Declared, { title, selector }: EntityOperator): Finding => {
  const wanted = [...selector].map(([key, value]) => code(value === undefined ? key : `${key}: ${value}`));
  const message = `${capitalised(title)} takes only topics with ${listOf(wanted)}, so nothing in the files makes this one. Label it so.`;
  return rules.notServed.at(labelOf(topic).exists ? labelOf(topic) : topic.name, message);
});

export function checkUnserved(
  topics: readonly Declared[],
  operators: readonly EntityOperator[],
  index: WorkspaceIndex,
): Map<Declared, Finding> {
  const standalone = new Map(operators.filter(({ section }) => !section).map((one) => [one.watches, one]));
  let hidden: boolean | undefined;
  const mayBeHidden = (): boolean =>
    (hidden ??= index.kafkas.some(({ id }) => hasPlaceholder(id)) || index.mayHide(/kind"?: *["']?Kafka\b/));

  function findingFor(topic: Declared, cause: Cause): Finding | undefined {
    if (cause.kind === 'unwatched') return unwatched(topic, cause.watched, cause.placed);
    const near = cause.clusters.length === 0 ? standalone.get(topic.resource.namespace) : undefined;
    if (near) return unselected(topic, near);
    if (cause.kind === 'no-label') return withoutLabel(topic, cause.clusters);
    if (cause.clusters.length === 0 || mayBeHidden()) return undefined;
    const likely = cause.meant !== undefined || knownNamespace(topic.resource) !== undefined;
    return ofAnotherKafka(topic, cause.meant ? [cause.meant] : cause.clusters, likely);
  }

  const findings = new Map<Declared, Finding>();
  for (const [topic, cause] of explainUnserved(topics, operators, index.membership)) {
    const finding = findingFor(topic, cause);
    if (finding) findings.set(topic, finding);
  }
  return findings;
}
