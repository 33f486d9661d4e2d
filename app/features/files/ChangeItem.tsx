import { capitalised, type DiskChange, pathInFolder } from '@slipway/core/view';
import { type ReactNode, useState } from 'react';
import { Button } from '../../ui/Button.tsx';
import { Callout } from '../../ui/Callout.tsx';
import { Chip } from '../../ui/Chip.tsx';
import { DiffView } from '../../ui/DiffView.tsx';
import { Checkbox } from '../../ui/Switch.tsx';

interface Props {
  change: DiskChange;
  isChosen: boolean;
  startsOpen: boolean;
  onChoose: (isChosen: boolean) => void;
}

export function ChangeItem({ change, isChosen, startsOpen, onChoose }: Props): ReactNode {
  const { kind, path, before, after, refusal } = change;
  const [isOpen, setOpen] = useState(startsOpen);
  const name = `${kind === 'renamed' && before ? `${pathInFolder(before.path)} → ` : ''}${pathInFolder(path)}`;
  const [old, now] = [before?.file.text ?? '', after?.file.text ?? ''];
  const hasDiff = old !== now && (after ?? before)?.file.encoding !== 'base64';
  return (
    <div className="disk-change">
      <div className="row">
        {refusal ? <span>{name}</span> : <Checkbox label={name} checked={isChosen} onChange={onChoose} />}
        <Chip>{capitalised(kind)}</Chip>
        {hasDiff && (
          <Button size="small" variant="link" className="push" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
            {isOpen ? 'Hide lines' : 'Show lines'}
          </Button>
        )}
      </div>
      {refusal && <Callout tone="warning">{`Left out. ${refusal}`}</Callout>}
      {hasDiff && isOpen && <DiffView before={old} after={now} label={`Changes to ${name}`} maxHeight={240} />}
    </div>
  );
}
