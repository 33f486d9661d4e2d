import { X } from 'lucide-react';
import { Dialog as Radix } from 'radix-ui';
import { type KeyboardEventHandler, type ReactNode, useState } from 'react';
import { Button } from './Button.tsx';
import { classes } from './classes.ts';
import { ErrorBoundary } from './ErrorBoundary.tsx';
import { asMessage } from './Message.tsx';

export interface DialogProps {
  title: string;
  description?: ReactNode;
  onClose: () => void;
  /** Called once the dialog has gone and the focus is back. */
  onClosed?: () => void;
  onKeyDown?: KeyboardEventHandler;
  className?: string;
  /** 440, 640, 920 pixels, or nearly the whole window. */
  size?: 'small' | 'medium' | 'large' | 'full';
  /** Buttons, with the main one last. */
  footer?: ReactNode;
  children: ReactNode;
}

/** A modal dialog, open for as long as it is mounted. Focus goes back to where it was. */
export function Dialog(props: DialogProps): ReactNode {
  const { title, description, onClose, onClosed, className, size = 'medium', footer, children } = props;
  const [opener] = useState(() => document.activeElement);
  const restoreFocus = (event: Event): void => {
    event.preventDefault();
    // An action in the dialog may have put the focus somewhere on purpose.
    if (document.activeElement === document.body && opener instanceof HTMLElement) opener.focus();
    onClosed?.();
  };
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="dialog-overlay" />
        <Radix.Content
          className={classes('dialog', `dialog-${size}`, className)}
          onInteractOutside={(event) => (event.target as Element).closest('.toasts') && event.preventDefault()}
          onKeyDown={props.onKeyDown}
          onCloseAutoFocus={restoreFocus}
          {...(!description && { 'aria-describedby': undefined })}
        >
          <div className="dialog-header">
            <Radix.Title>{asMessage(title)}</Radix.Title>
            {description && <Radix.Description className="muted">{asMessage(description)}</Radix.Description>}
          </div>
          <div className="dialog-body stack">
            <ErrorBoundary name="This dialog">{children}</ErrorBoundary>
          </div>
          {footer && <div className="dialog-footer">{footer}</div>}
          <Button variant="ghost" icon={X} className="button-icon dialog-close" aria-label="Close" onClick={onClose} />
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
