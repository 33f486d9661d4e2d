/** Following the plan for each of Strimzi's examples, between any two releases, never harms the cluster. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FIRST_WITH_V1, LAST_WITH_ZOOKEEPER, RELEASES } from '../../model/releases/table.ts';
import { errorsOf } from '../../testing/index.ts';
import { deployed, followPlan } from '../../testing/upgrade.ts';

const root = join(process.env.SLIPWAY_SHARED ?? '../shared', 'upstream', 'strimzi');
const examples = readdirSync(root, { recursive: true, encoding: 'utf8' })
  .sort()
  .filter((path) => /examples.*\.yaml$/.test(path))
  .map((path) => ({ path, text: readFileSync(join(root, path), 'utf8') }))
  .filter(({ text }) => text.match(/^kind: Kafka$/gm)?.length === 1);

/** The gates that an example's annotations ask for, on the releases that know them. */
function gatesFor(text, release) {
  const kraft = text.includes('strimzi.io/kraft: enabled');
  const wanted = { UseKRaft: kraft, KafkaNodePools: text.includes('node-pools'), UnidirectionalTopicOperator: kraft };
  return Object.keys(release.gates)
    .flatMap((name) => (wanted[name] ? `+${name}` : []))
    .join(',');
}

const withoutVersion = (text) =>
  text.replace(/^ +(version|metadataVersion|inter\.broker\.protocol\.version): .*\n/gm, '');

const ON_KRAFT = '  annotations: { strimzi.io/kraft: enabled, strimzi.io/node-pools: enabled }\n';

/** No examples are at hand for the releases that have neither ZooKeeper nor `v1`, so they get later ones in `v1beta2`. */
function backdated(text, release) {
  const isBetween = release.order > LAST_WITH_ZOOKEEPER.order && release.order < FIRST_WITH_V1.order;
  if (!isBetween || text.includes('v1beta2')) return [];
  return [
    withoutVersion(text)
      .replaceAll('strimzi.io/v1\n', 'strimzi.io/v1beta2\n')
      .replace(/^kind: Kafka\nmetadata:\n/m, `$&${ON_KRAFT}`),
  ];
}

/** The example as written where the release takes it, and with the release's default Kafka. */
const startsOn = (release) =>
  examples.flatMap(({ path, text }) =>
    [text, withoutVersion(text), ...backdated(text, release)].flatMap((variant, at) => {
      const start = deployed({ 'kafka.yaml': variant }, release.id, gatesFor(text, release));
      return errorsOf(start).length === 0 ? { name: `${path}${at ? ' with no version' : ''}`, start } : [];
    }),
  );

function follow({ name, start }, to, turn) {
  const choose = (window) => window[turn % window.length];
  try {
    const byHand = followPlan(start, to, choose);
    if (byHand) expect(byHand).toMatch(/no type `(oauth|keycloak)`/);
  } catch (error) {
    throw new Error(`${name}, to ${to}: ${error.message}`, { cause: error });
  }
}

/** A shorter plan is the start of the longest one, so by default the examples take turns at the earlier targets. */
const EVERY = process.env.SLIPWAY_EXHAUSTIVE ? 1 : 15;

test.each(RELEASES.slice(0, -1))('from $id', { timeout: 900_000 }, (from) => {
  const starts = startsOn(from);
  expect(starts.length).toBeGreaterThanOrEqual(15);
  for (const to of RELEASES.slice(from.order + 1)) {
    for (const [at, start] of starts.entries()) {
      const own = to === RELEASES.at(-1) && start.name.startsWith(from.id);
      if (own || (at + to.order) % EVERY === 0) follow(start, to.id, at + from.order);
    }
  }
});
