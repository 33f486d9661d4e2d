import { code, listOf, plural } from '../../base/words.ts';
import { podTemplates, subjectOf } from '../../domains/injector/pods/template.ts';
import type { ItemRef } from '../../model/item.ts';
import type { Refusal, Rewrite } from '../../model/output.ts';
import { plainSubject } from '../../model/subject.ts';
import type { Analysis } from '../../report/analysis.ts';
import { Refused } from '../../report/transaction.ts';
import { combine, setValue } from '../../source/edit.ts';
import type { DocumentRef } from '../../source/span.ts';
import { rewrite } from '../sidecars/transaction.ts';

export interface RequestOptions {
  /** The config to ask for. */
  readonly item: ItemRef;
  /** The workloads that are to ask for it. */
  readonly pods: readonly ItemRef[];
}

/** Makes workloads ask for a config, in place of whatever they ask for now. */
export function requestSidecar(analysis: Analysis, { item, pods }: RequestOptions): Rewrite | Refusal {
  return rewrite(analysis, (transaction) => {
    const { label, identity } = transaction.find(item).detail;
    const wanted = new Set(pods.map(({ subject }) => subject));
    const chosen = analysis.report.pods.filter(({ detail }) => wanted.has(detail.subject));
    const keyOf = (subject: string, { file, doc }: DocumentRef): string => `${doc} ${file} ${plainSubject(subject)}`;
    const keys = new Set(chosen.map(({ detail }) => keyOf(detail.subject, detail.span)));
    const templates = podTemplates(analysis.index).filter(
      (template) =>
        keys.has(keyOf(subjectOf(template.resource), template.resource.doc)) && template.identity !== identity,
    );
    if (templates.length === 0) throw new Refused(`Choose the workloads that should ask for ${code(label)}.`);
    const edits = templates.map(({ request }) => setValue(request, label));
    transaction.editIn(templates[edits.indexOf(undefined)]?.resource.doc.file ?? '', combine(...edits));

    const changed = transaction.analysis.report.pods.filter(({ detail }) => wanted.has(detail.subject));
    const troubled = changed.filter(({ outcome, detail }) => outcome !== 'injected' || detail.refusals.length > 0);
    for (const { name, detail } of troubled.slice(0, 5)) {
      transaction.notes.push(`${code(name)}: ${(detail.refusals[0] ?? detail.why).reason}`);
    }
    const names = templates.map(({ resource }) => code(resource.name));
    transaction.notes.push(`Applying this restarts the pods of ${listOf(names)}. A bare Pod must be created again.`);
    return `Make ${plural(templates.length, 'workload')} ask for ${code(label)}`;
  });
}
