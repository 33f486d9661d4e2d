import { type Headline, type Report, unreadCaveat } from '@slipway/core/view';
import type { ReactNode } from 'react';
import { Answer } from '../ui/Answer.tsx';
import { Callout } from '../ui/Callout.tsx';

export interface HeadlineAnswerProps {
  headline: Headline;
  /** Said before the headline's own caveat. */
  detail?: string | false;
  actions?: ReactNode;
}

export function HeadlineAnswer({
  headline: { tone, sentence, caveat },
  detail,
  actions,
}: HeadlineAnswerProps): ReactNode {
  return (
    <Answer tone={tone} detail={[detail, caveat].filter(Boolean).join(' ')} actions={actions}>
      {sentence}
    </Answer>
  );
}

/** Goes above an empty state, since what it finds missing may lie in a file that was not read. */
export function UnreadNote({ report }: { report: Report }): ReactNode {
  const caveat = unreadCaveat(report);
  return caveat && <Callout>{caveat}</Callout>;
}
