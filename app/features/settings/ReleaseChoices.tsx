import { listOf } from '@slipway/core/view';
import type { ReactNode } from 'react';
import { useReport } from '../../session/environment.ts';
import { reveal } from '../../session/view.ts';
import { useWorkspace } from '../../session/workspace.ts';
import { Button } from '../../ui/Button.tsx';
import { Chip } from '../../ui/Chip.tsx';
import { Message } from '../../ui/Message.tsx';
import { Segmented } from '../../ui/Segmented.tsx';
import { chooseRelease, RELEASE_OPTIONS, releaseChoices } from './releases.ts';

function Reasons({ onLeave }: { onLeave: () => void }): ReactNode {
  const report = useReport();
  const choices = report ? releaseChoices(report) : [];
  return choices.map(({ id, reason, span, assumed, clusters }) => (
    <div key={id + reason} className="release-reason">
      <p className="row">
        <strong>
          <Message
            text={`Auto chose ${id}${
              choices.length > 1
                ? ` for ${listOf(
                    clusters.map((name) => `\`${name}\``),
                    'and',
                    3,
                  )}`
                : ''
            }`}
          />
        </strong>
        {assumed && <Chip tone="assumed">assumed</Chip>}
      </p>
      <p className="muted">
        <Message text={reason} />{' '}
        {span && (
          <Button
            variant="link"
            onClick={() => {
              onLeave();
              reveal(span);
            }}
          >
            Show the line
          </Button>
        )}
      </p>
    </div>
  ));
}

/** Every release as a radio button, above the reason for the present one. */
export function ReleaseChoices({ onLeave }: { onLeave: () => void }): ReactNode {
  const chosen = useWorkspace(({ settings }) => settings.strimzi ?? 'auto');
  return (
    <>
      <div className="release-grid">
        <Segmented label="Strimzi release" value={chosen} options={RELEASE_OPTIONS} onChange={chooseRelease} />
      </div>
      {chosen === 'auto' ? <Reasons onLeave={onLeave} /> : <strong>Every file is judged by {chosen}</strong>}
      <p className="caption">
        Auto takes the version at which the files install the operator. Without that, it goes by each cluster’s API
        version and use of ZooKeeper.
      </p>
    </>
  );
}
