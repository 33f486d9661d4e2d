/** The `config` of Cruise Control and of ZooKeeper. The brokers' own is a topic of its own. */

import { code } from '../../../base/words.ts';
import type { Finding } from '../../../model/problem.ts';
import { suggestion } from '../../../model/rule.ts';
import { remove } from '../../../source/edit.ts';
import type { Part } from './parts.ts';
import { droppedComponentOption, invalidComponentOption } from './rules/components.ts';

interface Managed {
  readonly prefixes: readonly string[];
  /** Whole keys that are kept anyway. */
  readonly kept: readonly string[];
}

const managed = (prefixes: string, kept: string): Managed => ({ prefixes: prefixes.split(' '), kept: kept.split(' ') });

/** The operator lowers a key before it compares, so those of its ZooKeeper prefixes that have capitals match nothing. */
const MANAGED: ReadonlyMap<string, Managed> = new Map([
  [
    'cruiseControl',
    managed(
      'bootstrap.servers client.id zookeeper. network. security. failed.brokers.zk.path webserver.http. webserver.api.urlprefix webserver.session.path webserver.accesslog. two.step. request.reason.required metric.reporter.sampler.bootstrap.servers capacity.config.file self.healing. ssl. kafka.broker.failure.detection.enable topic.config.provider.class',
      'ssl.cipher.suites ssl.protocol ssl.enabled.protocols webserver.http.cors.enabled webserver.http.cors.origin webserver.http.cors.exposeheaders',
    ),
  ],
  [
    'zookeeper',
    managed(
      'server. quorum.auth snapshot.trust.empty 4lw.commands.whitelist ssl.',
      ['protocol', 'enabledProtocols', 'ciphersuites', 'hostnameVerification']
        .map((key) => `ssl.${key} ssl.quorum.${key}`)
        .join(' '),
    ),
  ],
]);

export function checkComponentConfig(part: Part): Finding[] {
  return part.containers.flatMap(({ spec }) => {
    const table = MANAGED.get(spec.name);
    if (!table) return [];
    return spec.get('config').fields.flatMap((field) => {
      const { name } = field;
      if (field.isList || field.isMap) {
        const message = `${code(name)} holds a ${field.isList ? 'list' : 'map'}, ${part.refusal}. Write one text, with commas between its items.`;
        return invalidComponentOption.at(field, message, { blocks: part.blocks });
      }
      if (table.kept.includes(name) || !table.prefixes.some((prefix) => name.toLowerCase().startsWith(prefix)))
        return [];
      const message = `The operator keeps ${code(name)} from ${part.name}, and says so only in its log. Remove it.`;
      const fixes = [suggestion(`Remove ${code(name)}`, remove(field))];
      return droppedComponentOption.at(field, message, { span: field.keySpan, fixes });
    });
  });
}
