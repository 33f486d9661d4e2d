import { code, listOf, plural } from '../../base/words.ts';
import { stopPruningEdits } from '../../domains/secrets/argo.ts';
import { setPatternEdits, unsetPatternEdits } from '../../domains/secrets/edits.ts';
import { resolveSecrets } from '../../domains/secrets/index.ts';
import { samplePattern } from '../../domains/secrets/samples.ts';
import { isExposed, type User } from '../../domains/secrets/user.ts';
import { type Refusal, type Rewrite, refuse } from '../../model/output.ts';
import type { Analysis } from '../../report/analysis.ts';
import { rewriteOf } from '../../report/transaction.ts';
import type { Operation } from '../../source/operation.ts';
import { renderComment } from '../../source/render.ts';
import { problemsOf } from './context.ts';
import { type AboutUser, freePath, type Located, locate, USER_IS_GONE } from './locate.ts';

const fixesFor = (found: Located) => problemsOf(found).flatMap(({ fixes }) => fixes);

/** With no Kafka to edit, the pattern goes into a fragment, which previews at once and is ready to paste. */
function inNewFragment(found: Located, pattern: string, title: string): Rewrite | Refusal {
  const { analysis, user } = found;
  const { cluster } = user.resource;
  const { kafkas, membership } = analysis.index;
  const kafkaIsHere =
    cluster === undefined ? kafkas.length > 0 : membership.named(cluster).some((one) => !one.fragment);
  if (kafkaIsHere) {
    return refuse('No User Operator in the files sees this user, so no pattern would reach it.', fixesFor(found));
  }
  const destination = `Merge this into \`spec\` of the Kafka${cluster ? ` ${code(cluster)}` : ''}, which is not in these files.`;
  const text = renderComment(destination) + samplePattern(pattern);
  const edits = [{ file: freePath(analysis, 'entity-operator.yaml'), start: 0, end: 0, text }];
  return { ok: true, title, edits, notes: [destination] };
}

/** Sets the pattern of a user's operator. Null takes the variable away, which is not the same as an empty pattern. */
export function setPattern(analysis: Analysis, about: AboutUser & { pattern: string | null }): Rewrite | Refusal {
  const found = locate(analysis, about);
  if (!found) return USER_IS_GONE;
  const { pattern } = about;
  const { operator, served } = found;
  const title = `${pattern === null ? 'Remove' : 'Set'} the exclusion pattern`;
  if (!operator)
    return pattern === null ? { ok: true, title, edits: [], notes: [] } : inNewFragment(found, pattern, title);
  if (operator.runs && operator.pattern?.value === pattern) return { ok: true, title, edits: [], notes: [] };
  const edits = pattern === null ? unsetPatternEdits(operator) : setPatternEdits(operator, pattern);
  if (!edits) {
    const cause = operator.container.get('env').isMap
      ? '`env` is one map where it must be a list'
      : 'it is shared through an alias, filled from a placeholder, or not a list';
    const reason = `The environment of ${operator.title} cannot be edited safely: ${cause}. Change it in ${code(operator.resource.doc.file)}.`;
    return refuse(reason, fixesFor(found));
  }
  const users = served?.users.length ?? 0;
  const notes = [
    ...(users > 1 ? [`The pattern applies to all ${plural(users, 'user')} of ${operator.title}.`] : []),
    ...(operator.runs ? [] : ['The Kafka had no User Operator, so this adds one.']),
  ];
  return rewriteOf(analysis, edits, { title, notes });
}

const ARGO_NOTES = [
  '`Prune=false` stops Argo CD deleting the Secret, and `IgnoreExtraneous` keeps the application from showing as out of sync. The operator copies both to the Secret on every release.',
  'Argo CD can instead track by annotation, as it does by default from version 3: `application.resourceTrackingMethod: annotation` in `argocd-cm`.',
];

export function protect(analysis: Analysis, users: readonly User[]): Rewrite | Refusal {
  const edits: Operation[] = [];
  const skipped: string[] = [];
  for (const { annotations, resource } of users) {
    const own = stopPruningEdits(annotations);
    if (own) edits.push(...own);
    else skipped.push(code(resource.name));
  }
  const byHand = `The Secret template of ${listOf(skipped)} is shared through an alias, or is not a map. Add \`argocd.argoproj.io/sync-options: Prune=false\` and \`argocd.argoproj.io/compare-options: IgnoreExtraneous\` to its \`metadata.annotations\` in the editor.`;
  if (edits.length === 0) return refuse(byHand);
  const title = `Stop Argo CD pruning ${plural(users.length - skipped.length, 'Secret')}`;
  return rewriteOf(analysis, edits, { title, notes: skipped.length > 0 ? [byHand, ...ARGO_NOTES] : ARGO_NOTES });
}

/** Adds the two Argo CD annotations to one user's Secret template, or with `all` to every user's that lacks them. */
export function stopPruning(analysis: Analysis, about: AboutUser & { all?: boolean }): Rewrite | Refusal {
  const { users } = resolveSecrets(analysis.index);
  if (users.length === 0) return refuse('The annotations go in a KafkaUser, and the files have none. Add one first.');
  const one = about.all ? undefined : locate(analysis, about)?.user;
  if (!one && !about.all) return USER_IS_GONE;
  const chosen = one ? [one] : users;
  const exposed = chosen.filter(isExposed);
  if (exposed.length > 0) return protect(analysis, exposed);
  if (!chosen.some(({ getsSecret }) => getsSecret)) {
    return refuse('There is no Secret to prune: only `tls` and `scram-sha-512` users get one.');
  }
  return refuse(`${one ? 'This' : 'Every'} Secret template has both annotations already.`);
}
