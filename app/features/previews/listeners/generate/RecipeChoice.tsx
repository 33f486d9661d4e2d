import type { Guide, Listener } from '@slipway/core/view';
import type { ReactNode } from 'react';
import { Segmented } from '../../../../ui/Segmented.tsx';
import type { Option } from '../../../../ui/Select.tsx';

type Recipe = Guide['recipe'];

const RECIPES: readonly Option<Recipe>[] = [
  { value: 'tls-routes', label: 'Gateway, TLS' },
  { value: 'tcp-routes', label: 'Gateway, TCP' },
  { value: 'nginx-tcp', label: 'ingress-nginx' },
  { value: 'direct', label: 'Nothing' },
];

export interface RecipeChoiceProps {
  listener: Listener;
  value: Recipe;
  onChange: (recipe: Recipe) => void;
}

export function RecipeChoice({ listener, value, onChange }: RecipeChoiceProps): ReactNode {
  return (
    <div className="row">
      <span className="muted">Put in front</span>
      <Segmented label={`Put in front of ${listener.name}`} value={value} options={RECIPES} onChange={onChange} />
    </div>
  );
}
