import { code } from '../../base/words.ts';
import type { Config } from '../../domains/injector/configs/config.ts';
import { configsById } from '../../domains/injector/configs/find.ts';
import { freeName } from '../../domains/injector/configs/identity.ts';
import type { Sidecar } from '../../domains/injector/configs/types.ts';
import { type Refusal, type Rewrite, refuse } from '../../model/output.ts';
import type { Analysis } from '../../report/analysis.ts';
import { applyEdits, editsBetween } from '../../source/apply.ts';
import type { Edits } from '../../source/edit.ts';
import { lineBreakOf } from '../../source/lines.ts';
import { type TextEdit, toTextEdit } from '../../source/span.ts';

/** Ends a rewrite, with a reason for the user. */
export class Refused extends Error {}

/** A rewrite in several steps, each of which sees the workspace as the one before left it. */
export class Draft {
  readonly notes: string[] = [];
  analysis: Analysis;

  constructor(analysis: Analysis) {
    this.analysis = analysis;
  }

  /** A config that loads. */
  sidecar(id: string): Sidecar {
    const sidecar = this.analysis.report.sidecars.find(({ detail }) => detail.id === id);
    if (!sidecar) throw new Refused('That config is no longer in the workspace.');
    const { label, failure } = sidecar.detail;
    if (failure) throw new Refused(`${code(label)} cannot be loaded. ${failure.reason}`);
    return sidecar;
  }

  config({ detail }: Sidecar): Config {
    return configsById(this.analysis.index).get(detail.id) as Config;
  }

  /** Every config that has the name of `sidecar`. */
  family({ name }: Sidecar): Sidecar[] {
    return this.analysis.report.sidecars.filter((other) => other.name?.toLowerCase() === name?.toLowerCase());
  }

  edit(file: string, edits: Edits): void {
    if (!edits) {
      throw new Refused(
        `${code(file)} cannot be edited safely here, as it uses an alias, a placeholder or a string on one line. Make the change by hand.`,
      );
    }
    this.apply(edits.map((edit) => toTextEdit(edit, this.analysis.index.layout)));
  }

  /** Adds a file in the folder of `sibling`, with its line ends. Gives the path. */
  create(sibling: string, name: string, text: string): string {
    const { files } = this.analysis.workspace;
    const folder = sibling.slice(0, sibling.lastIndexOf('/') + 1);
    const file = freeName(folder + name, (path) => Object.hasOwn(files, path));
    this.apply([{ file, start: 0, end: 0, text: text.replaceAll('\n', lineBreakOf(files[sibling] ?? '')) }]);
    return file;
  }

  private apply(edits: readonly TextEdit[]): void {
    const { workspace } = this.analysis;
    this.analysis = this.analysis.other({ ...workspace, files: applyEdits(workspace.files, edits) });
  }
}

/** Runs the steps of a rewrite, which give its title. */
export function rewrite(analysis: Analysis, steps: (draft: Draft) => string): Rewrite | Refusal {
  const draft = new Draft(analysis);
  try {
    const title = steps(draft);
    const edits = editsBetween(analysis.workspace.files, draft.analysis.workspace.files);
    return { ok: true, title, edits, notes: draft.notes };
  } catch (error) {
    if (error instanceof Refused) return refuse(error.message);
    throw error;
  }
}
