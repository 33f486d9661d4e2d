import { create } from 'zustand';

export interface Toast {
  id: number;
  /** Plain text. Backticks mark quoted values. */
  message: string;
  tone: 'info' | 'warning' | 'error';
  action?: { label: string; run: () => void };
}

export interface ToastOptions extends Partial<Pick<Toast, 'tone' | 'action'>> {
  /** Short for an action labelled Undo. */
  undo?: () => void;
}

const MAX_SHOWN = 3;
let lastId = 0;

export const useToasts = create<{ toasts: Toast[] }>(() => ({ toasts: [] }));

export function toast(message: string, { tone = 'info', undo, action }: ToastOptions = {}): void {
  const added: Toast = { id: ++lastId, message, tone, action: undo ? { label: 'Undo', run: undo } : action };
  useToasts.setState(({ toasts }) => ({
    toasts: [...toasts.filter((shown) => shown.message !== message), added].slice(-MAX_SHOWN),
  }));
}

export function dismissToast(id: number): void {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((shown) => shown.id !== id) }));
}
