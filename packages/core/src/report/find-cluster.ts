import type { ClusterRef } from '../domains/kafka/cluster/ref.ts';
import { type ClusterModel, clusterModels } from '../domains/kafka/cluster/resolve.ts';
import { type Refusal, refuse } from '../model/output.ts';
import type { Edits } from '../source/edit.ts';
import { type TextEdit, toTextEdit } from '../source/span.ts';
import type { Analysis } from './analysis.ts';

export function findCluster({ index }: Analysis, { file, doc, subject }: ClusterRef): ClusterModel | undefined {
  return clusterModels(index).find(
    ({ cluster: { detail } }) => detail.subject === subject && detail.span.file === file && detail.span.doc === doc,
  );
}

export const NO_CLUSTER: Refusal = refuse('The Kafka cannot be read at the moment. Mend its YAML first.');

export const NOT_EDITABLE: Refusal = refuse(
  'Part of what must change is written through an alias, a merge or a placeholder. Write it out, or make the change by hand.',
);

export const inFiles = ({ index }: Analysis, edits: NonNullable<Edits>): TextEdit[] =>
  edits.map((edit) => toTextEdit(edit, index.layout));

export interface Trial {
  readonly analysis: Analysis;
  readonly model: ClusterModel;
}

/** Makes each step's edits on the text that the step before left, so that steps may touch the same lines. */
export function tryEdits(
  start: Analysis,
  ref: ClusterRef,
  ...steps: ((model: ClusterModel) => Edits)[]
): Trial | undefined {
  let analysis = start;
  let model = findCluster(analysis, ref);
  for (const step of steps) {
    const edits = model && step(model);
    if (!edits) return undefined;
    if (edits.length === 0) continue;
    analysis = analysis.withChanges({ edits: inFiles(analysis, edits) });
    model = findCluster(analysis, ref);
  }
  return model && { analysis, model };
}
