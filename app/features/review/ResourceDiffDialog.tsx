import type { ResourceRef, ResourceSides } from '@slipway/core/view';
import { type ReactNode, useState } from 'react';
import { useQuery } from '../../session/analysis/useQuery.ts';
import { useReview } from '../../session/review.ts';
import { closeReviewDialog, usePane } from '../../session/reviewPane.ts';
import { Dialog } from '../../ui/Dialog.tsx';
import { DiffView } from '../../ui/DiffView.tsx';
import { Select } from '../../ui/Select.tsx';

function labelOf({ before, after }: ResourceSides): string {
  const { environment, kind, namespace, name } = (after ?? before) as ResourceRef;
  return `${kind} ${namespace}/${name}${environment === null ? '' : ` in ${environment}`}`;
}

export default function ResourceDiffDialog(): ReactNode {
  const baseline = useReview((state) => state.baseline);
  const resources = usePane((state) => state.resources) ?? [];
  const [chosen, choose] = useState('0');
  const sides = resources[Number(chosen)];
  const texts = useQuery('renderedSides', baseline && sides ? { baseline, sides } : null);
  return (
    <Dialog
      title="Rendered diff"
      description={sides && `${labelOf(sides)}, as it is deployed from the baseline and from the present files.`}
      size="large"
      onClose={closeReviewDialog}
    >
      {resources.length > 1 && (
        <Select
          label="Resource"
          inline
          value={chosen}
          options={resources.map((one, at) => ({ value: String(at), label: labelOf(one) }))}
          onChange={choose}
        />
      )}
      {texts ? <DiffView label="Rendered diff" context={8} {...texts} /> : <p className="loading">Rendering…</p>}
    </Dialog>
  );
}
