import { code, itemKey, itemRef, type PodInjection, type Sidecar } from '@slipway/core/view';
import { type ReactNode, useMemo, useState } from 'react';
import { useQueryState } from '../../../session/analysis/useQuery.ts';
import { Button } from '../../../ui/Button.tsx';
import { Card } from '../../../ui/Card.tsx';
import { Checkbox } from '../../../ui/Switch.tsx';
import { RewriteDialog } from '../../../widgets/RewriteDialog.tsx';
import { VirtualList } from '../../../widgets/VirtualList.tsx';
import { podSearchText, podTitle } from './pods.ts';
import { endTask } from './store.ts';

const subjectsOf = (pods: readonly PodInjection[]): string[] => pods.map(({ detail }) => detail.subject);

/** Moves workloads to a config. Those that ask for another version of it are ticked at first. */
export function RequestDialog({ sidecar, pods }: { sidecar: Sidecar; pods: readonly PodInjection[] }): ReactNode {
  const { label, identity } = sidecar.detail;
  const others = useMemo(() => pods.filter(({ detail }) => detail.request?.identity !== identity), [pods, identity]);
  const [ticked, setTicked] = useState<ReadonlySet<string>>(() => {
    const family = `${sidecar.name?.toLowerCase()}:`;
    return new Set(subjectsOf(others.filter(({ detail }) => detail.request?.identity.startsWith(family))));
  });
  const chosen = others.filter(({ detail }) => ticked.has(detail.subject)).map(itemRef);
  const { result, pending } = useQueryState('requestSidecar', { item: itemRef(sidecar), pods: chosen });
  const tick = (subject: string, checked: boolean): void =>
    setTicked(new Set(checked ? [...ticked, subject] : [...ticked].filter((other) => other !== subject)));
  const toggleAll = (
    <Button size="small" variant="ghost" onClick={() => setTicked(new Set(ticked.size > 0 ? [] : subjectsOf(others)))}>
      {ticked.size > 0 ? 'Tick none' : 'Tick all'}
    </Button>
  );
  return (
    <RewriteDialog
      title={`Choose workloads for ${code(label)}`}
      description="A pod asks for one config, so this takes the place of what each asks for now."
      size="medium"
      {...{ result, pending }}
      onClose={endTask}
    >
      <Card level={3} title="Workloads" actions={toggleAll} flush>
        <VirtualList label="Workloads to move" items={others} itemKey={itemKey} searchText={podSearchText}>
          {(pod) => (
            <div className="row workload-choice">
              <Checkbox
                label={`${pod.kind} ${podTitle(pod)}`}
                checked={ticked.has(pod.detail.subject)}
                onChange={(checked) => tick(pod.detail.subject, checked)}
              />
              <span className="caption push">
                {pod.detail.request ? `now ${pod.detail.request.text}` : 'no request'}
              </span>
            </div>
          )}
        </VirtualList>
      </Card>
    </RewriteDialog>
  );
}
