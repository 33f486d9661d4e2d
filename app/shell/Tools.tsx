import { Ellipsis, Monitor, Moon, Presentation, Search, Settings2, Shapes, Sun, X } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { openDialog } from '../session/dialogs.ts';
import { useLayout } from '../session/layout.ts';
import { setTheme, THEME_NAMES, THEMES, useTheme } from '../session/theme.ts';
import { setPresenting, useView } from '../session/view.ts';
import { Button, IconButton } from '../ui/Button.tsx';
import { Menu, type MenuItem } from '../ui/Menu.tsx';
import { PALETTE_KEYS } from './shortcuts.ts';

const THEME_ICONS = { system: Monitor, light: Sun, dark: Moon };

const commands = { label: 'Commands', icon: Search, onSelect: () => openDialog({ name: 'palette' }) };
const examples = { label: 'Examples', icon: Shapes, onSelect: () => openDialog({ name: 'gallery' }) };
const present = { label: 'Present', icon: Presentation, onSelect: () => setPresenting(true) };
const settings = { label: 'Settings', icon: Settings2, onSelect: () => openDialog({ name: 'settings' }) };

/** The top bar's lesser actions. A narrow window folds them into one menu. */
export function Tools(): ReactNode {
  const { choice, shown } = useTheme();
  const narrow = useLayout((state) => state.narrow);
  const presenting = useView((state) => state.presenting);
  const presentButton = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (!presenting) return;
    // The button that had the focus goes when the presentation ends.
    return () =>
      void requestAnimationFrame(() => document.activeElement === document.body && presentButton.current?.focus());
  }, [presenting]);
  const themes = THEMES.map(
    (theme, index): MenuItem => ({
      label: THEME_NAMES[theme],
      icon: THEME_ICONS[theme],
      checked: theme === choice,
      separated: narrow && index === 0,
      onSelect: () => setTheme(theme),
    }),
  );
  if (presenting) {
    return (
      <Button autoFocus icon={X} className="push stop-presenting" onClick={() => setPresenting(false)}>
        Stop presenting <kbd>Esc</kbd>
      </Button>
    );
  }
  if (narrow) {
    const trigger = <IconButton icon={Ellipsis} label="More" className="push" />;
    return <Menu trigger={trigger} items={[examples, settings, present, commands, ...themes]} />;
  }
  return (
    <div className="tools push">
      <Button variant="ghost" icon={commands.icon} aria-label={`Commands ${PALETTE_KEYS}`} onClick={commands.onSelect}>
        <span className="tools-label">Commands</span> <kbd>{PALETTE_KEYS}</kbd>
      </Button>
      <IconButton ref={presentButton} icon={present.icon} label={present.label} onClick={present.onSelect} />
      <IconButton icon={settings.icon} label={settings.label} onClick={settings.onSelect} />
      <Menu trigger={<IconButton icon={THEME_ICONS[shown]} label="Theme" />} items={themes} />
    </div>
  );
}
