/** The application's own settings, after those that connect it. */
import type { Generated } from '../../model/output.ts';
import type { Analysis } from '../../report/analysis.ts';
import type { Access } from '../recipes/access.ts';
import { clientProperties } from '../recipes/client.ts';
import { block, type Login } from '../recipes/credentials.ts';
import { librdkafkaProperties } from '../recipes/librdkafka.ts';
import type { Answers } from './form.ts';
import type { ClientSettings } from './types.ts';

/** Both libraries spell these alike. Each is written out where their defaults differ. */
function roleBlock({ role, topic, group, transactionalId }: Answers): string {
  if (role === 'consumer')
    return block([`A consumer of the topic ${topic}.`], `group.id=${group}`, 'isolation.level=read_committed');
  const idempotent = ['acks=all', 'enable.idempotence=true'];
  if (role === 'producer') return block([`An idempotent producer to the topic ${topic}.`], ...idempotent);
  const each = transactionalId.endsWith('*')
    ? [`Give each instance its own ID that starts with ${transactionalId.slice(0, -1)}`]
    : [];
  const id = transactionalId.replace(/\*$/, '0');
  return block([`A transactional producer to the topic ${topic}.`, ...each], ...idempotent, `transactional.id=${id}`);
}

export function clientSettings(
  analysis: Analysis,
  access: Access,
  login: Login | undefined,
  answers: Answers,
): ClientSettings {
  const withRole = (generated: Generated, ending: string): Generated => ({
    ...generated,
    text: `${generated.text}\n${roleBlock(answers)}`,
    fileName: `${answers.application}${ending}`,
  });
  return {
    java: withRole(clientProperties(analysis, access, login), '.properties'),
    librdkafka: withRole(librdkafkaProperties(analysis, access, login), '.librdkafka.conf'),
  };
}
