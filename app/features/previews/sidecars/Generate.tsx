import type { ReactNode } from 'react';
import { useQuery } from '../../../session/analysis/useQuery.ts';
import { Section } from '../../../ui/Card.tsx';
import { TextField } from '../../../ui/Field.tsx';
import { Segmented } from '../../../ui/Segmented.tsx';
import { GeneratedPanel } from '../../../widgets/GeneratedPanel.tsx';
import { Stale } from '../../../widgets/Stale.tsx';
import type { PreviewProps } from '../types.ts';
import { showRecipe, useSidecarView } from './store.ts';

const RECIPES = [
  { value: 'configmap', label: 'ConfigMap' },
  { value: 'pods', label: 'Injected pods' },
] as const;

function ConfigMap(): ReactNode {
  const options = useSidecarView((state) => state.configMap);
  const set = (part: Partial<typeof options>): void => useSidecarView.setState({ configMap: { ...options, ...part } });
  const result = useQuery('generateSidecarConfigMap', options);
  return (
    <>
      <div className="form-grid">
        <TextField
          mono
          label="ConfigMap name"
          placeholder="sidecar-configs"
          value={options.name}
          onChange={(name) => set({ name })}
        />
        <TextField
          mono
          label="Injector's namespace"
          placeholder="default"
          value={options.namespace}
          onChange={(namespace) => set({ namespace })}
        />
      </div>
      <GeneratedPanel result={result} maxHeight={560} />
    </>
  );
}

function Pods(): ReactNode {
  return <GeneratedPanel result={useQuery('generatePods', {})} maxHeight={560} />;
}

export function Generate({ report }: PreviewProps): ReactNode {
  const recipe = useSidecarView((state) => state.recipe);
  const inputs = recipe === 'pods' ? report.pods : report.sidecars;
  return (
    <Section
      title={recipe === 'pods' ? 'Pods after injection' : 'Configs in a ConfigMap'}
      actions={<Segmented label="What to generate" value={recipe} options={RECIPES} onChange={showRecipe} />}
    >
      <Stale span={inputs.find(({ detail }) => detail.stale)?.detail.stale}>
        {recipe === 'pods' ? <Pods /> : <ConfigMap />}
      </Stale>
    </Section>
  );
}
