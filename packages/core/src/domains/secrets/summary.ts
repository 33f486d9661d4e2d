import { code, listOf, plural } from '../../base/words.ts';
import type { Summary } from '../../model/item.ts';
import type { UserSecret } from './types.ts';

export type SecretStatus = 'same' | 'differs' | 'none' | 'refused' | 'blocked' | 'unknown';

export function secretStatus({ detail: { outcome, differences, blockedBy } }: UserSecret): SecretStatus {
  if (blockedBy && outcome.state === 'made') return 'blocked';
  if (outcome.state !== 'made') return outcome.state;
  return differences.length > 0 ? 'differs' : 'same';
}

export const mayBePruned = ({ name, detail }: UserSecret): boolean => name !== null && !detail.pruning.stopped;

export const labelCount = (labels: object | null): number => Object.keys(labels ?? {}).length;

const TONES: Record<SecretStatus, Summary['tone']> = {
  refused: 'error',
  blocked: 'error',
  unknown: 'info',
  differs: 'info',
  same: 'ok',
  none: 'info',
};

function sentenceFor(secret: UserSecret, status: SecretStatus): string {
  const [user, name] = [code(secret.user), code(secret.name ?? '')];
  const released = plural(labelCount(secret.releasedLabels), 'label');
  if (status === 'none') return `The user ${user} gets no Secret.`;
  if (status === 'refused') return `The User Operator makes no Secret for ${user}.`;
  if (status === 'blocked') return `An error blocks the Secret ${name}, so these labels hold only once it is mended.`;
  if (status === 'unknown') return `The labels of the Secret of ${user} cannot be worked out from these files.`;
  if (status === 'same') return `The Secret ${name} gets ${released}, the same as designed and as released.`;
  if (!secret.designedLabels) return `The Secret ${name} gets ${released} as released, and is refused as designed.`;
  return `The Secret ${name} gets ${plural(labelCount(secret.designedLabels), 'label')} as designed, but ${released} as released.`;
}

const PHRASES: readonly (readonly [SecretStatus, string, string])[] = [
  ['refused', 'is refused', 'are refused'],
  ['blocked', 'is blocked by an error', 'are blocked by an error'],
  ['differs', 'gets different labels as released', 'get different labels as released'],
  ['same', 'gets the same labels as designed and as released', 'get the same labels as designed and as released'],
  ['unknown', 'cannot be worked out', 'cannot be worked out'],
  ['none', 'gets no Secret', 'get no Secret'],
];

export function summarizeSecrets(secrets: readonly UserSecret[]): Summary {
  const counts = new Map<SecretStatus, number>();
  for (const status of secrets.map(secretStatus)) counts.set(status, (counts.get(status) ?? 0) + 1);
  const present = PHRASES.filter(([status]) => counts.has(status));
  const [[first, , allPhrase] = ['none', '', ''] as const] = present;
  const tone = first === 'same' && counts.has('unknown') ? 'info' : TONES[first];
  const [only] = secrets;
  if (only && secrets.length === 1) return { tone, sentence: sentenceFor(only, first) };
  const users = plural(secrets.length, 'user');
  if (present.length === 1)
    return { tone, sentence: `${secrets.length === 2 ? 'Both users' : `All ${users}`} ${allPhrase}.` };
  const parts = present.map(([status, one, many]) => {
    const phrase = plural(counts.get(status) ?? 0, one, many);
    return status === 'same' && counts.has('differs') ? phrase.replace(/ as designed.*/, ' either way') : phrase;
  });
  return { tone, sentence: `Of ${users}, ${listOf(parts)}.` };
}
