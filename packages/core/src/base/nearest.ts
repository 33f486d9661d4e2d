import { distance } from 'fastest-levenshtein';

/** The choice that `written` is most likely a misspelling of, if any is close enough. */
export function nearest(written: string, choices: Iterable<string>): string | undefined {
  if (written.length > 300) return undefined;
  const lower = written.toLowerCase();
  let best: string | undefined;
  let least = Math.max(2, Math.floor(written.length / 3)) + 1;
  for (const choice of choices) {
    if (choice === written || Math.abs(choice.length - written.length) >= least) continue;
    const edits = distance(lower, choice.toLowerCase());
    if (edits < least && edits < choice.length) [best, least] = [choice, edits];
  }
  return best;
}
