import '../environments/commands.ts';
import './palette.css';
import { Search } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useMemo, useRef, useState } from 'react';
import { type Command, listCommands } from '../../session/commands.ts';
import { closeDialog } from '../../session/dialogs.ts';
import { Dialog } from '../../ui/Dialog.tsx';
import { indexAfterKey } from '../../ui/listKeys.ts';
import { Message } from '../../ui/Message.tsx';
import { NoMatches, useRowWindow } from '../../ui/Rows.tsx';
import { matching } from '../../ui/Search.tsx';
import { frameCommands } from './frameCommands.ts';

function allCommands(): Command[] {
  const { first, last } = frameCommands();
  return [...first, ...listCommands(), ...last];
}

/** Those whose title matches come before those found by their other words. */
function search(commands: readonly Command[], query: string): Command[] {
  const byTitle = matching(commands, query, ({ title }) => title);
  const byAny = matching(commands, query, ({ title, group, keywords = '' }) => `${title} ${group} ${keywords}`);
  return [...new Set([...byTitle, ...byAny])];
}

const needsPicking = (command: Command | undefined, query: string): boolean =>
  command?.destructive === true && command.title.toLowerCase() !== query.trim().toLowerCase();

function Choices({ onChoose }: { onChoose: (command: Command | undefined) => void }): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const [commands] = useState(allCommands);
  const [query, setQuery] = useState('');
  const [picked, setPicked] = useState<number | null>(null);
  const found = useMemo(() => search(commands, query), [commands, query]);
  const active = picked ?? (needsPicking(found[0], query) ? -1 : 0);
  const { indexes, before, after } = useRowWindow(scroller, found.length, 32, found.length > 0 ? active : -1);
  const onKeyDown = (event: KeyboardEvent): void => {
    // Home and End belong to the text.
    const next = /^(Arrow|Page)/.test(event.key) ? indexAfterKey(event.key, active, found.length) : null;
    if (next !== null) setPicked(next);
    else if (event.key === 'Enter') onChoose(found[active]);
    else return;
    event.preventDefault();
  };

  return (
    <>
      <label className="search">
        <Search size={16} aria-hidden />
        <input
          role="combobox"
          aria-label="Search commands and files"
          aria-controls="palette-list"
          aria-expanded={found.length > 0}
          aria-activedescendant={indexes.includes(active) ? `command-${active}` : undefined}
          placeholder="Type a command or a file name"
          spellCheck={false}
          autoComplete="off"
          value={query}
          onChange={({ target }) => {
            setQuery(target.value);
            setPicked(null);
          }}
          onKeyDown={onKeyDown}
        />
      </label>
      <div
        ref={scroller}
        id="palette-list"
        role="listbox"
        aria-label="Commands"
        className="palette-list"
        hidden={found.length === 0}
      >
        <div style={{ paddingTop: before, paddingBottom: after }}>
          {indexes.map((index) => {
            const { title, group, shortcut } = found[index] as Command;
            return (
              // biome-ignore lint/a11y/useFocusableInteractive lint/a11y/useKeyWithClickEvents: the search box holds the focus and takes the keys.
              <div
                key={index}
                id={`command-${index}`}
                role="option"
                className="menu-item"
                data-index={index}
                aria-selected={index === active}
                onPointerMove={() => setPicked(index)}
                onClick={() => onChoose(found[index])}
              >
                <span className="truncate grow">
                  <Message text={title} />
                </span>
                {shortcut && <kbd>{shortcut}</kbd>}
                <span className="caption">{group}</span>
              </div>
            );
          })}
        </div>
      </div>
      {active < 0 && (
        <p className="caption palette-hint" role="status">
          To delete something, pick it with the arrow keys first.
        </p>
      )}
      {found.length === 0 && <NoMatches query={query} />}
    </>
  );
}

export default function Palette(): ReactNode {
  const chosen = useRef<Command | undefined>(undefined);
  const choose = (command: Command | undefined): void => {
    chosen.current = command;
    if (command) closeDialog();
  };
  // A command runs once the focus is back, so that it can move the focus or open a dialog that restores it.
  return (
    <Dialog title="Commands" className="palette" onClose={closeDialog} onClosed={() => chosen.current?.run()}>
      <Choices onChoose={choose} />
    </Dialog>
  );
}
