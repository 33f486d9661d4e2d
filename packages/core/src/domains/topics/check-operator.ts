/** What is wrong with a Topic Operator, or with the lack of one. */
import { formatCount } from '../../base/limits.ts';
import { capitalised, code, listOf, plural } from '../../base/words.ts';
import type { Finding } from '../../model/problem.ts';
import { suggestion } from '../../model/rule.ts';
import { setValue } from '../../source/edit.ts';
import { knownValue, readVariable } from '../../workspace/env.ts';
import type { EntityOperator } from '../entity/operators.ts';
import { type Host, isBidirectional, QUEUE_VARIABLE, SASL, SIZE_VARIABLES } from './host.ts';
import type { Declared } from './read.ts';
import * as rules from './rules.ts';

const NEEDED = ['STRIMZI_NAMESPACE', 'STRIMZI_KAFKA_BOOTSTRAP_SERVERS'];
const MECHANISMS = ['plain', 'scram-sha-256', 'scram-sha-512'];
const DEFAULT_QUEUE = 1024;

/** Empty where it is not set, and undefined where the files do not show it. */
function textOf(operator: EntityOperator, name: string): string | undefined {
  const variable = readVariable(operator, name);
  if (variable) return knownValue(variable);
  const { container } = operator;
  const env = container.get('env');
  return container.get('envFrom').exists ||
    env.unknown ||
    env.items.some((entry) => entry.get('name').string === undefined || entry.get('name').unknown)
    ? undefined
    : '';
}

function checkMissing({ resource, section }: EntityOperator, topics: readonly Declared[]): Finding[] {
  if (!section || topics.length === 0 || section.parent?.unknown) return [];
  const names = topics.map((topic) => code(topic.resource.name));
  const message = `The Kafka ${code(resource.name)} has no \`entityOperator.topicOperator\`, so nothing makes ${listOf(names, 'or', 3)}. Add it, unless a standalone Topic Operator runs elsewhere.`;
  const span = section.parent?.node ? section.keySpan : resource.root.get('metadata', 'name').span;
  return [
    rules.noOperator.at(section, message, {
      span,
      fixes: [suggestion('Add `topicOperator: {}`', setValue(section, {}))],
    }),
  ];
}

function refusal(operator: EntityOperator, name: string, expects: string): Finding {
  const field = readVariable(operator, name)?.field ?? operator.container.get('env');
  const message = `${capitalised(operator.title)} does not start unless ${code(name)} is ${expects}.`;
  return rules.invalidVariable.at(field, message, { about: `${operator.resource.id} ${name}` });
}

function checkStandalone(operator: EntityOperator): Finding[] {
  const sasl = textOf(operator, SASL.enabled)?.toLowerCase() === 'true' && textOf(operator, SASL.custom) === '';
  const needed = [...NEEDED, ...(sasl ? [SASL.username, SASL.password] : [])];
  const findings = needed.flatMap((name) => (textOf(operator, name) === '' ? refusal(operator, name, 'set') : []));
  const mechanism = sasl ? textOf(operator, SASL.mechanism) : undefined;
  if (mechanism === undefined || MECHANISMS.includes(mechanism)) return findings;
  return [...findings, refusal(operator, SASL.mechanism, listOf(MECHANISMS.map(code), 'or'))];
}

function checkSizes(operator: EntityOperator, topics: readonly Declared[]): Finding[] {
  const invalid = SIZE_VARIABLES.filter((name) => !/^(?:\+?0*[1-9]\d*)?$/.test(textOf(operator, name) ?? ''));
  if (invalid.length > 0) return invalid.map((name) => refusal(operator, name, 'a whole number above zero'));
  const written = textOf(operator, QUEUE_VARIABLE);
  const size = Number(written || DEFAULT_QUEUE);
  const count = topics.length > size ? new Set(topics.map(({ resource }) => resource.id)).size : 0;
  if (written === undefined || count <= size) return [];
  const field = readVariable(operator, QUEUE_VARIABLE)?.field ?? operator.section ?? operator.container.get('env');
  const message = `${capitalised(operator.title)} has ${plural(count, 'topic')} and a queue of ${formatCount(size)} events, and stops if that fills. Set \`${QUEUE_VARIABLE}\` above the number of topics.`;
  return [rules.queueTooShort.at(field, message)];
}

/** `topics` are those that it takes, or would take if it ran. */
export function checkOperator(
  operator: EntityOperator,
  host: Host | undefined,
  topics: readonly Declared[],
): Finding[] {
  if (!operator.runs) return checkMissing(operator, topics);
  if (isBidirectional(operator, host)) return [];
  return [...(operator.section ? [] : checkStandalone(operator)), ...checkSizes(operator, topics)];
}
