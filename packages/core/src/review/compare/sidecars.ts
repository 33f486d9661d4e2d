import { agree, code, codeApart, listOf } from '../../base/words.ts';
import type { Sidecar } from '../../domains/injector/configs/types.ts';
import type { InjectionOutcome, PodInjection } from '../../domains/injector/pods/types.ts';
import { buildSubject, parseSubject } from '../../model/subject.ts';
import { subjectOf } from '../subjects.ts';
import type { Change, Mark } from '../types.ts';
import { change, codes, groupsOf, kindOf, mark, quoteName } from './change.ts';
import { pairReportItems } from './namesakes.ts';
import type { Paired } from './pair.ts';
import { compareSpecs, type SpecDifference } from './specs.ts';

/** One thing that happens to one sidecar or workload. */
interface Effect {
  kind: Change['kind'];
  disruptive: boolean;
  /** What follows the names in the sentence, for one and for several. */
  words: readonly [one: string, many: string];
  mark: Mark;
}

/** Up to this many subjects with the same effect get a sentence each. More share one. */
const MAX_APART = 4;

function toChanges(area: 'sidecar' | 'pod', noun: string, effects: readonly Effect[]): Change[] {
  const named = effects.map((effect) => {
    const { subject } = effect.mark;
    return { ...effect, subject, name: quoteName(parseSubject(subject).name.join('/'), subject) };
  });
  return groupsOf(named, ({ words, mark }) => [words[0], mark.before, mark.after]).flatMap(([first, all]) =>
    (all.length > MAX_APART ? [all] : all.map((effect) => [effect])).map((group) => {
      const names = `${agree(group, noun, `${noun}s`)} ${listOf(group.map(({ name }) => name))}`;
      const marks = group.map((effect) => effect.mark);
      return change(
        area,
        first.kind,
        first.disruptive ? 'cut-off' : 'unjudged',
        `${names} ${agree(group, ...first.words)}.`,
        marks,
        'Keep the old version of the sidecar until no pod needs it.',
      );
    }),
  );
}

const sidecarSubject = (sidecar: Sidecar): string =>
  subjectOf(sidecar, buildSubject('sidecar', `${sidecar.name}:${sidecar.version}`.toLowerCase()));

const podSubject = (pod: PodInjection): string =>
  subjectOf(pod, buildSubject('pod', pod.kind, pod.namespace, pod.name));

export const pairSidecars = (before: readonly Sidecar[], after: readonly Sidecar[]): Paired<Sidecar> =>
  pairReportItems(before, after, sidecarSubject, ({ resolved }) => resolved);

export const pairPods = (before: readonly PodInjection[], after: readonly PodInjection[]): Paired<PodInjection> =>
  pairReportItems(before, after, podSubject, (pod) => [outcomeOf(pod), pod.spec]);

const verb = (stem: string, rest: string): Effect['words'] => [`${stem}s ${rest}`, `${stem} ${rest}`];

function specEffect(subject: string, { path, before, after, lost }: SpecDifference): Effect {
  const words =
    before !== null && after !== null
      ? verb('change', `${code(path)} ${codeApart(before, after)}`)
      : verb(
          after === null ? 'lose' : 'gain',
          `${code(path)} (${after === null ? 'was ' : ''}${code(before ?? after ?? '')})`,
        );
  const marked: Mark = { subject, kind: 'changed', what: path, before, after };
  return { kind: kindOf(before, after), disruptive: lost, words, mark: marked };
}

function whole(subject: string, what: string, kind: 'added' | 'removed', state: string, disruptive: boolean): Effect {
  const plain = state.replaceAll('`', '');
  if (kind === 'added') {
    return {
      kind,
      disruptive,
      words: [`appears, ${state}`, `appear, ${state}`],
      mark: mark(subject, what, null, plain),
    };
  }
  const words = [`is removed (was ${state})`, `are removed (were ${state})`] as const;
  return { kind, disruptive, words, mark: mark(subject, what, plain, null) };
}

function transition(subject: string, what: string, was: string, now: string, disruptive: boolean): Effect {
  return {
    kind: 'changed',
    disruptive,
    words: verb('change', `from ${was} to ${now}`),
    mark: mark(subject, what, was.replaceAll('`', ''), now.replaceAll('`', '')),
  };
}

function stateOf({ resolved }: Sidecar): string {
  if (!resolved) return 'not loadable';
  const names = resolved.containers.map((container) => String(Reflect.get(Object(container), 'name')));
  return names.length === 0
    ? 'loaded with no container'
    : `loaded with ${agree(names, 'container', 'containers')} ${codes(names.sort())}`;
}

export function compareSidecars(before: readonly Sidecar[], after: readonly Sidecar[]): Change[] {
  // One without a name cannot be asked for, and has a problem that says so.
  const named = (sidecars: readonly Sidecar[]): Sidecar[] => sidecars.filter(({ name }) => name !== null);
  const { both, removed, added } = pairSidecars(named(before), named(after));
  return toChanges('sidecar', 'Sidecar', [
    ...removed.map((was) => whole(sidecarSubject(was), 'sidecar', 'removed', stateOf(was), was.resolved !== null)),
    ...added.map((now) => whole(sidecarSubject(now), 'sidecar', 'added', stateOf(now), false)),
    ...both.flatMap(([was, now]) => {
      const subject = sidecarSubject(now);
      if (was.resolved === now.resolved) return [];
      if (!was.resolved || !now.resolved)
        return transition(subject, 'config', stateOf(was), stateOf(now), !now.resolved);
      return compareSpecs(was.resolved, now.resolved).map((difference) => specEffect(subject, difference));
    }),
  ]);
}

const OUTCOMES: Record<InjectionOutcome, string> = {
  injected: 'injected with',
  'not-requested': 'asking for no sidecar',
  'not-found': 'asking for a sidecar that is missing',
  'already-injected': 'skipped as already injected',
  'ignored-namespace': 'skipped for its namespace',
};

function outcomeOf({ outcome, sidecar }: PodInjection): string {
  const named = sidecar !== null && outcome === 'injected';
  return `${OUTCOMES[outcome] ?? outcome}${named ? ` ${code(sidecar)}` : ''}`;
}

function podEffects(was: PodInjection, now: PodInjection): Effect[] {
  const subject = podSubject(now);
  const effects = compareSpecs(was.spec, now.spec).map((difference) => specEffect(subject, difference));
  if (outcomeOf(was) === outcomeOf(now)) return effects;
  const cutOff = was.outcome === 'injected' && now.outcome !== 'injected';
  return [transition(subject, 'injection', outcomeOf(was), outcomeOf(now), cutOff), ...effects];
}

export function comparePods(before: readonly PodInjection[], after: readonly PodInjection[]): Change[] {
  // A workload that asks for no sidecar is counted like any other resource.
  const asks = ({ outcome, sidecar }: PodInjection): boolean =>
    outcome !== 'not-requested' && (outcome !== 'ignored-namespace' || sidecar !== null);
  const paired = pairPods(before, after);
  const [removed, added, both] = [
    paired.removed.filter(asks),
    paired.added.filter(asks),
    paired.both.filter((pair) => pair.some(asks)),
  ];
  return toChanges('pod', 'Workload', [
    ...removed.map((was) => whole(podSubject(was), 'workload', 'removed', outcomeOf(was), true)),
    ...added.map((now) => whole(podSubject(now), 'workload', 'added', outcomeOf(now), false)),
    ...both.flatMap(([was, now]) => (was === now ? [] : podEffects(was, now))),
  ]);
}
