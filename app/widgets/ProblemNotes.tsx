import { baseName, type Problem, plural } from '@slipway/core/view';
import type { ReactNode } from 'react';
import { useView } from '../session/view.ts';
import { Callout } from '../ui/Callout.tsx';
import { Message } from '../ui/Message.tsx';
import { Derived } from './Derived.tsx';
import { Fixes } from './Fixes.tsx';

const MAX_SHOWN = 4;

/** The first few problems, each with its fixes. */
export function ProblemNotes({ problems }: { problems: readonly Problem[] }): ReactNode {
  const activeFile = useView((state) => state.activeFile);
  return (
    <>
      {problems.slice(0, MAX_SHOWN).map(({ severity, message, file, line, fixes, detail }) => (
        <Callout key={detail.fingerprint} tone={severity} actions={fixes.length > 0 && <Fixes fixes={fixes} />}>
          <Message text={message} />{' '}
          <Derived why={{ reason: 'Select it in the editor.', span: detail.span }} className="caption nowrap">
            Line {line}
            {file !== null && file !== activeFile && ` of ${baseName(file)}`}
          </Derived>
        </Callout>
      ))}
      {problems.length > MAX_SHOWN && (
        <p className="caption">The problem list has {plural(problems.length - MAX_SHOWN, 'more problem')} here.</p>
      )}
    </>
  );
}
