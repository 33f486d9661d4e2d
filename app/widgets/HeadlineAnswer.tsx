import { type Headline, type Report, unreadCaveat } from '@slipway/core/view';
import type { ReactNode } from 'react';
import { Answer } from '../ui/Answer.tsx';
import { Callout } from '../ui/Callout.tsx';
import { Message } from '../ui/Message.tsx';
import { Derived } from './Derived.tsx';

export interface HeadlineAnswerProps {
  headline: Headline;
  /** Said before the headline's own caveat. */
  detail?: string | false;
  actions?: ReactNode;
}

export function HeadlineAnswer({
  headline: { tone, sentence, caveat, blocker },
  detail,
  actions,
}: HeadlineAnswerProps): ReactNode {
  const text = [detail, caveat].filter(Boolean).join(' ');
  const blocked = blocker && (
    <>
      <Derived why={blocker} className="derived-sentence">
        <Message text={blocker.reason} />
      </Derived>{' '}
      <Message text={text} />
    </>
  );
  return (
    <Answer tone={tone} detail={blocked ?? text} actions={actions}>
      {sentence}
    </Answer>
  );
}

/** Goes above an empty state, since what it finds missing may lie in a file that was not read. */
export function UnreadNote({ report }: { report: Report }): ReactNode {
  const caveat = unreadCaveat(report);
  return caveat && <Callout>{caveat}</Callout>;
}
