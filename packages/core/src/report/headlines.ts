/** The sentence that a preview opens with. None reassures over a problem of its own, or over what was not read. */

import { shortPath } from '../base/paths.ts';
import { agree, code, listOf, plural } from '../base/words.ts';
import type { Realm } from '../domains/access/realms.ts';
import { summarizeRealm } from '../domains/access/summary.ts';
import { summarizeSidecars } from '../domains/injector/summary.ts';
import { addressFaults, awaitsPlaceholder, portsInWords } from '../domains/kafka/cluster/listener-summary.ts';
import type { Cluster } from '../domains/kafka/cluster/types.ts';
import type { Listener } from '../domains/kafka/listeners/types.ts';
import { summarizeSecrets } from '../domains/secrets/summary.ts';
import type { UserSecret } from '../domains/secrets/types.ts';
import { problemSubject, type ReportItem, type Summary } from '../model/item.ts';
import type { Area, Problem } from '../model/problem.ts';
import { plainSubject, scopeOf } from '../model/subject.ts';
import { describeUnread } from '../model/unread.ts';
import { type DocumentRef, isWithin, type Why } from '../source/span.ts';
import type { Report } from './types.ts';

export interface Headline extends Summary {
  /** What the sentence leaves out. */
  readonly caveat: string | null;
  /** The first cause, where the sentence says that something is blocked. */
  readonly blocker?: Why;
}

/** Says what no preview can cover. */
export function unreadCaveat({ complete, detail }: Report): string | null {
  const sentences = [
    detail.unread.length > 0 &&
      `Not read, and so not covered: ${listOf(describeUnread(detail.unread, 3, shortPath), 'and', 3)}.`,
    !complete && 'The analysis was cut short.',
    detail.environments.length === 0 && detail.pending.length > 0 && 'Some environments are still being read.',
  ];
  return sentences.filter(Boolean).join(' ') || null;
}

const keyOf = ({ file, doc }: DocumentRef): string => `${doc} ${file}`;

/** The errors and warnings that pass `isOwn`, and any error in a document that the items were worked out from. */
function problemsOf(report: Report, items: readonly ReportItem[], isOwn: (problem: Problem) => boolean): Problem[] {
  const serious = report.problems.filter(({ severity }) => severity !== 'info');
  if (serious.length === 0) return [];
  const inputs = new Set(items.flatMap(({ detail }) => detail.inputs.map(keyOf)));
  const spoilsInput = ({ severity, detail: { span } }: Problem): boolean =>
    severity === 'error' && span !== null && inputs.has(keyOf(span));
  return serious.filter((problem) => isOwn(problem) || spoilsInput(problem));
}

const inArea =
  (...areas: Area[]) =>
  ({ area }: Problem): boolean =>
    areas.includes(area);

const errorsAmong = (problems: readonly Problem[]): number =>
  problems.filter(({ severity }) => severity === 'error').length;

/** Such as `2 errors`. Warnings are counted only where there is no error. */
function counted(problems: readonly Problem[]): string {
  const errors = errorsAmong(problems);
  return errors > 0 ? plural(errors, 'error') : plural(problems.length, 'warning');
}

/** `told` is true where the sentence already counts the problems. */
function qualify(report: Report, summary: Summary, problems: readonly Problem[], told = false): Headline {
  const unread = unreadCaveat(report);
  const errors = errorsAmong(problems);
  const tones = [errors > 0 && 'error', problems.length > 0 && 'warning', unread && 'info', summary.tone];
  const tone = (['error', 'warning', 'info'] as const).find((one) => tones.includes(one)) ?? 'ok';
  const bearing = `${counted(problems)} in the problem list ${agree(errors || problems, 'bears', 'bear')} on this.`;
  const untold = !told && problems.length > 0 && summary.tone !== 'error';
  return { tone, sentence: summary.sentence, caveat: [untold && bearing, unread].filter(Boolean).join(' ') || null };
}

/** It lies in the listener's text, or in a route or Gateway that leads to it. */
export function concernsListener(problem: Problem, { detail }: Listener): boolean {
  const { span, concerns } = problem.detail;
  if (concerns === undefined) return isWithin(span, detail.extent);
  const { environment, file } = scopeOf(detail.subject);
  if (scopeOf(problemSubject(problem)).environment !== environment) return false;
  return plainSubject(concerns) === plainSubject(detail.subject) && (file === null || file === scopeOf(concerns).file);
}

function problemsOfCluster(report: Report, cluster: Cluster): Problem[] {
  const { listeners, detail } = cluster;
  const inputs = new Set(detail.inputs.map(keyOf));
  const behindGateway = listeners.some(({ type }) => type === 'cluster-ip' || type === 'tlsroute');
  return problemsOf(report, [cluster], (problem) => {
    const { span } = problem.detail;
    if (problem.code === 'gateway-too-many-listeners') return behindGateway;
    if (problem.area === 'nodes') return span !== null && inputs.has(keyOf(span));
    return listeners.some((listener) => concernsListener(problem, listener));
  });
}

export function listenersHeadline(report: Report, cluster: Cluster): Headline {
  const { name, nodes, listeners, detail } = cluster;
  const problems = problemsOfCluster(report, cluster);
  const headline = (tone: Summary['tone'], sentence: string, told = false): Headline =>
    qualify(report, { tone, sentence }, problems, told);
  const who = detail.fragment ? 'This fragment' : code(name);
  const brokers = plural(nodes.filter(({ roles }) => roles.includes('broker')).length, 'broker');
  if (detail.stale) {
    return {
      tone: 'info',
      sentence: `${who} had ${brokers} on ${plural(listeners.length, 'listener')}.`,
      caveat: null,
    };
  }
  const [blocker] = detail.blockedBy;
  if (blocker) {
    const errors = `${plural(detail.blockedBy.length, 'error')} ${agree(detail.blockedBy, 'blocks', 'block')}`;
    const refusal =
      cluster.kraft.released === 'refused'
        ? `Strimzi ${cluster.strimzi} refuses ${code(name)}, so none of these addresses would exist.`
        : `${errors} ${detail.fragment ? 'this fragment' : code(name)}, so these addresses hold only once ${agree(detail.blockedBy, 'it is', 'they are')} mended.`;
    return { ...headline('error', refusal), blocker };
  }
  const [first] = listeners;
  if (!first) return headline('info', `${who} has no listeners.`);
  const faults = listeners.flatMap((one) => addressFaults(one).map((fault) => `on ${code(one.name)} ${fault}`));
  if (faults.length > 0) return headline('warning', `${who} has ${brokers}, and ${listOf(faults, 'and', 2)}.`, true);
  const has = `${who} has ${brokers} on ${listeners.length === 1 ? portsInWords(first) : plural(listeners.length, 'listener')}`;
  if (problems.length > 0) return headline('warning', `${has}, with ${counted(problems)} to mend.`, true);
  if (listeners.some(awaitsPlaceholder)) {
    return headline(
      'info',
      `${who} has ${brokers}, and some of their addresses wait for a placeholder to be filled in.`,
    );
  }
  return headline('ok', unreadCaveat(report) ? `${has}, as far as the files were read.` : `${has}, with no clashes.`);
}

/** `secrets` are those of the report, or one that stands in for them. */
export const secretsHeadline = (report: Report, secrets: readonly UserSecret[] = report.secrets): Headline =>
  qualify(report, summarizeSecrets(secrets), problemsOf(report, secrets, inArea('labels')));

/** The report's problems of labels are about the pattern in the files, so they do not count here. */
export function trialHeadline(report: Report, secret: UserSecret): Headline {
  const { tone, sentence } = summarizeSecrets([secret]);
  const problems = problemsOf(report, [secret], () => false).filter(({ area }) => area !== 'labels');
  return qualify(report, { tone, sentence: sentence.replace(/^The/, 'With the pattern being tried, the') }, problems);
}

export function sidecarsHeadline(report: Report): Headline {
  const { sidecars, pods } = report;
  const problems = problemsOf(report, [...sidecars, ...pods], inArea('sidecar', 'pod'));
  return qualify(report, summarizeSidecars(sidecars, pods), problems);
}

/** The problems that lie in the documents of some items, in their environment. */
export function problemsIn(report: Report, items: readonly ReportItem[]): Problem[] {
  const documents = new Set(items.map(({ detail }) => keyOf(detail.span)));
  const environments = new Set([null, ...items.map(({ environment }) => environment)]);
  return report.problems.filter(
    ({ environment, detail: { span } }) => span !== null && environments.has(environment) && documents.has(keyOf(span)),
  );
}

export function accessHeadline(report: Report, realm: Realm): Headline {
  const { cluster, users, topics, name } = realm;
  const items = [...(cluster ? [cluster] : []), ...users, ...topics];
  const own = new Set(problemsIn(report, items).filter(inArea('access', 'topic')));
  const problems = problemsOf(report, items, (problem) => own.has(problem));
  const [blocker] = cluster?.detail.entityOperatorBlockedBy ?? [];
  if (!blocker) return qualify(report, summarizeRealm(realm), problems);
  const sentence = `An error blocks ${code(name)}, so these topics and ACLs hold only once it is mended.`;
  return { ...qualify(report, { tone: 'error', sentence }, problems), blocker };
}
