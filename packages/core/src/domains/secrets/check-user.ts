/** What is wrong with one KafkaUser by itself. */

import { code } from '../../base/words.ts';
import type { Finding } from '../../model/problem.ts';
import { suggestion } from '../../model/rule.ts';
import { remove, renameKey } from '../../source/edit.ts';
import type { Field } from '../../source/field.ts';
import { isKubernetesKey, isReservedOnUser, isStrimziKey, KUBERNETES_DOMAIN, OPERATOR_KEYS } from './keys.ts';
import { reservedKey, templateKeyDropped, userNameTooLong } from './rules.ts';
import type { LabelRow } from './types.ts';
import { LONGEST_TLS_NAME, type User } from './user.ts';

/** `prune` covers the maps that exist only to hold the key. */
const removal = (field: Field, prune: number) => suggestion(`Remove ${code(field.name)}`, remove(field, { prune }));

const TEMPLATE_DEPTH = 4;

function checkOwnLabels(user: User, rows: readonly LabelRow[]): Finding[] {
  const reserved = user.labels.filter((label) => isReservedOnUser(label.name));
  if (reserved.length === 0) return [];
  const fates = new Map(rows.filter((row) => row.origin === 'inherited').map((row) => [row.key, row.released.state]));
  return reserved.flatMap((label) => {
    const state = fates.get(label.name);
    if (state === 'unknown' || (state === 'removed' && !user.getsSecret)) return [];
    const consequence =
      state === 'removed'
        ? 'so as designed the user is refused. Released operators let it pass only because the pattern drops it first'
        : 'so the User Operator refuses this user';
    const message = `The label ${code(label.name)} is reserved for Strimzi, ${consequence}. Remove it, or use a domain of your own.`;
    return reservedKey.at(label, message, {
      span: label.keySpan,
      fixes: [removal(label, 1)],
      blocks: state === 'removed' ? null : 'user',
    });
  });
}

function checkTemplateKey(field: Field, noun: 'label' | 'annotation'): Finding | [] {
  const { name, keySpan: span } = field;
  if (isStrimziKey(name)) {
    const message = `The Secret template may hold no ${noun} that starts \`strimzi.io/\`, so ${code(name)} makes the User Operator refuse this user. Remove it, or use a domain of your own.`;
    return reservedKey.at(field, message, { span, fixes: [removal(field, TEMPLATE_DEPTH)] });
  }
  if (!isKubernetesKey(name)) return [];
  const short = name.slice(KUBERNETES_DOMAIN.length);
  const result = noun === 'label' && OPERATOR_KEYS.includes(name) ? "keeps the operator's value" : 'never gets it';
  const message = `The User Operator skips the template ${noun} ${code(name)}, like all that start \`${KUBERNETES_DOMAIN}\`, so the Secret ${result}. Use another key.`;
  const free = /^[\w.-]+$/.test(short) && !field.parent?.get(short).node;
  const rename = suggestion(`Rename it to ${code(short)}`, free ? renameKey(field, short) : undefined);
  return templateKeyDropped.at(field, message, { span, fixes: [rename, removal(field, TEMPLATE_DEPTH)] });
}

export function checkUser(user: User, rows: readonly LabelRow[]): Finding[] {
  const findings = checkOwnLabels(user, rows);
  if (user.nameTooLong) {
    const message = `This name has ${user.resource.name.length} characters and a certificate's common name holds ${LONGEST_TLS_NAME}, so the User Operator refuses this \`tls\` user. Shorten the name, or use \`scram-sha-512\`.`;
    findings.push(userNameTooLong.at(user.name, message));
  }
  if (!user.getsSecret) return findings;
  return findings.concat(
    user.templateLabels.flatMap((field) => checkTemplateKey(field, 'label')),
    user.annotations.fields.flatMap((field) => checkTemplateKey(field, 'annotation')),
  );
}
