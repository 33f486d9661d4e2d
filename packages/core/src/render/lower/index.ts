/** From operations on an environment's rendered output to edits of the workspace's files. */
import type { Memo } from '../../base/memo.ts';
import { code, listOf } from '../../base/words.ts';
import { type Lowered, type Reach, type Refusal, refuse } from '../../model/output.ts';
import type { DocumentFix, Fix } from '../../model/problem.ts';
import { toTextEdits } from '../../source/compile/index.ts';
import { combine, type Edits } from '../../source/edit.ts';
import type { Operation } from '../../source/operation.ts';
import type { Layout, TextEdit } from '../../source/span.ts';
import type { Candidate, Files } from '../environments/types.ts';
import type { RenderedOutput } from '../output.ts';
import { type LoweringContext, lowerInPlace, whyNotLowered } from './in-place.ts';
import { lowerAsOverride } from './override.ts';
import { verify } from './verify.ts';

export interface Lowerable {
  readonly candidate: Candidate;
  readonly output: RenderedOutput;
  readonly files: Files;
  readonly layout: Layout;
  /** The workspace's, which holds what is known of its charts and kustomizations. */
  readonly memo: Memo;
  /** The other environments that read a file. */
  sharedWith(file: string): readonly string[];
  /** The output after some edits of the workspace. */
  renderAfter(edits: readonly TextEdit[]): RenderedOutput | undefined;
}

/** Each costs a rendering, or a comparison of whole resources. Later fixes are offered without, and never as safe. */
const MAX_VERIFIED_FIXES = 10;
const MAX_OVERRIDE_FIXES = 100;

const NO_EFFECT =
  'The line that seems to decide this does not give the wanted result once it is rendered. Make the change by hand.';

export class Lowering {
  private readonly subject: Lowerable;
  private readonly context: LoweringContext;
  private verifications = 0;
  private overrides = 0;

  constructor(subject: Lowerable) {
    this.subject = subject;
    this.context = { ...subject, isShared: (file) => subject.sharedWith(file).length > 0 };
  }

  private inPlace(operations: readonly Operation[]): Edits {
    return combine(...operations.map((operation) => lowerInPlace(this.context, operation)));
  }

  private asOverride(operations: readonly Operation[], inPlace: Edits): TextEdit[] | undefined {
    const { memo, candidate } = this.subject;
    return this.toText(memo.run(() => lowerAsOverride(this.context, candidate, operations, inPlace)));
  }

  private toText(operations: Edits): TextEdit[] | undefined {
    return operations && toTextEdits(operations, this.subject.layout);
  }

  private othersReached(edits: readonly TextEdit[] = []): string[] {
    return [...new Set(edits.flatMap(({ file }) => this.subject.sharedWith(file)))];
  }

  private verified(operations: readonly Operation[], edits: TextEdit[] | undefined): Lowered | undefined {
    const { output, renderAfter } = this.subject;
    if (!edits) return undefined;
    if (edits.length === 0 || output.files.length === 0) return { ok: true, edits, notes: [] };
    const after = renderAfter(edits);
    const notes = after && verify(output, operations, after);
    return notes && { ok: true, edits, notes };
  }

  /** For a rewrite. The result is rendered again, and is given only if it has the effect that was asked for. */
  lower(operations: readonly Operation[], reach: Reach): Lowered | Refusal {
    const lowered = this.inPlace(operations);
    const edits = this.toText(lowered);
    const sharedWith = this.othersReached(edits);
    const others = listOf(sharedWith.map(code));
    const inPlace = this.verified(operations, edits);
    if (inPlace && sharedWith.length === 0) return inPlace;
    if (inPlace && reach === 'shared')
      return { ...inPlace, sharedWith, notes: [`This also changes ${others}.`, ...inPlace.notes] };
    const override = this.verified(operations, this.asOverride(operations, lowered));
    if (override) return { ...override, ...(inPlace && { sharedWith }) };
    if (!inPlace) {
      const stuck = operations.find((operation) => !lowerInPlace(this.context, operation));
      return refuse(stuck ? whyNotLowered(stuck) : NO_EFFECT);
    }
    return this.admit(inPlace.edits, reach);
  }

  admit(edits: readonly TextEdit[], reach: Reach): Lowered | Refusal {
    const sharedWith = this.othersReached(edits);
    if (sharedWith.length === 0) return { ok: true, edits: [...edits], notes: [] };
    const others = listOf(sharedWith.map(code));
    if (reach === 'shared') return { ok: true, edits: [...edits], sharedWith, notes: [`This also changes ${others}.`] };
    const files = listOf([...new Set(edits.map(({ file }) => code(file)))]);
    const reason = `This is decided in ${files}, and so would also change ${others}. It cannot be overridden in ${code(this.subject.candidate.environment.name)} alone.`;
    return { ...refuse(reason), sharedWith };
  }

  /** For a problem: the fix where the value was decided and, if others share that place, first as an override. */
  fixes({ title, safe, edits: operations }: DocumentFix): Fix[] {
    const { candidate } = this.subject;
    const lowered = this.inPlace(operations);
    const edits = this.toText(lowered);
    const others = this.othersReached(edits);
    const isChecked = safe && edits !== undefined && this.verifications++ < MAX_VERIFIED_FIXES;
    const result = isChecked ? this.verified(operations, edits) : undefined;
    const works = edits !== undefined && (!isChecked || result !== undefined);
    const all = others.length === 1 ? 'both' : `all ${others.length + 1}`;
    const reach = others.length > 0 ? `, for ${all} environments` : '';
    const inPlace = works ? [{ title: title + reach, safe: result?.notes.length === 0, edits }] : [];
    if ((works && others.length === 0) || this.overrides++ >= MAX_OVERRIDE_FIXES) return inPlace;
    const override = this.asOverride(operations, lowered);
    const only = `${title}, only in ${code(candidate.environment.name)}`;
    return override?.length ? [{ title: only, safe: false, edits: override }, ...inPlace] : inPlace;
  }
}
