import type { RuleEntry, Sample } from '@slipway/core/view';
import type { ReactNode } from 'react';
import { useQuery } from '../../session/analysis/useQuery.ts';
import { textOf } from '../../session/workspace.ts';
import { Section } from '../../ui/Card.tsx';
import { Chip } from '../../ui/Chip.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { DiffView } from '../../ui/DiffView.tsx';
import { Message } from '../../ui/Message.tsx';
import { NOUNS } from './counts.ts';

const filesOf = (sample: Sample): Record<string, string> => (typeof sample === 'string' ? { '': sample } : sample);

function Example({ example }: { example: NonNullable<RuleEntry['example']> }): ReactNode {
  const [bad, good] = [filesOf(example.bad), filesOf(example.good)];
  return (
    <Section level={3} title="Example" meta="from the mistake to its remedy">
      {Object.keys({ ...bad, ...good }).map((path) => (
        <div key={path} className="code-frame">
          {path && <div className="code-header mono">{path}</div>}
          <DiffView
            label={path || 'Example'}
            before={textOf(bad, path) ?? ''}
            after={textOf(good, path) ?? ''}
            context={8}
          />
        </div>
      ))}
    </Section>
  );
}

/** A problem code's entry in the reference. */
export default function Explanation({ code, onClose }: { code: string; onClose: () => void }): ReactNode {
  const rule = useQuery('explain', { code });
  if (!rule) return null;
  return (
    <Dialog title={rule.title} onClose={onClose}>
      <div className="row">
        <Chip tone={rule.severity}>{NOUNS[rule.severity]}</Chip>
        <span className="mono muted">{code}</span>
      </div>
      <p>
        <Message text={rule.explanation} />
      </p>
      {rule.example && <Example example={rule.example} />}
    </Dialog>
  );
}
