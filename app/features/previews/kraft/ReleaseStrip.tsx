import { MODE_NAMES, type ReleaseVerdict } from '@slipway/core/view';
import type { ReactNode } from 'react';
import { setSettings, useWorkspace } from '../../../session/workspace.ts';
import { Button } from '../../../ui/Button.tsx';
import { Card } from '../../../ui/Card.tsx';
import { Chip } from '../../../ui/Chip.tsx';
import { Message } from '../../../ui/Message.tsx';

const withoutRelease = ({ release, reason }: ReleaseVerdict): string => reason.replaceAll(release, '');

/** Neighbours that come to one outcome for one reason. */
function runsOf(outcomes: readonly ReleaseVerdict[]): [ReleaseVerdict, ...ReleaseVerdict[]][] {
  const runs: [ReleaseVerdict, ...ReleaseVerdict[]][] = [];
  for (const outcome of outcomes) {
    const run = runs.at(-1);
    if (run && withoutRelease(run[0]) === withoutRelease(outcome)) run.push(outcome);
    else runs.push([outcome]);
  }
  return runs;
}

/** The same files on every release. */
export function ReleaseStrip({
  chosen,
  outcomes = [],
}: {
  chosen: string;
  outcomes: readonly ReleaseVerdict[] | undefined;
}): ReactNode {
  const pinned = useWorkspace(({ settings }) => (settings.strimzi ?? 'auto') !== 'auto');
  if (outcomes.length === 0) return null;
  return (
    <Card
      title="The same files on every release"
      actions={
        pinned && (
          <Button size="small" variant="ghost" onClick={() => setSettings({ strimzi: undefined })}>
            Back to auto
          </Button>
        )
      }
    >
      <div className="release-strip">
        {outcomes.map(({ release, released, reason }) => (
          <button
            key={release}
            type="button"
            className={`release release-${released}`}
            aria-pressed={release === chosen}
            aria-label={`${release}: ${MODE_NAMES[released]}`}
            data-tip={`${MODE_NAMES[released]}. ${reason}`}
            onClick={() => setSettings({ strimzi: release })}
          >
            {release}
          </button>
        ))}
      </div>
      <dl className="release-runs">
        {runsOf(outcomes).map(([first, ...rest]) => (
          <div key={first.release}>
            <dt className="mono">
              {first.release}
              {rest.length > 0 && `–${rest.at(-1)?.release}`}
            </dt>
            <dd>
              <Chip tone={first.released === 'refused' ? 'error' : first.released === 'kraft' ? 'ok' : 'neutral'}>
                {MODE_NAMES[first.released]}
              </Chip>
            </dd>
            <dd className="caption">
              <Message text={first.reason} />
            </dd>
          </div>
        ))}
      </dl>
    </Card>
  );
}
