import { LIMITS } from '../../base/limits.ts';
import { code } from '../../base/words.ts';
import type { DocumentFix, Finding } from '../../model/problem.ts';
import type { ObjectShape, Target } from '../../model/releases/fields/shape.ts';
import type { FindingOptions, Rule } from '../../model/rule.ts';
import type { Field } from '../../source/field.ts';
import type { Node } from '../../source/tree.ts';

/** A map of the document with its type, and the maps above it. Lists in between are skipped. */
export interface Scope {
  readonly field: Field;
  readonly shape: ObjectShape;
  readonly outer: Scope | undefined;
}

export type Fixes = () => readonly (DocumentFix | undefined)[];

const pathKey = (field: Field): string => JSON.stringify(field.path);

/** Gathers the findings of one resource. */
export class ValidationContext {
  readonly target: Target;
  /** Only part of the resource is written, so nothing is missing from it. */
  readonly partial: boolean;
  /** It is a Kafka that may run on ZooKeeper, so no fix may remove the fields that describe its nodes. */
  readonly onZooKeeper: boolean;
  readonly findings: Finding[] = [];
  private readonly accountedFor = new Set<string>();
  private readonly refused = new Set<Node | undefined>();

  constructor(target: Target, partial: boolean, onZooKeeper: boolean) {
    this.onZooKeeper = onZooKeeper;
    this.target = target;
    this.partial = partial;
  }

  /** A fix can cost a pass over its map, so only the first findings get theirs. */
  report(rule: Rule, field: Field, message: string, fixes?: Fixes, options?: FindingOptions): void {
    const affordable = this.findings.length < LIMITS.fixesPerResource;
    this.findings.push(rule.at(field, message, { ...options, fixes: (affordable && fixes?.()) || [] }));
  }

  /** The same, with the key underlined in place of the value. */
  reportKey(rule: Rule, field: Field, message: string, fixes?: Fixes): void {
    this.report(rule, field, message, fixes, { span: field.keySpan });
  }

  /** A misspelled or misplaced key stands for this field, so its absence is no second mistake. */
  accountFor(field: Field): void {
    for (let at: Field | undefined = field; at && !at.exists; at = at.parent) this.accountedFor.add(pathKey(at));
  }

  /** The release lacks this `type`, so the fields that go with it are no further mistakes. */
  refuse(type: Field): void {
    this.refused.add(type.node);
  }

  wasRefused(type: Field): boolean {
    return this.refused.has(type.node);
  }

  isMissing(field: Field): boolean {
    return !field.exists && !this.partial && !this.accountedFor.has(pathKey(field));
  }
}

/** What a message calls a field: its key, or an item of its list. It starts a sentence. */
export function nameOf(field: Field): string {
  return typeof field.key === 'number' && field.parent ? `An item of ${code(field.parent.name)}` : code(field.name);
}

export const REFUSED = 'so the API server refuses it';
