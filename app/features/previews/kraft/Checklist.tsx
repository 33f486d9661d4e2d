import type { Prerequisite, Problem } from '@slipway/core/view';
import { CircleDashed } from 'lucide-react';
import type { ReactNode } from 'react';
import { Card } from '../../../ui/Card.tsx';
import { Message } from '../../../ui/Message.tsx';
import { SeverityIcon } from '../../../ui/SeverityIcon.tsx';
import { Derived } from '../../../widgets/Derived.tsx';
import { Fixes } from '../../../widgets/Fixes.tsx';

export interface ChecklistProps {
  release: string;
  prerequisites: readonly Prerequisite[];
  /** An unmet prerequisite offers the fixes of the problem that says the same. */
  problems: readonly Problem[];
}

export function Checklist({ release, prerequisites, problems }: ChecklistProps): ReactNode {
  return (
    <Card flush title={`What Strimzi ${release} needs`}>
      <ul className="checklist">
        {prerequisites.map((item) => {
          const fixes = problems.find(({ message }) => message === item.reason)?.fixes ?? [];
          return (
            <li key={item.label + item.reason} className="highlight-row">
              {item.state === 'unchecked' ? (
                <CircleDashed
                  size={14}
                  className="severity muted"
                  role="img"
                  aria-label="Not checked"
                  aria-hidden={false}
                />
              ) : (
                <SeverityIcon tone={item.state === 'met' ? 'ok' : 'error'} />
              )}
              <div className="grow">
                <Derived why={item}>
                  <Message text={item.label} />
                </Derived>
                <p className="caption">
                  <Message text={item.state === 'unchecked' ? `Not checked. ${item.reason}` : item.reason} />
                </p>
                {fixes.length > 0 && (
                  <div className="row">
                    <Fixes fixes={fixes} />
                  </div>
                )}
              </div>
            </li>
          );
        })}
      </ul>
    </Card>
  );
}
