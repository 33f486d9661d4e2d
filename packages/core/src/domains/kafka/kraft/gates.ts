import { memoize } from '../../../base/memo.ts';
import { nearest } from '../../../base/nearest.ts';
import { code, listOf } from '../../../base/words.ts';
import type { Finding } from '../../../model/problem.ts';
import { RELEASES, type Release } from '../../../model/releases/table.ts';
import { safeFix, suggestion } from '../../../model/rule.ts';
import { appendItems, type Edits, remove, setValue } from '../../../source/edit.ts';
import type { Field } from '../../../source/field.ts';
import type { Operator } from '../../../workspace/operator.ts';
import { findEnv } from '../../../workspace/resources.ts';
import type { ResolvedSettings } from '../../../workspace/settings.ts';
import { gateNeedsPools, malformedGates, unknownGate } from './rules.ts';

const VARIABLE = 'STRIMZI_FEATURE_GATES';

/** The operator's gate string, and where it comes from. */
export interface GateSource {
  readonly text: string;
  /** `unknown`: the Deployment takes it from a placeholder or a reference, so the defaults stand in. */
  readonly origin: 'setting' | 'deployment' | 'default' | 'unknown';
  /** The operator's `env`, where that decides. */
  readonly env: Field | undefined;
  /** The release in that Deployment's image tag, which may not be the one that is previewed. */
  readonly deployed?: Release | undefined;
}

const sourceInSettings = memoize(
  ({ featureGates }: ResolvedSettings): GateSource => ({
    text: featureGates ?? '',
    origin: featureGates === undefined ? 'default' : 'setting',
    env: undefined,
  }),
);

const sourceInOperator = memoize(({ container, release: deployed }: Operator): GateSource => {
  const env = container.get('env');
  const entry = findEnv(env, VARIABLE);
  if (entry?.get('value').unknown || entry?.get('valueFrom').exists)
    return { text: '', origin: 'unknown', env, deployed };
  const text = entry?.get('value').text ?? '';
  return { text, origin: text.trim() === '' ? 'default' : 'deployment', env, deployed };
});

/** The clusters of one operator get the same object, so its string is read once. */
export const gateSourceOf = (settings: ResolvedSettings, operator: Operator | undefined): GateSource =>
  settings.featureGates === undefined && operator ? sourceInOperator(operator) : sourceInSettings(settings);

export const gateField = ({ env }: GateSource): Field | undefined => env && findEnv(env, VARIABLE)?.get('value');

/** Sets the Deployment's gate string. */
export function writeGates({ env, origin }: GateSource, text: string): Edits {
  if (!env || origin === 'unknown') return undefined;
  const entry = findEnv(env, VARIABLE);
  if (!entry) return appendItems(env, [{ name: VARIABLE, value: text }]);
  return (text === '' ? remove(entry, { prune: 1 }) : undefined) ?? setValue(entry.get('value'), text);
}

export const itemsOf = (text: string): string[] =>
  /^[\0- ]*$/.test(text)
    ? []
    : text.split(',').map((item) => item.replace(/^[ \t-\r]+/, '').replace(/(?<![ \t-\r])[ \t-\r]+$/, ''));

/** The string with one gate set, or left out when `sign` is empty. */
export function withGate(text: string, name: string, sign: '+' | '-' | ''): string {
  const others = itemsOf(text).filter((item) => item.slice(1) !== name);
  return (sign === '' ? others : [...others, sign + name]).join(',');
}

/** Whether the operator that the files deploy would behave otherwise without an item, such as `+KafkaNodePools`. */
function isInUse({ deployed }: GateSource, item: string): boolean {
  const name = item.slice(1);
  return deployed !== undefined && Object.hasOwn(deployed.gates, name) && deployed.gates[name] !== item.startsWith('+');
}

export function turnOn(source: GateSource, release: Release, ...names: string[]): Edits {
  const known = names.filter((name) => Object.hasOwn(release.gates, name));
  return writeGates(
    source,
    known.reduce((text, name) => withGate(text, name, '+'), source.text),
  );
}

export interface Gates {
  /** A retired gate's feature is always on. */
  isOn(name: string): boolean;
  isNamed(name: string): boolean;
  /** Why the operator does not start. */
  readonly fault: Finding | undefined;
}

/** Every name once, with a sign, where `Name=false` means `-Name`. */
function normalize(text: string): string {
  const found = [...text.matchAll(/([+-]?)([A-Za-z0-9]+)(?:[=:] ?(\w+))?/g)];
  const signs = new Map(found.map(([, sign, name, value]) => [name, sign || (value === 'false' ? '-' : '+')]));
  return [...signs].map(([name, sign]) => `${sign}${name}`).join(',');
}

const STOPS = 'The operator does not start, so no cluster is operated.';

function unknownGates(source: GateSource, release: Release, items: readonly string[], unknown: string[]): Finding {
  const known = Object.keys(release.gates);
  const lastKnown = (item: string): Release | undefined =>
    RELEASES.findLast((other) => other.order < release.order && Object.hasOwn(other.gates, item.slice(1)));
  const respell = (item: string): string[] => {
    const name = lastKnown(item) ? undefined : nearest(item.slice(1), known);
    return name && !items.some((other) => other.slice(1) === name) ? [item.charAt(0) + name] : [];
  };
  const first = unknown[0] ?? '';
  const last = lastKnown(first);
  const respelt = unknown.slice(0, 20).flatMap(respell);
  const inUse = unknown.some((item) => isInUse(source, item));
  const remedy = last
    ? `${code(first.slice(1))} was retired after ${last.id}, and its feature is always on. ${inUse ? `Remove it as you upgrade, but not yet: the Deployment is on ${source.deployed?.id}, where these gates still count.` : 'Remove it.'}`
    : `It knows ${listOf(known.map(code))}.`;
  const names = listOf(unknown.map((item) => code(item.slice(1))));
  const kept = items.filter((item) => known.includes(item.slice(1)));
  const retired = unknown.every((item) => item.startsWith('+') && lastKnown(item));
  return unknownGate.at(
    gateField(source) ?? null,
    `Strimzi ${release.id} has no feature gate ${names}. ${STOPS} ${remedy}`,
    {
      fixes: inUse
        ? []
        : [
            respelt.length > 0
              ? suggestion(
                  `Change to ${listOf(respelt.map(code))}`,
                  writeGates(source, [...kept, ...respelt].join(',')),
                )
              : undefined,
            (retired ? safeFix : suggestion)(`Remove ${names}`, writeGates(source, kept.join(','))),
          ],
    },
  );
}

function faultOf(source: GateSource, release: Release, items: string[], isOn: Gates['isOn']): Finding | undefined {
  const where = gateField(source) ?? null;
  const wellFormed = items.every((item) => /^[+-][A-Za-z0-9]+$/.test(item));
  if (!wellFormed || new Set(items.map((item) => item.slice(1))).size < items.length) {
    const fault = wellFormed ? 'name a gate twice' : 'are not a list of `+Name` and `-Name` with commas between';
    const tidy = normalize(source.text);
    return malformedGates.at(where, `The feature gates ${code(source.text)} ${fault}. ${STOPS} Write ${code(tidy)}.`, {
      fixes: [suggestion(`Change to ${code(tidy)}`, writeGates(source, tidy))],
    });
  }
  const unknown = items.filter((item) => !Object.hasOwn(release.gates, item.slice(1)));
  if (unknown.length > 0) return unknownGates(source, release, items, unknown);
  if (!isOn('UseKRaft') || isOn('KafkaNodePools')) return undefined;
  const message = `\`UseKRaft\` is on and \`KafkaNodePools\` is off, which Strimzi ${release.id} does not allow. ${STOPS} Add \`+KafkaNodePools\`.`;
  return gateNeedsPools.at(where, message, {
    fixes: [suggestion('Turn `KafkaNodePools` on', turnOn(source, release, 'KafkaNodePools'))],
  });
}

function parseGates(source: GateSource, release: Release): Gates {
  const items = itemsOf(source.text);
  const named = new Map(items.filter((item) => /^[+-]/.test(item)).map((item) => [item.slice(1), item[0] === '+']));
  const isOn = (name: string): boolean => {
    const byDefault = release.gates[name];
    return byDefault === undefined || (named.get(name) ?? byDefault);
  };
  return { isOn, isNamed: (name) => named.has(name), fault: faultOf(source, release, items, isOn) };
}

const parsed = memoize((_source: GateSource) => new Map<Release, Gates>());

export function readGates(source: GateSource, release: Release): Gates {
  const gates = parsed(source).get(release) ?? parseGates(source, release);
  parsed(source).set(release, gates);
  return gates;
}
