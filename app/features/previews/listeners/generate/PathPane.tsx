import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { useQuery } from '../../../../session/analysis/useQuery.ts';
import { useTheme } from '../../../../session/theme.ts';
import { Button } from '../../../../ui/Button.tsx';
import { download } from '../../../../ui/download.ts';
import { useStale } from '../../../../ui/stale.ts';
import { RefusalNote } from '../../../../widgets/Fixes.tsx';
import { type ListenerProps, useChoosing } from './choices.ts';
import './generate.css';
import { RecipeChoice } from './RecipeChoice.tsx';

/** Below this share of its size the drawing is hard to read, so it scrolls. */
const SMALLEST = 0.8;

/** A drawing of the way from a client to each broker. It is saved in the light theme, for a document. */
export function PathPane(props: ListenerProps): ReactNode {
  const { listener } = props;
  const { args, choose } = useChoosing(props);
  const dark = useTheme((theme) => theme.shown === 'dark');
  const stale = useStale();
  const light = useQuery('listenerPath', args);
  const shown = useQuery('listenerPath', dark ? { ...args, theme: 'dark' } : null) ?? light;
  if (!light || !shown) return <div className="placeholder" aria-busy="true" />;
  if (!light.ok) return <RefusalNote refusal={light} />;
  if (!shown.ok) return <RefusalNote refusal={shown} />;
  const save = (): void => download(light.fileName, light.svg, 'image/svg+xml');
  return (
    <div className="stack generate">
      <div className="row">
        {listener.type === 'cluster-ip' && (
          <RecipeChoice
            listener={listener}
            value={args.recipe ?? shown.recipe}
            onChange={(recipe) => choose({ recipe })}
          />
        )}
        <Button className="push" size="small" icon={Download} disabled={stale} onClick={save}>
          Save as SVG
        </Button>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex lint/a11y/useSemanticElements: the keyboard must be able to scroll it, and it is no form. */}
      <div className="generate-drawing" role="group" aria-label={`Path of ${listener.name}`} tabIndex={0}>
        <img
          src={`data:image/svg+xml,${encodeURIComponent(shown.svg)}`}
          alt={shown.description}
          width={shown.width}
          height={shown.height}
          style={{ minWidth: shown.width * SMALLEST }}
        />
      </div>
    </div>
  );
}
