/**
 * The two kinds of glob that Helm has: the shell's in `.helmignore`, and in `.Files.Glob` one with `{a,b}` and a `**`
 * that crosses folders anywhere, as in `**.yaml`. Matching tracks all positions at once, so it never backtracks.
 */

type Step = (text: string, starts: readonly number[]) => number[];

const one =
  (accepts: (char: string) => boolean): Step =>
  (text, starts) =>
    starts.filter((at) => at < text.length && accepts(text.charAt(at))).map((at) => at + 1);

const any =
  (crossesFolders: boolean): Step =>
  (text, starts) => {
    const ends: number[] = [];
    for (const start of starts) {
      if (start <= (ends.at(-1) ?? -1)) continue;
      ends.push(start);
      for (let at = start; at < text.length && (crossesFolders || text[at] !== '/'); ) ends.push(++at);
    }
    return ends;
  };

const sequence =
  (steps: readonly Step[]): Step =>
  (text, starts) => {
    let ends = [...starts];
    for (const step of steps) {
      if (ends.length === 0) break;
      ends = step(text, ends);
    }
    return ends;
  };

const either =
  (choices: readonly Step[]): Step =>
  (text, starts) =>
    [...new Set(choices.flatMap((choice) => choice(text, starts)))].sort((a, b) => a - b);

function inClass(body: string, negation: string): Step {
  const isNegated = body.startsWith(negation);
  const ranges = [...body.slice(isNegated ? 1 : 0).matchAll(/\\?(.)(?:-\\?(.))?/gs)];
  return one((char) => ranges.some(([, low = '', high = low]) => char >= low && char <= high) !== isNegated);
}

const LONGEST = 1000;

export function globMatcher(pattern: string, dialect: 'shell' | 'files'): (path: string) => boolean {
  const tokens = pattern.slice(0, LONGEST).match(/\\.|\[[^\]]+\]|\*\*?|./gs) ?? [];
  let at = 0;
  const parse = (isChoice: boolean): Step => {
    const steps: Step[] = [];
    for (let token = tokens[at]; token !== undefined && !(isChoice && ',}'.includes(token)); token = tokens[at]) {
      at++;
      const literal = token.at(-1);
      if (token === '{' && dialect === 'files') {
        const choices = [parse(true)];
        while (tokens[at++] === ',') choices.push(parse(true));
        steps.push(either(choices));
      } else if (token[0] === '*') steps.push(any(token === '**'));
      else if (token[0] === '[' && token.length > 1)
        steps.push(inClass(token.slice(1, -1), dialect === 'files' ? '!' : '^'));
      else steps.push(one(token === '?' ? (char) => char !== '/' : (char) => char === literal));
    }
    return sequence(steps);
  };
  const whole = parse(false);
  return (path) => whole(path, [0]).at(-1) === path.length;
}
