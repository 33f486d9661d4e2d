import { Check, Copy, X } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { Button, type ButtonProps, IconButton } from './Button.tsx';
import { writeClipboard } from './clipboard.ts';
import { useStale } from './stale.ts';
import { toast } from './toastStore.ts';

type Text = string | (() => string | Promise<string>);

/** Puts text on the clipboard. A failure is explained in a toast. */
async function copyText(text: Text): Promise<boolean> {
  try {
    await writeClipboard(typeof text === 'string' ? text : text());
    return true;
  } catch {
    toast('Nothing was copied. Allow this site to use the clipboard, or download the text instead.', { tone: 'error' });
    return false;
  }
}

export interface CopyButtonProps extends Omit<ButtonProps, 'children' | 'onClick'> {
  text: Text;
  label?: string;
  iconOnly?: boolean;
}

/** Shows on itself whether the copy worked. It is off inside an out-of-date result. */
export function CopyButton({
  text,
  label = 'Copy',
  iconOnly,
  icon = Copy,
  disabled,
  ...rest
}: CopyButtonProps): ReactNode {
  const stale = useStale();
  const [copied, setCopied] = useState<boolean | null>(null);
  useEffect(() => {
    if (copied === null) return;
    const timer = setTimeout(() => setCopied(null), 1600);
    return () => clearTimeout(timer);
  }, [copied]);

  const outcome = copied ? { icon: Check, label: 'Copied' } : { icon: X, label: 'Not copied' };
  const shown = copied === null ? { icon, label } : outcome;
  const props = {
    size: 'small',
    ...rest,
    icon: shown.icon,
    disabled: disabled || stale,
    onClick: () => void copyText(text).then(setCopied),
  } as const;
  if (iconOnly) return <IconButton {...props} label={shown.label} />;
  return (
    <Button {...props} aria-live="polite">
      {shown.label}
    </Button>
  );
}
