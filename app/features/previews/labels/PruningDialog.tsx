import { type ItemRef, mayBePruned, plural, type UserSecret } from '@slipway/core/view';
import { type ReactNode, useState } from 'react';
import { useQueryState } from '../../../session/analysis/useQuery.ts';
import { Checkbox } from '../../../ui/Switch.tsx';
import { RewriteDialog } from '../../../widgets/RewriteDialog.tsx';

export interface PruningDialogProps {
  user: ItemRef | null;
  all: boolean;
  secrets: readonly UserSecret[];
  onClose: () => void;
}

export default function PruningDialog({ user, all: allAtFirst, secrets, onClose }: PruningDialogProps): ReactNode {
  const [all, setAll] = useState(allAtFirst);
  const { result, pending } = useQueryState('stopPruning', { item: user, all });
  const others = secrets.filter(mayBePruned).length - 1;
  return (
    <RewriteDialog
      title={`Stop Argo CD deleting ${all ? 'the Secrets' : 'the Secret'}`}
      description="This adds two annotations to the Secret template. They work whatever labels the Secret has."
      {...{ result, pending, onClose }}
    >
      {user && others > 0 && (
        <Checkbox label={`Do the same for ${plural(others, 'other user')}`} checked={all} onChange={setAll} />
      )}
    </RewriteDialog>
  );
}
