import type { Finding } from '../../../model/problem.ts';
import type { Field } from '../../../source/field.ts';
import type { Prerequisite } from './types.ts';

/** Collects what a cluster needs in order to be operated, and the findings for what it lacks. */
export class Checklist {
  readonly items: Prerequisite[] = [];
  readonly findings: Finding[] = [];

  met(label: string, reason: string, where?: Field): void {
    this.items.push({ label, state: 'met', reason, span: where?.span ?? null });
  }

  unchecked(label: string, reason: string, where?: Field): void {
    this.items.push({ label, state: 'unchecked', reason, span: where?.span ?? null });
  }

  /** Unmet, for a cause that is reported elsewhere. */
  unmet(label: string, reason: string, where?: Field): void {
    this.items.push({ label, state: 'unmet', reason, span: where?.span ?? null });
  }

  fail(label: string, finding: Finding): void {
    this.items.push({ label, state: 'unmet', reason: finding.message, span: finding.span });
    this.findings.push(finding);
  }

  get firstUnmet(): Prerequisite | undefined {
    return this.items.find((item) => item.state === 'unmet');
  }
}
