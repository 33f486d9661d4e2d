import type { LucideIcon } from 'lucide-react';
import { lazy, type ReactElement, type ReactNode } from 'react';
import { Floating } from './Floating.tsx';

const MenuLayer = lazy(() => import('./MenuLayer.tsx'));

export interface MenuItem {
  label: string;
  onSelect: () => void;
  icon?: LucideIcon;
  /** Quiet text at the right. */
  hint?: string;
  /** Set on each item of a choice. */
  checked?: boolean;
  disabled?: boolean;
  /** It deletes something. */
  destructive?: boolean;
  /** Draws a line above it. */
  separated?: boolean;
}

export interface MenuProps {
  /** A Button or IconButton. */
  trigger: ReactElement;
  items: readonly MenuItem[];
  align?: 'start' | 'end';
}

export function Menu({ trigger, items, align = 'end' }: MenuProps): ReactNode {
  return (
    <Floating trigger={trigger} kind="menu">
      {(anchored) => <MenuLayer {...anchored} items={items} align={align} />}
    </Floating>
  );
}
