import { code } from '../../base/words.ts';
import { memberOf } from '../../domains/injector/configs/decode.ts';
import { NOUNS } from '../../domains/injector/configs/identity.ts';
import type { ListKey } from '../../domains/injector/configs/types.ts';
import type { ItemRef } from '../../model/item.ts';
import type { Refusal, Rewrite } from '../../model/output.ts';
import type { Analysis } from '../../report/analysis.ts';
import { Refused } from '../../report/transaction.ts';
import { appendItems } from '../../source/edit.ts';
import type { Json } from '../../source/tree.ts';
import { rewrite } from './transaction.ts';

export interface OverrideOptions {
  readonly item: ItemRef;
  readonly list: ListKey;
  readonly name: string;
}

/** Copies an inherited item into a config, where it can be changed. What the config resolves to stays the same. */
export function overrideSidecarItem(analysis: Analysis, { item, list, name }: OverrideOptions): Rewrite | Refusal {
  return rewrite(analysis, (transaction) => {
    const sidecar = transaction.find(item);
    const { file, resolved, detail } = sidecar;
    const subject = `${NOUNS[list]} ${code(name)}`;
    const items = resolved?.[list].filter((_, at) => {
      const origin = detail.origins?.[list][at];
      return origin?.name === name && origin.span.file !== file;
    });
    if (!items?.length || list === 'hostAliases') {
      throw new Refused(`${code(detail.label)} inherits no ${subject} that it could replace.`);
    }
    if (items.length > 1) {
      const reason = `A child's ${subject} would replace all ${items.length} that have its name. Change it where it is written.`;
      throw new Refused(reason);
    }
    transaction.editIn(file, appendItems(memberOf(transaction.config(sidecar).root, list), items as Json[]));
    transaction.notes.push(
      "A child's item replaces its parent's whole, so all of it is copied. Change what should differ.",
    );
    return `Override the ${subject} in ${code(detail.label)}`;
  });
}
