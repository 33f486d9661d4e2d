/** Finds the declared topic that a name was probably meant to be, without trying each name against each topic. */
import { distance } from 'fastest-levenshtein';
import type { Topic } from '../topics/types.ts';

export interface NearTopic {
  readonly topic: string;
  /** `resource`: the name is the KafkaTopic's own. `form`: only case or punctuation differs. `letter`: one is off. */
  readonly kind: 'resource' | 'form' | 'letter';
}

/** Kafka's limit. */
const LONGEST = 249;
/** Shorter words that differ by a letter, such as `eu` and `us`, are mostly meant. */
const SHORTEST_WORD = 5;

const wordsOf = (name: string): string[] => name.toLowerCase().split(/[._-]+/);
const formOf = (name: string): string => wordsOf(name).join('-');

/** The name once for each of its words, with that word left out. */
const gapsIn = (words: readonly string[]): string[] => words.map((_, at) => words.with(at, '*').join('-'));

const sorted = (word: string): string => [...word].sort().join('');

/** One letter is added, lost or replaced, or two are swapped. Numbers that differ are meant to. */
function isSlip(written: string, meant: string): boolean {
  if (Math.max(written.length, meant.length) < SHORTEST_WORD) return false;
  if (written.replace(/\D/g, '') !== meant.replace(/\D/g, '')) return false;
  const edits = distance(written, meant);
  return edits === 1 || (edits === 2 && sorted(written) === sorted(meant));
}

/** Two words that differ by one typo share their first or their last two letters. */
const endsOf = (gap: string, word: string): string[] => [`${gap} ${word.slice(0, 2)}<`, `${gap} >${word.slice(-2)}`];

const MAX_ALIKE = 50;
const MAX_WORDS = 12;

export class NearTopics {
  private readonly names: ReadonlySet<string>;
  private readonly byResource = new Map<string, string>();
  private readonly byForm = new Map<string, string>();
  private byGap: Map<string, { word: string; topic: string }[]> | undefined;

  constructor(topics: readonly Topic[]) {
    const known = topics.filter(({ topic, detail }) => detail.topicName.known && topic.length <= LONGEST);
    this.names = new Set(known.map(({ topic }) => topic));
    for (const { name, topic } of known) {
      this.byResource.set(name, topic);
      this.byForm.set(formOf(topic), topic);
    }
  }

  private indexGaps(): NonNullable<NearTopics['byGap']> {
    const index: NonNullable<NearTopics['byGap']> = new Map();
    for (const topic of this.names) {
      const words = wordsOf(topic);
      for (const [at, gap] of (words.length > MAX_WORDS ? [] : gapsIn(words)).entries()) {
        const word = words[at] ?? '';
        for (const key of word.length < SHORTEST_WORD - 1 ? [] : endsOf(gap, word)) {
          const alike = index.get(key) ?? [];
          if (alike.length < MAX_ALIKE) index.set(key, [...alike, { word, topic }]);
        }
      }
    }
    return index;
  }

  find(name: string): NearTopic | undefined {
    if (this.names.size === 0 || this.names.has(name) || name.length > LONGEST) return undefined;
    const [own, alike] = [this.byResource.get(name), this.byForm.get(formOf(name))];
    if (own !== undefined) return { topic: own, kind: 'resource' };
    if (alike !== undefined) return { topic: alike, kind: 'form' };
    const words = wordsOf(name);
    this.byGap ??= this.indexGaps();
    for (const [at, gap] of (words.length > MAX_WORDS ? [] : gapsIn(words)).entries()) {
      const word = words[at] ?? '';
      const candidates = endsOf(gap, word).flatMap((key) => this.byGap?.get(key) ?? []);
      const found = candidates.find((candidate) => isSlip(word, candidate.word));
      if (found) return { topic: found.topic, kind: 'letter' };
    }
    return undefined;
  }
}
