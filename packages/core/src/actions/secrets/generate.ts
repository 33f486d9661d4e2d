import { memoize } from '../../base/memo.ts';
import { isDnsSubdomain } from '../../base/names.ts';
import { code, listOf } from '../../base/words.ts';
import { resolveSecrets } from '../../domains/secrets/index.ts';
import type { LabelView, UserSecret } from '../../domains/secrets/types.ts';
import { type ItemRef, refAmong } from '../../model/item.ts';
import { type Generated, type Refusal, refuse } from '../../model/output.ts';
import type { Analysis } from '../../report/analysis.ts';
import { hasPlaceholder } from '../../source/placeholders.ts';
import { renderComment, renderDocuments } from '../../source/render.ts';
import { problemsOf } from './context.ts';
import { locate, USER_IS_GONE } from './locate.ts';

export interface SecretOptions {
  /** The default is `designed`. A comment then says where released operators differ. */
  readonly view?: LabelView;
  /** One user only. Null stands for the sample user. */
  readonly item?: ItemRef | null;
}

const labelsOf = (secret: UserSecret, view: LabelView) =>
  view === 'designed' ? secret.designedLabels : secret.releasedLabels;

/** Why a user has no manifest, or undefined where it has one. */
function skipReason(secret: UserSecret, view: LabelView): string | undefined {
  const { name, detail } = secret;
  if (labelsOf(secret, view) === null) {
    return detail.outcome.state === 'made' ? 'Only released operators accept it.' : detail.outcome.reason;
  }
  const usable = name !== null && (isDnsSubdomain(name) || hasPlaceholder(name));
  return usable ? undefined : `${code(name ?? '')} is not a valid name for a Secret.`;
}

const wrapped = (text: string): string => text.replace(/(.{1,76})(?: |$)/g, '$1\n').trimEnd();

const manifestOf = memoize((secret: UserSecret, view: LabelView): string => {
  const { name, namespace, detail } = secret;
  const annotations = Object.keys(detail.annotations).length > 0 ? detail.annotations : undefined;
  const metadata = { name, namespace, labels: labelsOf(secret, view), annotations };
  const comment = view === 'designed' ? wrapped(detail.differences.join(' ')) : undefined;
  return renderDocuments([{ comment, value: { apiVersion: 'v1', kind: 'Secret', metadata, type: 'Opaque' } }]);
});

const MAX_NOTES = 5;

function explainSkipped(skipped: readonly UserSecret[], view: LabelView): string[] {
  const notes = skipped
    .slice(0, MAX_NOTES)
    .map((secret) => `No Secret is shown for ${code(secret.user)}. ${skipReason(secret, view)}`);
  const rest = skipped.slice(MAX_NOTES).map(({ user }) => code(user));
  return rest.length > 0 ? [...notes, `Also left out: ${listOf(rest)}.`] : notes;
}

/** Says which of the Secrets that are shown an error keeps from being made. */
function explainBlocked({ report, index }: Analysis, shown: readonly UserSecret[]): string[] {
  const [all, wanted] = [resolveSecrets(index).items, new Set(shown)];
  const blocked = report.secrets.filter(({ detail }, at) => detail.blockedBy && wanted.has(all[at] as UserSecret));
  const reason = blocked[0]?.detail.blockedBy?.reason;
  const users = listOf(blocked.map(({ user }) => code(user)));
  return reason === undefined ? [] : [`As the files stand, no Secret is made for ${users}. ${reason}`];
}

function refusalFor(analysis: Analysis, skipped: readonly UserSecret[], view: LabelView): Refusal {
  const [first] = skipped;
  if (!first) return refuse('The files have no KafkaUser. Add one with `tls` or `scram-sha-512` authentication.');
  const found = locate(analysis, { item: refAmong(resolveSecrets(analysis.index).items, first) });
  const errors = found ? problemsOf(found).filter(({ severity }) => severity === 'error') : [];
  return refuse(
    explainSkipped(skipped, view).join(' '),
    errors.flatMap(({ fixes }) => fixes),
  );
}

/** The metadata of each user's Secret. It holds no data, since only the operator can make the credentials. */
export function generateSecrets(
  analysis: Analysis,
  { view = 'designed', item }: SecretOptions = {},
): Generated | Refusal {
  const one = item === undefined ? undefined : locate(analysis, { item })?.secret;
  if (item !== undefined && !one) return USER_IS_GONE;
  const secrets = one ? [one] : resolveSecrets(analysis.index).items;
  const made = secrets.filter((secret) => !skipReason(secret, view));
  const skipped = secrets.filter((secret) => skipReason(secret, view));
  if (made.length === 0) return refusalFor(analysis, skipped, view);
  const body = made.map((secret) => manifestOf(secret, view)).join('---\n');
  const heading = `Secret metadata as ${view}.\nThe User Operator adds the credentials and an owner reference.`;
  const open = hasPlaceholder(body) ? ['Placeholders are left as written, since their values are not known.'] : [];
  return {
    ok: true,
    text: renderComment(heading) + body,
    fileName: one?.name && isDnsSubdomain(one.name) ? `${one.name}-secret.yaml` : 'user-secrets.yaml',
    destination:
      'Use it in a review, or to test a policy or a label selector. Do not apply it: the User Operator makes these Secrets.',
    notes: [...explainBlocked(analysis, made), ...explainSkipped(skipped, view), ...open],
  };
}
