import { INSTANCE_LABEL, type ItemRef, type LabelChoice, plural, type Rewrite } from '@slipway/core/view';
import { type ReactNode, useState } from 'react';
import { useQuery, useQueryState } from '../../../session/analysis/useQuery.ts';
import { Chip } from '../../../ui/Chip.tsx';
import { Message } from '../../../ui/Message.tsx';
import { Checkbox } from '../../../ui/Switch.tsx';
import { RewriteDialog } from '../../../widgets/RewriteDialog.tsx';
import { VirtualList } from '../../../widgets/VirtualList.tsx';

export interface PatternBuilderDialogProps {
  user: ItemRef | null;
  onClose: () => void;
}

/** Before the first tick there is nothing to show, and nothing to warn of. */
const NO_CHANGE: Rewrite = { ok: true, title: '', edits: [], notes: [] };

export default function PatternBuilderDialog({ user, onClose }: PatternBuilderDialogProps): ReactNode {
  const present = useQuery('labelChoices', { item: user });
  const [changed, setChanged] = useState<ReadonlyMap<string, boolean>>(new Map());
  const [builtInChoice, setKeepBuiltIn] = useState<boolean | null>(null);
  const [stopPruning, setStopPruning] = useState(true);
  const choices = present?.choices ?? [];
  const keepBuiltIn = builtInChoice ?? present?.keepBuiltIn ?? true;
  const isTicked = ({ key, ticked }: LabelChoice): boolean => changed.get(key) ?? ticked;
  const keys = choices.filter(isTicked).map(({ key }) => key);
  const { result, pending } = useQueryState(
    'buildPattern',
    present === undefined ? null : { item: user, keys, keepBuiltIn, stopPruning },
  );

  const untouched = changed.size === 0 && builtInChoice === null;

  function row(choice: LabelChoice): ReactNode {
    const { key, secrets, survives } = choice;
    const locked = keepBuiltIn && choice.builtIn;
    return (
      <div className="row labels-choice">
        <Checkbox
          label={<span className="mono">{key}</span>}
          checked={locked || isTicked(choice)}
          disabled={locked}
          onChange={(ticked) => setChanged(new Map(changed).set(key, ticked))}
        />
        <span className="caption grow nowrap">{secrets > 1 && `on ${plural(secrets, 'Secret')}`}</span>
        {locked && <Chip>built-in exclusion</Chip>}
        {survives && <Chip tone={isTicked(choice) ? 'warning' : 'neutral'}>released operators keep it</Chip>}
      </div>
    );
  }

  return (
    <RewriteDialog
      title="Build the exclusion pattern"
      description="Tick the labels to keep off the Secrets. A tick adds its key to the present pattern. Unticking replaces that pattern with the ticked keys."
      result={untouched && result?.ok === false ? NO_CHANGE : result}
      {...{ pending, onClose }}
    >
      <div className="labels-choices">
        <VirtualList label="Label keys" items={choices} itemKey={({ key }) => key} searchText={({ key }) => key}>
          {row}
        </VirtualList>
      </div>
      <div className="labels-options">
        <Checkbox
          label={<Message text="Keep the built-in exclusions: a user's Flux and `app.kubernetes.io/` labels" />}
          checked={keepBuiltIn}
          onChange={setKeepBuiltIn}
        />
        {user && keys.includes(INSTANCE_LABEL) && (
          <Checkbox
            label={
              <Message text="Since `instance` stays, add the annotations that stop Argo CD deleting the Secrets" />
            }
            checked={stopPruning}
            onChange={setStopPruning}
          />
        )}
      </div>
    </RewriteDialog>
  );
}
