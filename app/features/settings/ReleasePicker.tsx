import './settings.css';
import { ChevronDown } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useShown } from '../../session/environment.ts';
import { useWorkspace } from '../../session/workspace.ts';
import { Button } from '../../ui/Button.tsx';
import { Chip } from '../../ui/Chip.tsx';
import { Popover } from '../../ui/Popover.tsx';
import { ReleaseChoices } from './ReleaseChoices.tsx';
import { releaseChoices, releasesIn } from './releases.ts';

export function ReleasePicker(): ReactNode {
  const [open, setOpen] = useState(false);
  const auto = useWorkspace(({ settings }) => (settings.strimzi ?? 'auto') === 'auto');
  const releases = useShown(({ report }) => (report ? releasesIn(report).join(', ') : ''));
  const assumed = useShown(({ report }) => report !== null && releaseChoices(report).some((one) => one.assumed));
  const trigger = (
    <Button variant="ghost" className="release-button">
      <span className="wide-only">Strimzi</span> <span className="release-ids truncate">{releases}</span>{' '}
      {auto && <Chip tone={assumed ? 'assumed' : 'neutral'}>auto</Chip>}
      <ChevronDown size={14} aria-hidden />
    </Button>
  );
  return (
    <Popover trigger={trigger} label="Strimzi release" open={open} onOpenChange={setOpen}>
      <ReleaseChoices onLeave={() => setOpen(false)} />
    </Popover>
  );
}
