import { code, listOf, plural, type UserSecret } from '@slipway/core/view';
import type { Tone } from '../../../ui/SeverityIcon.tsx';

export type Standing = 'same' | 'differs' | 'none' | 'refused' | 'unknown';

export function standingOf({ detail: { outcome, differences } }: UserSecret): Standing {
  if (outcome.state !== 'made') return outcome.state;
  return differences.length > 0 ? 'differs' : 'same';
}

export const isExposed = ({ name, detail }: UserSecret): boolean => name !== null && !detail.pruning.stopped;

export const sizeOf = (labels: object | null): number => Object.keys(labels ?? {}).length;

interface Summary {
  tone: Tone;
  text: string;
}

const TONES: Record<Standing, Tone> = { refused: 'error', unknown: 'info', differs: 'info', same: 'ok', none: 'info' };

function sentenceFor(secret: UserSecret, standing: Standing): string {
  const [user, name] = [code(secret.user), code(secret.name ?? '')];
  const released = plural(sizeOf(secret.releasedLabels), 'label');
  if (standing === 'none') return `The user ${user} gets no Secret.`;
  if (standing === 'refused') return `The User Operator makes no Secret for ${user}.`;
  if (standing === 'unknown') return `The labels of the Secret of ${user} cannot be worked out from these files.`;
  if (standing === 'same') return `The Secret ${name} gets ${released}, the same as designed and as released.`;
  if (!secret.designedLabels) return `The Secret ${name} gets ${released} as released, and is refused as designed.`;
  return `The Secret ${name} gets ${plural(sizeOf(secret.designedLabels), 'label')} as designed, but ${released} as released.`;
}

const PHRASES: readonly (readonly [Standing, string, string])[] = [
  ['refused', 'is refused', 'are refused'],
  ['differs', 'gets different labels as released', 'get different labels as released'],
  ['same', 'gets the same labels as designed and as released', 'get the same labels as designed and as released'],
  ['unknown', 'cannot be worked out', 'cannot be worked out'],
  ['none', 'gets no Secret', 'get no Secret'],
];

/** The sentence that the preview opens with. */
export function summarise(secrets: readonly UserSecret[]): Summary {
  const counts = new Map<Standing, number>();
  for (const standing of secrets.map(standingOf)) counts.set(standing, (counts.get(standing) ?? 0) + 1);
  const present = PHRASES.filter(([standing]) => counts.has(standing));
  const [[first, , allPhrase] = ['none', '', ''] as const] = present;
  const tone = first === 'same' && counts.has('unknown') ? 'info' : TONES[first];
  const [only] = secrets;
  if (only && secrets.length === 1) return { tone, text: sentenceFor(only, first) };
  const users = plural(secrets.length, 'user');
  if (present.length === 1)
    return { tone, text: `${secrets.length === 2 ? 'Both users' : `All ${users}`} ${allPhrase}.` };
  const parts = present.map(([standing, one, many]) => {
    const phrase = plural(counts.get(standing) ?? 0, one, many);
    return standing === 'same' && counts.has('differs') ? phrase.replace(/ as designed.*/, ' either way') : phrase;
  });
  return { tone, text: `Of ${users}, ${listOf(parts)}.` };
}
