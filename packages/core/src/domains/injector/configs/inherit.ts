import { formatCount, LIMITS } from '../../../base/limits.ts';
import { code } from '../../../base/words.ts';
import { refOf } from '../../../model/item.ts';
import { limitReached } from '../../../model/limit-rules.ts';
import type { Finding } from '../../../model/problem.ts';
import type { DocumentRef, Why } from '../../../source/span.ts';
import { type Config, whyOf } from './config.ts';
import type { Found } from './find.ts';
import { cachedMerge, type Merged } from './merge.ts';
import { brokenAncestor, cycleAt, ParentFinder } from './parents.ts';

/** Why a config cannot be loaded. */
export interface Failure {
  readonly why: Why;
  /** The config of its chain at which loading stops. */
  readonly culprit: Config;
  /** False where a limit or a placeholder is the cause, so that the injector may well load it. */
  readonly certain: boolean;
  /** The document at fault. */
  readonly source: DocumentRef;
}

export const isMerged = (state: Merged | Failure): state is Merged => 'resolved' in state;

/** Follows `inherits` for every config, once each and without recursion. */
export class Inheritance {
  readonly findings: Finding[] = [];
  private readonly states = new Map<Config, Merged | Failure>();
  private readonly found: Found;
  private readonly finder: ParentFinder;
  private room: number = LIMITS.sidecarItems;

  constructor(found: Found, paths: ReadonlyMap<string, unknown>) {
    this.found = found;
    this.finder = new ParentFinder(found, paths);
  }

  parentOf({ inherits, entry }: Config): Config | undefined {
    return inherits && !entry && !inherits.upward ? this.found.byPath.get(inherits.target) : undefined;
  }

  stateOf(config: Config): Merged | Failure {
    const known = this.states.get(config);
    if (known) return known;
    const parent = this.parentOf(config);
    if (parent && !this.states.has(parent)) this.resolveAncestors(config);
    const state = this.states.get(config) ?? this.resolve(config, parent);
    this.states.set(config, state);
    return state;
  }

  private resolveAncestors(config: Config): void {
    const waiting = new Set([config]);
    let next = this.parentOf(config);
    for (; next && !this.states.has(next) && !waiting.has(next); next = this.parentOf(next)) waiting.add(next);
    const path = [...waiting];
    if (next && waiting.has(next)) this.failCycle(path.slice(path.indexOf(next)));
    for (const ancestor of path.slice(1).reverse()) this.stateOf(ancestor);
  }

  private failCycle(cycle: readonly Config[]): void {
    cycle.forEach((config, at) => {
      this.states.set(config, this.fail(config, cycleAt(cycle, at)));
    });
  }

  private fail(config: Config, finding: Finding, source: DocumentRef = config.root.doc): Failure {
    this.findings.push(finding);
    const certain = finding.area === 'sidecar' && finding.severity === 'error';
    return { why: whyOf(finding), culprit: config, certain, source: refOf(source) };
  }

  /** Its parent, if it has one, is resolved already. */
  private resolve(config: Config, parent: Config | undefined): Merged | Failure {
    if (config.failure) return { why: config.failure, culprit: config, certain: true, source: refOf(config.root.doc) };
    if (!config.inherits || config.entry) return cachedMerge(config, null);
    if (!parent) {
      const source = this.found.firstDocs.get(config.inherits.target);
      return this.fail(config, this.finder.explain(config, config.inherits), source);
    }
    const state = this.stateOf(parent);
    if (isMerged(state)) return this.pastLimit(config, state) ?? cachedMerge(config, state);
    if (!state.certain) return state;
    const finding = brokenAncestor(config, state.culprit);
    this.findings.push(finding);
    return { ...state, why: { reason: finding.message, span: state.why.span } };
  }

  private pastLimit(config: Config, parent: Merged): Failure | undefined {
    const stop = (message: string): Finding => limitReached.at(config.inherits?.field ?? config.root, message);
    if (parent.chain.length > LIMITS.inheritanceDepth) {
      const message = `${code(config.chainLink.label)} has more than ${formatCount(LIMITS.inheritanceDepth)} ancestors, so it and its descendants are not resolved. Flatten part of the chain.`;
      return this.fail(config, stop(message));
    }
    const reported = this.room < 0;
    this.room -= parent.size + parent.chain.length;
    if (this.room >= 0) return undefined;
    const finding = stop(
      `The configs inherit more than ${formatCount(LIMITS.sidecarItems)} items in all, so the rest are not resolved. Open fewer of them.`,
    );
    const failure = this.fail(config, finding);
    if (reported) this.findings.pop();
    return failure;
  }
}
