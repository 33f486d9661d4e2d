import { X } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { Button, IconButton } from './Button.tsx';
import { Message } from './Message.tsx';
import { SeverityIcon } from './SeverityIcon.tsx';
import { dismissToast, type Toast, useToasts } from './toastStore.ts';

function ToastRow({ toast: { id, message, tone, action }, held }: { toast: Toast; held: boolean }): ReactNode {
  const lasts = action || tone !== 'info' ? 10_000 : 5000;
  useEffect(() => {
    if (held) return;
    const timer = setTimeout(() => dismissToast(id), lasts);
    return () => clearTimeout(timer);
  }, [id, lasts, held]);
  const act = (): void => {
    dismissToast(id);
    action?.run();
  };
  return (
    <div className="floating toast">
      {tone !== 'info' && <SeverityIcon tone={tone} />}
      <p className="grow">
        <Message text={message} />
      </p>
      {action && (
        <Button size="small" onClick={act}>
          {action.label}
        </Button>
      )}
      <IconButton icon={X} size="small" label="Dismiss" onClick={() => dismissToast(id)} />
    </div>
  );
}

/** Tells the style sheet how much room the toasts take. */
function publishHeight(element: HTMLDivElement): () => void {
  const observer = new ResizeObserver(() =>
    document.body.style.setProperty('--toasts-height', `${element.offsetHeight}px`),
  );
  observer.observe(element);
  return () => observer.disconnect();
}

export function Toasts(): ReactNode {
  const toasts = useToasts((state) => state.toasts);
  // None leaves while it is being read or reached for.
  const [heldOn, setHeldOn] = useState<Toast[] | null>(null);
  const hold = (): void => setHeldOn(toasts);
  const release = (): void => setHeldOn(null);
  return (
    <div
      ref={publishHeight}
      className="toasts"
      role="log"
      aria-live="polite"
      aria-label="Notifications"
      onPointerEnter={hold}
      onPointerLeave={release}
      onFocus={hold}
      onBlur={release}
    >
      {toasts.map((toast) => (
        <ToastRow key={toast.id} toast={toast} held={heldOn === toasts} />
      ))}
    </div>
  );
}
