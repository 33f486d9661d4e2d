/** The annotations that keep Argo CD from pruning a Secret, whatever its labels. */
import { memoize } from '../../base/memo.ts';
import { type Edits, setEntries } from '../../source/edit.ts';
import type { Field } from '../../source/field.ts';

const OPTIONS = [
  { key: 'argocd.argoproj.io/sync-options', option: 'Prune=false', rival: /^Prune=/ },
  { key: 'argocd.argoproj.io/compare-options', option: 'IgnoreExtraneous', rival: /^IgnoreExtraneous$/ },
] as const;

/** Each annotation is a comma-separated list. */
const optionsIn = (annotation: Field): string[] =>
  (annotation.text ?? '').split(',').flatMap((option) => option.trim() || []);

const missingFrom = (annotations: Field) =>
  OPTIONS.filter(({ key, option }) => !optionsIn(annotations.get(key)).includes(option));

export const stopsPruning = (annotations: Field): boolean => annotations.isMap && missingFrom(annotations).length === 0;

/** Adds both options, and keeps any others that the annotations list. */
export const stopPruningEdits = memoize((annotations: Field): Edits => {
  const entries = missingFrom(annotations).map(({ key, option, rival }) => {
    const others = optionsIn(annotations.get(key)).filter((written) => !rival.test(written));
    return [key, [...others, option].join(',')];
  });
  return setEntries(annotations, Object.fromEntries(entries));
});
