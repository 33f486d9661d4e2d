/** Versions and ranges as Helm reads them. npm's rules differ on pre-releases, commas, `!=` and short versions. */

import { byCodeUnit } from '../../../base/collections.ts';
import { code } from '../../../base/words.ts';
import { refuse } from '../template/failure.ts';
import { type Funcs, fn } from '../template/func.ts';
import { int, type Struct, str } from '../template/value.ts';

interface Version {
  readonly numbers: readonly [number, number, number];
  readonly prerelease: string;
  readonly metadata: string;
}

const TAIL = String.raw`(?:-([\dA-Za-z-]+(?:\.[\dA-Za-z-]+)*))?(?:\+([\dA-Za-z-]+(?:\.[\dA-Za-z-]+)*))?`;
const VERSION = new RegExp(String.raw`^v?(\d+)(?:\.(\d+))?(?:\.(\d+))?${TAIL}$`);
const BOUND = String.raw`v?([\dxX*]+)(?:\.([\dxX*]+))?(?:\.([\dxX*]+))?${TAIL}`;
const TERM = new RegExp(`^(!=|>=|=>|<=|=<|~>|[=><~^]?)${BOUND}$`);
const LONGEST = 512;

export function parseVersion(text: string): Version | undefined {
  const [, major, minor = 0, patch = 0, prerelease = '', metadata = ''] =
    (text.length <= LONGEST && VERSION.exec(text)) || [];
  if (major === undefined || /(?:^|\.)0\d+(?:\.|$)/.test(prerelease)) return undefined;
  return { numbers: [Number(major), Number(minor), Number(patch)], prerelease, metadata };
}

/** Compares the first `count` numbers alone. */
const compareNumbers = (a: Version, b: Version, count: number): number =>
  a.numbers.slice(0, count).reduce((order, number, at) => order || Math.sign(number - (b.numbers[at] ?? 0)), 0);

/** Numbers come before words. */
function compareIdentifiers(a: string, b: string): number {
  const [isNumber, isOtherNumber] = [/^\d+$/.test(a), /^\d+$/.test(b)];
  if (isNumber && isOtherNumber) return Math.sign(Number(a) - Number(b));
  return Number(isOtherNumber) - Number(isNumber) || byCodeUnit(a, b);
}

function compare(a: Version, b: Version): number {
  const order = compareNumbers(a, b, 3);
  if (order || !a.prerelease || !b.prerelease) return order || Number(!a.prerelease) - Number(!b.prerelease);
  const [left, right] = [a.prerelease.split('.'), b.prerelease.split('.')];
  const shared = left.slice(0, right.length);
  return (
    shared.reduce((found, part, at) => found || compareIdentifiers(part, right[at] ?? ''), 0) ||
    Math.sign(left.length - right.length)
  );
}

interface Term {
  readonly operator: string;
  readonly bound: Version;
  /** How many numbers come before a wildcard or the end. */
  readonly given: number;
}

function parseTerm(text: string): Term | undefined {
  const [, operator, major, minor, patch, prerelease] = TERM.exec(text) ?? [];
  const written = [major, minor, patch];
  const wild = written.findIndex((part) => part === undefined || /^[xX*]$/.test(part));
  const given = wild < 0 ? 3 : wild;
  const bound = parseVersion(
    `${written.map((part, at) => (at < given ? part : 0)).join('.')}${prerelease ? `-${prerelease}` : ''}`,
  );
  return operator === undefined || !bound ? undefined : { operator, bound, given };
}

function holds(version: Version, { operator, bound, given }: Term): boolean {
  const order = compare(version, bound);
  const shares = (count: number): boolean => compareNumbers(version, bound, count) === 0;
  const isZero = bound.numbers.every((number) => number === 0);
  if (operator === '>=' || operator === '=>') return order >= 0;
  if (operator === '<') return order < 0;
  if (operator === '>') return given % 3 === 0 ? order > 0 : compareNumbers(version, bound, given) > 0;
  if (operator === '<=' || operator === '=<')
    return given === 3 ? order <= 0 : compareNumbers(version, bound, given === 1 ? 1 : 2) <= 0;
  if (operator === '!=') {
    if (given % 3 === 0) return order !== 0;
    return !shares(given) || (given === 2 && version.prerelease !== bound.prerelease);
  }
  if (operator === '^') {
    const [major, minor] = bound.numbers;
    return order >= 0 && shares(major > 0 || given === 1 ? 1 : minor > 0 || given === 2 ? 2 : 3);
  }
  if (given === 3 && !operator.startsWith('~')) return order === 0;
  return order >= 0 && ((isZero && given % 3 === 0) || shares(Math.min(given, 2)));
}

/** Undefined where the range cannot be read. A pre-release fits only a group of terms that names one. */
export function satisfies(version: Version, range: string): boolean | undefined {
  if (range.length > LONGEST) return undefined;
  const groups = range
    .replace(/([\w.*+-]+)\s+-\s+([\w.*+-]+)/g, '>=$1 <=$2')
    .split('||')
    .map((group) =>
      group
        .trim()
        .replace(/([=<>~^])\s+/g, '$1')
        .split(/\s*,\s*|\s+/)
        .map(parseTerm),
    );
  if (groups.some((terms) => terms.includes(undefined))) return undefined;
  return groups.some(
    (terms) =>
      (!version.prerelease || terms.some((term) => term?.bound.prerelease)) &&
      terms.every((term) => term && holds(version, term)),
  );
}

const versionOf = (text: string): Version => parseVersion(text) ?? refuse(`${code(text)} is not a semantic version`);

function toStruct(version: Version, original?: string): Struct {
  const { numbers, prerelease, metadata } = version;
  const [major, minor, patch] = numbers;
  const text = numbers.join('.') + (prerelease && `-${prerelease}`) + (metadata && `+${metadata}`);
  const against = (judge: (order: number) => boolean | ReturnType<typeof int>) =>
    fn(['any'], ([other]) =>
      other.kind === 'struct' && other.type === '*semver.Version'
        ? judge(compare(version, versionOf(other.text ?? '')))
        : refuse('a version from `semver` belongs here'),
    );
  const next = (...raised: [number, number, number]) =>
    fn([], () => toStruct({ numbers: raised, prerelease: '', metadata: '' }));
  const methods = {
    Major: fn([], () => int(major, 'uint64')),
    Minor: fn([], () => int(minor, 'uint64')),
    Patch: fn([], () => int(patch, 'uint64')),
    Prerelease: fn([], () => prerelease),
    Metadata: fn([], () => metadata),
    Original: fn([], () => original ?? text),
    String: fn([], () => text),
    Compare: against((order) => int(order)),
    Equal: against((order) => order === 0),
    LessThan: against((order) => order < 0),
    LessThanEqual: against((order) => order <= 0),
    GreaterThan: against((order) => order > 0),
    GreaterThanEqual: against((order) => order >= 0),
    IncMajor: next(major + 1, 0, 0),
    IncMinor: next(major, minor + 1, 0),
    IncPatch: next(major, minor, prerelease ? patch : patch + 1),
  };
  return {
    kind: 'struct',
    type: '*semver.Version',
    fields: new Map(),
    text,
    json: str(text),
    methods: new Map(Object.entries(methods)),
  };
}

export const SEMVER: Funcs = {
  semver: fn(['string'], ([{ value }]) => toStruct(versionOf(value), value)),
  semverCompare: fn(
    ['string', 'string'],
    ([range, version]) =>
      satisfies(versionOf(version.value), range.value) ?? refuse(`${code(range.value)} is not a range of versions`),
  ),
};
