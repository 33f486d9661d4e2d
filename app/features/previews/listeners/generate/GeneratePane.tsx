import type { Advice, GuideArgs, ListenerRecipe } from '@slipway/core/view';
import type { ReactNode } from 'react';
import { useQuery } from '../../../../session/analysis/useQuery.ts';
import { Callout } from '../../../../ui/Callout.tsx';
import { Section } from '../../../../ui/Card.tsx';
import { Message } from '../../../../ui/Message.tsx';
import { AddToFiles } from '../../../../widgets/AddToFiles.tsx';
import { Fixes, RefusalNote } from '../../../../widgets/Fixes.tsx';
import { GeneratedPanel } from '../../../../widgets/GeneratedPanel.tsx';
import { type ListenerProps, useChoosing } from './choices.ts';
import './generate.css';
import { NamesTable } from './NamesTable.tsx';
import { OptionsForm } from './OptionsForm.tsx';
import { RecipeChoice } from './RecipeChoice.tsx';

const QUERIES = { 'tls-routes': 'tlsRoutes', 'tcp-routes': 'tcpRoutes', 'nginx-tcp': 'nginxTcp' } as const;

function Manifests({ recipe, args, advice }: { recipe: ListenerRecipe; args: GuideArgs; advice: Advice[] }): ReactNode {
  const result = useQuery(QUERIES[recipe], args);
  if (!result?.ok) return <GeneratedPanel result={result} />;
  const notes = result.notes.filter((note) => !advice.some(({ message }) => message === note));
  return (
    <>
      {advice.map(({ message, fixes }) => (
        <Callout
          key={message}
          tone={fixes.length > 0 ? 'warning' : 'info'}
          actions={fixes.length > 0 && <Fixes fixes={fixes} />}
        >
          {message}
        </Callout>
      ))}
      <GeneratedPanel result={{ ...result, notes }} actions={<AddToFiles generated={result} />} maxHeight={320} />
    </>
  );
}

/** All that it takes to reach a listener: the YAML of a recipe, client properties, and DNS and certificate names. */
export function GeneratePane(props: ListenerProps): ReactNode {
  const { listener } = props;
  const { args, choose } = useChoosing(props);
  const guide = useQuery('listenerGuide', args);
  if (!guide) return <div className="placeholder" aria-busy="true" />;
  if (!guide.ok) return <RefusalNote refusal={guide} />;
  const recipe = args.recipe ?? guide.recipe;
  return (
    <div className="stack generate">
      <RecipeChoice listener={listener} value={recipe} onChange={(chosen) => choose({ recipe: chosen })} />
      <p>
        <Message text={guide.summary} />
      </p>
      <OptionsForm options={guide.options} given={args} onChange={choose} />
      {recipe !== 'direct' && <Manifests key={recipe} recipe={recipe} args={args} advice={guide.advice} />}
      <Section title="Client properties" level={3}>
        <GeneratedPanel result={guide.client} />
      </Section>
      <NamesTable names={guide.names} listener={listener.name} />
    </div>
  );
}
