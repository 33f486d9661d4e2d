import { groupBy, type InjectionEffect, type PodInjection, type Sidecar } from '@slipway/core/view';
import { Fragment, type ReactNode, useState } from 'react';
import { useQuery } from '../../../session/analysis/useQuery.ts';
import { Card } from '../../../ui/Card.tsx';
import { CodeBlock } from '../../../ui/CodeBlock.tsx';
import { classes } from '../../../ui/classes.ts';
import { DiffView } from '../../../ui/DiffView.tsx';
import { Segmented } from '../../../ui/Segmented.tsx';
import { Derived } from '../../../widgets/Derived.tsx';

const SIDES = [
  { value: 'changes', label: 'Changes' },
  { value: 'before', label: 'Before' },
  { value: 'after', label: 'After' },
] as const;

const MAX_EFFECTS = 30;

/** What the config does to the pod, item by item. Each leads to the line that asks for it. */
function Effects({ effects }: { effects: readonly InjectionEffect[] }): ReactNode {
  return (
    <dl className="effects">
      {[...groupBy(effects, ({ heading }) => heading)].map(([heading, own]) => (
        <Fragment key={heading}>
          <dt className="muted">{heading}</dt>
          <dd>
            {own.slice(0, MAX_EFFECTS).map(({ name, applied, why }) => (
              <Derived
                key={`${why.span?.file}:${why.span?.start}`}
                why={why}
                className={classes('mono', !applied && 'struck')}
              >
                {name}
                {!applied && <span className="sr-only"> (not applied)</span>}
              </Derived>
            ))}
            {own.length > MAX_EFFECTS && <span className="muted">and {own.length - MAX_EFFECTS} more</span>}
          </dd>
        </Fragment>
      ))}
    </dl>
  );
}

export function PodSpec({ pod, sidecar }: { pod: PodInjection; sidecar: Sidecar | null }): ReactNode {
  const texts = useQuery('explainInjection', { pod, sidecar });
  const [chosen, setSide] = useState<(typeof SIDES)[number]['value']>('changes');
  const injected = pod.outcome === 'injected';
  const side = injected ? chosen : 'before';
  return (
    <>
      {texts && texts.effects.length > 0 && <Effects effects={texts.effects} />}
      <Card
        level={3}
        title={injected ? 'Pod before and after injection' : 'Pod, unchanged'}
        actions={
          injected && <Segmented label="Side of the injection" value={side} options={SIDES} onChange={setSide} />
        }
        flush
      >
        {!texts && <div className="placeholder" aria-busy="true" />}
        {texts &&
          (side === 'changes' ? (
            <DiffView
              before={texts.before}
              after={texts.after}
              label="Changes to the pod"
              context={12}
              maxHeight={560}
            />
          ) : (
            <CodeBlock text={texts[side]} label={`Pod ${side} injection`} maxHeight={560} />
          ))}
      </Card>
    </>
  );
}
