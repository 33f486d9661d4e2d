import { code, listOf, plural } from '../../base/words.ts';
import { podTemplates, subjectOf } from '../../domains/injector/pods/template.ts';
import type { Refusal, Rewrite } from '../../model/output.ts';
import type { Analysis } from '../../report/analysis.ts';
import { Refused } from '../../report/transaction.ts';
import { combine, setValue } from '../../source/edit.ts';
import { rewrite } from '../sidecars/draft.ts';

export interface RequestOptions {
  /** The config to ask for. */
  readonly id: string;
  /** The `detail.subject` of each pod that is to ask for it. */
  readonly pods: readonly string[];
}

/** Makes workloads ask for a config, in place of whatever they ask for now. */
export function requestSidecar(analysis: Analysis, { id, pods }: RequestOptions): Rewrite | Refusal {
  return rewrite(analysis, (draft) => {
    const { label, identity } = draft.sidecar(id).detail;
    const wanted = new Set(pods);
    const templates = podTemplates(analysis.index).filter(
      (template) => wanted.has(subjectOf(template.resource)) && template.identity !== identity,
    );
    if (templates.length === 0) throw new Refused(`Choose the workloads that should ask for ${code(label)}.`);
    const edits = templates.map(({ request }) => setValue(request, label));
    draft.editIn(templates[edits.indexOf(undefined)]?.resource.doc.file ?? '', combine(...edits));

    const changed = draft.analysis.report.pods.filter(({ detail }) => wanted.has(detail.subject));
    const troubled = changed.filter(({ outcome, detail }) => outcome !== 'injected' || detail.refusals.length > 0);
    for (const { name, detail } of troubled.slice(0, 5)) {
      draft.notes.push(`${code(name)}: ${(detail.refusals[0] ?? detail.why).reason}`);
    }
    const names = templates.map(({ resource }) => code(resource.name));
    draft.notes.push(`Applying this restarts the pods of ${listOf(names)}. A bare Pod must be created again.`);
    return `Make ${plural(templates.length, 'workload')} ask for ${code(label)}`;
  });
}
