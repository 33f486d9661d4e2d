import { bySeverity, isWithin, type Problem, plural, type Span } from '@slipway/core/view';
import type { ReactNode } from 'react';
import { Callout } from '../../../ui/Callout.tsx';
import { Message } from '../../../ui/Message.tsx';
import { Derived } from '../../../widgets/Derived.tsx';
import { Fixes } from '../../../widgets/Fixes.tsx';

const MAX_SHOWN = 4;

/** The problems that lie inside a config or a workload, the gravest first. */
export function problemsIn(problems: readonly Problem[], extent: Span, area: Problem['area']): Problem[] {
  return bySeverity(problems.filter((problem) => problem.area === area && isWithin(problem.detail.span, extent)));
}

export function ProblemNotes({ problems }: { problems: readonly Problem[] }): ReactNode {
  return (
    <>
      {problems.slice(0, MAX_SHOWN).map(({ severity, message, line, fixes, detail }) => (
        <Callout key={detail.fingerprint} tone={severity} actions={fixes.length > 0 && <Fixes fixes={fixes} />}>
          <Message text={message} />{' '}
          <Derived why={{ reason: 'Select it in the editor.', span: detail.span }} className="caption nowrap">
            Line {line}
          </Derived>
        </Callout>
      ))}
      {problems.length > MAX_SHOWN && (
        <p className="caption">The problem list has {plural(problems.length - MAX_SHOWN, 'more problem')} here.</p>
      )}
    </>
  );
}
