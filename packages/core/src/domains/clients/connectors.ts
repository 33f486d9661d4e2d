/** What a KafkaConnector or a KafkaRebalance needs of the resource that its label names. */
import { addTo, flatMap } from '../../base/collections.ts';
import { CLUSTER_LABEL } from '../../base/names.ts';
import { agree, code, listOf } from '../../base/words.ts';
import type { Finding } from '../../model/problem.ts';
import { suggestion } from '../../model/rule.ts';
import { setValue } from '../../source/edit.ts';
import type { Field } from '../../source/field.ts';
import { hasPlaceholder } from '../../source/placeholders.ts';
import type { WorkspaceIndex } from '../../workspace/index.ts';
import { knownNamespace, Nearby } from '../../workspace/nearby.ts';
import { annotationOf, type Resource } from '../../workspace/resources.ts';
import { clientsOf, wholeKafkas } from './resources.ts';
import { connectorsOff, noConnect, rebalanceUnserved } from './rules.ts';

const SWITCH = 'strimzi.io/use-connector-resources';
const ANY_NAME = '';

const labelOf = ({ root }: Resource): Field => root.get('metadata', 'labels', CLUSTER_LABEL);

/** A placeholder stands for the field, or for a map above it. */
const isOpen = (field: Field | undefined): boolean => field !== undefined && (field.unknown || isOpen(field.parent));

function isOff(connect: Resource): boolean {
  const annotation = annotationOf(connect, SWITCH);
  return !isOpen(annotation) && annotation.text?.toLowerCase() !== 'true';
}

function switchedOff(connect: Resource, connectors: readonly Resource[]): Finding {
  const annotation = annotationOf(connect, SWITCH);
  const state = annotation.exists
    ? `\`${SWITCH}\` is ${code(annotation.text ?? '')}, which counts as off`
    : `${code(connect.name)} lacks the annotation \`${SWITCH}\``;
  const names = listOf(
    connectors.map(({ name }) => code(name)),
    'and',
    3,
  );
  const message = `${state}, so the operator refuses the ${agree(connectors, 'connector', 'connectors')} ${names}. Set it to \`"true"\`. The operator then deletes connectors that were made through the REST API.`;
  const isCertain = connectors.some(({ namespace }) => namespace === connect.namespace);
  return connectorsOff.at(annotation.exists ? annotation : connect.root.get('metadata', 'name'), message, {
    severity: isCertain ? 'error' : 'warning',
    fixes: [suggestion('Switch KafkaConnector resources on', setValue(annotation, 'true'))],
  });
}

export function checkConnectors(index: WorkspaceIndex): Finding[] {
  const connectors = clientsOf(index, 'KafkaConnector');
  if (connectors.length === 0) return [];
  const all = clientsOf(index, 'KafkaConnect');
  const connects = new Nearby(all, ({ name }) => [name, ANY_NAME]);
  const mayHideOne = all.some(({ name }) => hasPlaceholder(name)) || index.mayHide(/kind:\s*["']?KafkaConnect\b/);
  const refused = new Map<Resource, Resource[]>();

  /** What the files show of a label that names none of their KafkaConnects. */
  function whyAstray(connector: Resource, name: string, beside: readonly Resource[]): string | undefined {
    const [elsewhere] = connects.all(name);
    if (elsewhere)
      return `The KafkaConnect ${code(name)} of these files is in ${code(elsewhere.namespace)}, and a connector runs only on one in its own namespace, ${code(connector.namespace)}.`;
    if (index.membership.named(name).length > 0)
      return `${code(name)} is a Kafka, but a connector’s label must name a KafkaConnect.`;
    return beside.length > 0 ? `No KafkaConnect in these files is called ${code(name)}.` : undefined;
  }

  function check(connector: Resource): Finding[] {
    const label = labelOf(connector);
    const { cluster: name } = connector;
    if (isOpen(label)) return [];
    const found = name ? connects.find(name, knownNamespace(connector), connector) : [];
    const connect = found?.at(-1);
    if (connect && found?.every(isOff)) addTo(refused, connect, connector);
    if (!found || connect || (name && mayHideOne)) return [];
    const beside = connects.find(ANY_NAME, knownNamespace(connector), connector) ?? [];
    const why = name
      ? whyAstray(connector, name, beside)
      : `It has no \`${CLUSTER_LABEL}\` label to name its KafkaConnect.`;
    if (!why) return [];
    const names = [...new Set(beside.map((one) => one.name))].filter((one) => one !== '').slice(0, 3);
    const advice =
      names.length > 0 ? `Set the label to ${listOf(names.map(code), 'or')}.` : 'Name one in its namespace.';
    const fixes = names.map((one) => suggestion(`Run it on ${code(one)}`, setValue(label, one)));
    const message = `${why} ${name ? 'Unless that one is deployed from elsewhere, the' : 'The'} connector never starts. ${advice}`;
    return [noConnect.at(label.exists ? label : connector.root.get('metadata', 'name'), message, { fixes })];
  }

  return flatMap(connectors, check).concat([...refused].map(([connect, own]) => switchedOff(connect, own)));
}

export function checkRebalances(index: WorkspaceIndex): Finding[] {
  // A template only holds settings for other rebalances.
  const rebalances = clientsOf(index, 'KafkaRebalance').filter(
    (one) => (annotationOf(one, 'strimzi.io/rebalance-template').text ?? 'false') === 'false',
  );
  if (rebalances.length === 0) return [];
  const kafkas = new Nearby(wholeKafkas(index.kafkas));
  return flatMap(rebalances, (rebalance) => {
    const label = labelOf(rebalance);
    if (isOpen(label)) return [];
    if (!rebalance.cluster) {
      const message = `It has no \`${CLUSTER_LABEL}\` label, so the operator refuses it. Add one that names its Kafka.`;
      return [rebalanceUnserved.at(rebalance.root.get('metadata', 'name'), message, { severity: 'warning' })];
    }
    const found = kafkas.find(rebalance.cluster, knownNamespace(rebalance), rebalance) ?? [];
    const sections = found.map(({ root }) => root.get('spec', 'cruiseControl'));
    const [section] = sections;
    if (!section || sections.some((one) => one.exists || isOpen(one))) return [];
    const message = `The Kafka ${code(rebalance.cluster)} has no \`spec.cruiseControl\`, so the operator refuses this KafkaRebalance. Add Cruise Control to it.`;
    const isCertain = found.length === 1 && found[0]?.namespace === rebalance.namespace;
    const fixes = found.length === 1 ? [suggestion('Add Cruise Control', setValue(section, {}))] : [];
    return [rebalanceUnserved.at(label, message, { severity: isCertain ? 'error' : 'warning', fixes })];
  });
}
