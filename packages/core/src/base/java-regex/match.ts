import { has } from './char-set.ts';
import { WORD } from './escapes.ts';
import type { Anchor, Repeat, Term } from './syntax.ts';

/** A position in the text, and the captures made on the way there, packed into one number. */
type State = number;
type Captures = ReadonlyMap<number, string>;

export class OutOfSteps extends Error {}

const NOWHERE: readonly State[] = [];

/** Making a set of captures takes about as long as this many plain steps. */
const CAPTURE_COST = 20;

/**
 * For a term and a state, works out every state in which the term can end, in the order that Java would
 * try them, and remembers the list. Nested repeats therefore take polynomial time, the order gives atomic
 * groups their meaning, and recursion goes only as deep as the pattern nests, however long the text is.
 */
export class Matcher {
  steps = 0;
  private readonly text: string;
  private readonly width: number;
  private readonly referenced: ReadonlySet<number>;
  private readonly maxSteps: number;
  private readonly known = new Map<Term, Map<State, readonly State[]>>();
  private readonly captures: Captures[] = [new Map()];
  private readonly captureIds = new Map<string, number>();

  constructor(text: string, referenced: ReadonlySet<number>, maxSteps: number) {
    this.text = text;
    this.width = text.length + 1;
    this.referenced = referenced;
    this.maxSteps = maxSteps;
  }

  /** The lengths of the text's prefixes that the term matches. Throws `OutOfSteps`. */
  prefixes(term: Term): number[] {
    return this.ends(term, 0).map((state) => state % this.width);
  }

  private spend(steps: number): void {
    this.steps += steps;
    if (this.steps > this.maxSteps) throw new OutOfSteps();
  }

  private ends(term: Term, state: State): readonly State[] {
    this.spend(1);
    const at = state % this.width;
    if (term.type === 'char')
      return at < this.text.length && has(term.set, this.text.charCodeAt(at)) ? [state + 1] : NOWHERE;
    if (term.type === 'anchor') return this.holds(term.anchor, at) ? [state] : NOWHERE;
    let byState = this.known.get(term);
    if (!byState) {
      byState = new Map();
      this.known.set(term, byState);
    }
    const ends = byState.get(state) ?? this.explore(term, state, at);
    byState.set(state, ends);
    this.spend(ends.length);
    return ends;
  }

  private explore(term: Exclude<Term, { type: 'char' | 'anchor' }>, state: State, at: number): readonly State[] {
    switch (term.type) {
      case 'sequence':
        return this.sequence(term.items, state);
      case 'choice':
        return [...new Set(term.items.flatMap((item) => this.ends(item, state)))];
      case 'group':
        return this.group(term.body, term.capture, state);
      case 'atomic':
        return this.ends(term.body, state).slice(0, 1);
      case 'ahead':
        return this.afterLooking(this.ends(term.body, state)[0], term.negated, state);
      case 'behind':
        return this.afterLooking(this.lookBehind(term, state), term.negated, state);
      case 'reference': {
        const wanted = this.capturesOf(state).get(term.capture);
        if (wanted === undefined) return NOWHERE;
        const found = this.text.slice(at, at + wanted.length);
        const same = term.ignoreCase ? found.toLowerCase() === wanted.toLowerCase() : found === wanted;
        return same ? [state + wanted.length] : NOWHERE;
      }
      case 'repeat':
        return term.greed === 'possessive' ? this.possessive(term, state) : this.repeat(term, state);
    }
  }

  private holds(anchor: Anchor, at: number): boolean {
    if (anchor === 'start') return at === 0;
    if (anchor === 'line-start') return at === 0 && this.text !== '';
    if (anchor === 'end') return at === this.text.length;
    const isWord = (index: number): boolean => has(WORD, this.text.charCodeAt(index) || 0);
    return (isWord(at - 1) !== isWord(at)) === (anchor === 'word-edge');
  }

  private sequence(items: readonly Term[], start: State): readonly State[] {
    let states: readonly State[] = [start];
    for (const item of items) {
      const [first, second] = states;
      if (first === undefined) break;
      if (second === undefined) {
        states = this.ends(item, first);
        continue;
      }
      const next = new Set<State>();
      for (const state of states) for (const end of this.ends(item, state)) next.add(end);
      states = [...next];
    }
    return states;
  }

  private capturesOf(state: State): Captures {
    return this.captures[Math.floor(state / this.width)] ?? new Map();
  }

  private group(body: Term, capture: number | null, start: State): readonly State[] {
    const ends = this.ends(body, start);
    if (capture === null || !this.referenced.has(capture)) return ends;
    return ends.map((end) => {
      const at = end % this.width;
      const captures = new Map(this.capturesOf(end)).set(capture, this.text.slice(start % this.width, at));
      this.spend(CAPTURE_COST * captures.size);
      const key = JSON.stringify([...captures]);
      const id = this.captureIds.get(key) ?? this.captures.push(captures) - 1;
      this.captureIds.set(key, id);
      return id * this.width + at;
    });
  }

  /** A look-around stays where it is, with whatever it captured. */
  private afterLooking(found: State | undefined, negated: boolean, state: State): readonly State[] {
    if (found === undefined) return negated ? [state] : NOWHERE;
    return negated ? NOWHERE : [found - (found % this.width) + (state % this.width)];
  }

  private lookBehind({ body, reach }: Extract<Term, { type: 'behind' }>, state: State): State | undefined {
    const at = state % this.width;
    const furthest = Math.max((at - reach.max) | 0, 0);
    for (let from = at - reach.min; from >= furthest; from--) {
      const found = this.ends(body, state - at + from).find((end) => end % this.width === at);
      if (found !== undefined) return found;
    }
    return undefined;
  }

  private possessive({ body, min, max }: Repeat, start: State): readonly State[] {
    let state = start;
    for (let count = 0; count < max; count++) {
      const [end] = this.ends(body, state);
      if (end === undefined) return count < min ? NOWHERE : [state];
      if (end % this.width === state % this.width) return [end];
      state = end;
    }
    return [state];
  }

  /** A depth-first walk over (state, rounds so far). As in Java, a round that takes no text ends the repeat. */
  private repeat({ body, min, max, greed }: Repeat, start: State): readonly State[] {
    const found = new Set<State>();
    const seen = new Set<number>();
    // Every round takes a character, so past `min` the count matters only if `max` is within reach.
    const highest = max >= this.width ? Math.min(min, this.width) : max;
    const path: { state: State; rounds: number; ends: readonly State[]; next: number }[] = [];

    const enter = (state: State, rounds: number): void => {
      const key = state * (highest + 1) + Math.min(rounds, highest);
      if (seen.has(key)) return;
      seen.add(key);
      if (greed === 'lazy' && rounds >= min) found.add(state);
      path.push({ state, rounds, ends: rounds < max ? this.ends(body, state) : NOWHERE, next: 0 });
    };

    enter(start, 0);
    for (let top = path.at(-1); top; top = path.at(-1)) {
      const end = top.ends[top.next++];
      if (end === undefined) {
        if (top.rounds >= min) found.add(top.state);
        path.pop();
      } else if (end % this.width === top.state % this.width) found.add(end);
      else enter(end, top.rounds + 1);
    }
    return [...found];
  }
}
