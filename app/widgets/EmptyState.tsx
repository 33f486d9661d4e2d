import { type LucideIcon, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { addExampleFor } from '../session/openExample.ts';
import { Button } from '../ui/Button.tsx';
import { asMessage } from '../ui/Message.tsx';

export interface EmptyStateProps {
  icon?: LucideIcon;
  title: string;
  /** What is needed before there is something to show. */
  children?: ReactNode;
  /** A preview's ID. It gets a button that adds that preview's example. */
  example?: string;
  actions?: ReactNode;
}

export function EmptyState({ icon: Icon, title, children, example, actions }: EmptyStateProps): ReactNode {
  return (
    <div className="empty">
      {Icon && (
        <span className="empty-icon">
          <Icon size={18} aria-hidden />
        </span>
      )}
      <h2>{title}</h2>
      {children && <div className="muted">{asMessage(children)}</div>}
      {(example || actions) && (
        <div className="row">
          {example && (
            <Button icon={Plus} onClick={() => void addExampleFor(example)}>
              Add an example
            </Button>
          )}
          {actions}
        </div>
      )}
    </div>
  );
}
