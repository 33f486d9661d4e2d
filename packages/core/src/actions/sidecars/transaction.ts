import { freeFileName } from '../../base/names.ts';
import { code } from '../../base/words.ts';
import type { Config } from '../../domains/injector/configs/config.ts';
import { configsById } from '../../domains/injector/configs/find.ts';
import type { Sidecar } from '../../domains/injector/configs/types.ts';
import { findItem, type ItemRef } from '../../model/item.ts';
import type { Refusal, Rewrite } from '../../model/output.ts';
import type { Analysis } from '../../report/analysis.ts';
import { Refused, refusing, Transaction } from '../../report/transaction.ts';
import type { Edits } from '../../source/edit.ts';
import { lineBreakOf } from '../../source/lines.ts';

/** A transaction on sidecar configs. */
export class SidecarTransaction extends Transaction {
  /** A config that loads. */
  sidecar(id: string | undefined): Sidecar {
    const sidecar = this.analysis.report.sidecars.find(({ detail }) => detail.id === id);
    if (!sidecar) throw new Refused('That config is no longer in the workspace.');
    const { label, failure } = sidecar.detail;
    if (failure) throw new Refused(`${code(label)} cannot be loaded. ${failure.reason}`);
    return sidecar;
  }

  /** The config that a query names. Later steps use its `id`, since they may rename it. */
  find(item: ItemRef): Sidecar {
    return this.sidecar(findItem(this.analysis.report.sidecars, item)?.detail.id);
  }

  config({ detail }: Sidecar): Config {
    return configsById(this.analysis.index).get(detail.id) as Config;
  }

  /** Every config that has the name of `sidecar`. */
  family({ name }: Sidecar): Sidecar[] {
    return this.analysis.report.sidecars.filter((other) => other.name?.toLowerCase() === name?.toLowerCase());
  }

  editIn(file: string, edits: Edits): void {
    this.edit(
      edits,
      `${code(file)} cannot be edited safely here, as it uses an alias, a placeholder or a string on one line. Make the change by hand.`,
    );
  }

  /** Adds a file in the folder of `sibling`, with its line ends. Gives the path. */
  create(sibling: string, name: string, text: string): string {
    const { files } = this.analysis.workspace;
    const folder = sibling.slice(0, sibling.lastIndexOf('/') + 1);
    const file = freeFileName(folder + name, (path) => Object.hasOwn(files, path));
    this.apply([{ file, start: 0, end: 0, text: text.replaceAll('\n', lineBreakOf(files[sibling] ?? '')) }]);
    return file;
  }
}

/** Runs the steps of a rewrite, which give its title. */
export function rewrite(analysis: Analysis, steps: (transaction: SidecarTransaction) => string): Rewrite | Refusal {
  const transaction = new SidecarTransaction(analysis);
  return refusing(() => transaction.toRewrite(steps(transaction)));
}
