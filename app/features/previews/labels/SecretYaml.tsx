import { type LabelView, plural } from '@slipway/core/view';
import { type ReactNode, useState } from 'react';
import { useQuery } from '../../../session/analysis/useQuery.ts';
import { useShown } from '../../../session/environment.ts';
import { Segmented } from '../../../ui/Segmented.tsx';
import { Checkbox } from '../../../ui/Switch.tsx';
import { GeneratedPanel } from '../../../widgets/GeneratedPanel.tsx';
import type { SecretProps } from './SecretView.tsx';

const VIEWS = [
  { value: 'designed', label: 'As designed' },
  { value: 'released', label: 'As released' },
] as const;

export function SecretYaml({ user }: Pick<SecretProps, 'user'>): ReactNode {
  const [view, setView] = useState<LabelView>('released');
  const [all, setAll] = useState(false);
  const users = useShown((state) => state.report?.secrets.length ?? 0);
  const result = useQuery('generateSecrets', all && users > 1 ? { view } : { view, item: user });
  return (
    <div className="card-body stack">
      <div className="row">
        <Segmented label="Which labels" value={view} options={VIEWS} onChange={setView} />
        {users > 1 && <Checkbox label={`All ${plural(users, 'user')}`} checked={all} onChange={setAll} />}
      </div>
      <GeneratedPanel result={result} />
    </div>
  );
}
