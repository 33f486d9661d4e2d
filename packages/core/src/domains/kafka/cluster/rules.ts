import { defineRule } from '../../../model/rule.ts';
import { documents, kafka, pool } from '../../../model/samples.ts';

const running = (version: string): string => documents(`${kafka()}    version: ${version}\n`, pool());

export const unsupportedKafka = defineRule({
  code: 'unsupported-kafka-version',
  area: 'kraft',
  severity: 'warning',
  title: 'The release does not run this Kafka version',
  explanation:
    'Each Strimzi release runs two minor versions of Kafka, and its operator refuses a cluster that asks for another. A vendor’s build may run others, so this is not an error. Where the release is only assumed, it is a note that yours is probably a different one.',
  example: { bad: running('3.9.0'), good: running('4.2.0'), settings: { strimzi: '1.2' } },
});
