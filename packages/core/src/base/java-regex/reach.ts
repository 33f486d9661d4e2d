import { type Reach, type Repeat, type Term, UNBOUNDED } from './syntax.ts';

/**
 * Java adds up a look-behind's length in 32 bits and notices only some overflows. Which look-behinds
 * compile, and which of those can ever match, follows from that arithmetic, so it is kept here.
 */
interface Tally {
  min: number;
  max: number;
  /** The longest match up to the last choice. Java counts afresh after one. */
  settled: number;
  bounded: boolean;
}

const fresh = (): Tally => ({ min: 0, max: 0, settled: 0, bounded: true });

/** Whether a term matches in only one way, with one length. Java repeats such a group without backtracking into it. */
export function isRigid(term: Term): boolean {
  if (term.type === 'choice') return false;
  if (term.type === 'sequence') return term.items.every(isRigid);
  if (term.type === 'repeat') return term.min === term.max && isRigid(term.body);
  return term.type === 'group' || term.type === 'atomic' ? isRigid(term.body) : true;
}

function measure(term: Term, startingAt = 0): Tally {
  const tally = { ...fresh(), max: startingAt };
  add(term, tally);
  return { ...tally, max: (tally.max + tally.settled) | 0, settled: 0 };
}

function addChoice(options: readonly Tally[], tally: Tally): void {
  tally.min += options.reduce((least, option) => Math.min(least, option.min), UNBOUNDED);
  tally.settled += tally.max + options.reduce((most, option) => Math.max(most, option.max), -1);
  tally.max = 0;
  tally.bounded &&= options.every((option) => option.bounded);
}

function addInPlace(body: Term, optional: boolean, tally: Tally): void {
  const inner = measure(body, tally.max);
  if (!optional) tally.min += inner.min;
  tally.max = inner.max;
  tally.bounded &&= inner.bounded;
}

function addRepeat({ body, min, max, greed }: Repeat, tally: Tally): void {
  const backtracksIntoGroup = body.type === 'group' && greed !== 'possessive';
  if (min === 0 && max === 1) {
    if (backtracksIntoGroup) addChoice([measure(body), fresh()], tally);
    else addInPlace(body, true, tally);
    return;
  }
  const once = measure(body);
  const total = (Math.imul(once.max, max) + tally.max) | 0;
  const unchecked = body.type === 'char' && greed === 'greedy' && max === UNBOUNDED;
  tally.bounded &&= once.bounded && (unchecked || total >= tally.max) && (!backtracksIntoGroup || isRigid(body));
  tally.min = Math.min(tally.min + once.min * min, UNBOUNDED);
  tally.max = total;
}

function add(term: Term, tally: Tally): void {
  if (term.type === 'char') {
    tally.min++;
    tally.max = (tally.max + 1) | 0;
  } else if (term.type === 'sequence') for (const item of term.items) add(item, tally);
  else if (term.type === 'choice')
    addChoice(
      term.items.map((item) => measure(item)),
      tally,
    );
  else if (term.type === 'group') add(term.body, tally);
  else if (term.type === 'atomic') addInPlace(term.body, false, tally);
  else if (term.type === 'repeat') addRepeat(term, tally);
  else if (term.type === 'reference') tally.bounded = false;
}

/** Null: Java finds no maximum length, and refuses the look-behind. */
export function reachOf(body: Term): Reach | null {
  const { min, max, bounded } = measure(body);
  return bounded ? { min, max } : null;
}
