import { deepStrictEqual, strictEqual } from 'node:assert';
import { analyze, createAnalyzer } from '@slipway/core';
import { type Clock, lead, median, type Part, timed } from './measure.ts';
import { userList } from './workloads.ts';

const USERS = 2_000;
const ROUNDS = 9;
const EDITS = 5;

/** Each edit gives a label of the middle user a value of another length, so that all the text after it moves. */
export async function editInList(clock: Clock): Promise<Part> {
  const text = userList(USERS);
  const name = `client-${USERS / 2}`;
  let turn = 0;
  async function lap(run: typeof analyze): Promise<number> {
    const owner = 'x'.repeat(1 + (turn++ % 50));
    const files = { 'users.yaml': text.split(`owner: ${name} `).join(`owner: ${owner} `) };
    const [time, { secrets, complete }] = await timed(clock, () => run({ files }));
    deepStrictEqual([complete, secrets.length], [true, USERS]);
    strictEqual(secrets.find((secret) => secret.name === name)?.designedLabels?.owner, owner);
    return time;
  }
  const analyzer = createAnalyzer();
  await lap(analyzer.analyze);
  const [firsts, edits]: [number[], number[]] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    firsts.push(await lap(analyze));
    for (let key = 0; key < EDITS; key++) edits.push(await lap(analyzer.analyze));
  }
  const row = { measure: 'An edit in a `kind: List` of 2,000 users', target: '10 times as fast as its first analysis' };
  return { results: [{ ...row, ...lead(10, median(edits), median(firsts)) }] };
}
