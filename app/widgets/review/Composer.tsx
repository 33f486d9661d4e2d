import './notes.css';
import { type ReactNode, useState } from 'react';
import { useAuthor } from '../../session/review.ts';
import { workspaceValue } from '../../session/session.ts';
import { Button } from '../../ui/Button.tsx';
import { TextField } from '../../ui/Field.tsx';

/** Unsent words outlive their box, which closes on a stray click or when its row scrolls away. */
const drafts = workspaceValue(() => new Map<string, string>());

export interface ComposerProps {
  draftKey: string;
  label: string;
  action: string;
  autoFocus?: boolean;
  onSend: (text: string) => void;
}

export function Composer({ draftKey, label, action, autoFocus, onSend }: ComposerProps): ReactNode {
  const author = useAuthor();
  const [text, setText] = useState(drafts().get(draftKey) ?? '');
  const type = (typed: string): void => {
    drafts().set(draftKey, typed);
    setText(typed);
  };
  const send = (event: { preventDefault(): void }): void => {
    event.preventDefault();
    if (text.trim() === '') return;
    type('');
    // The first line keeps its indentation, which matters in quoted YAML.
    onSend(text.includes('\n') ? text.replace(/^\s*\n/, '').trimEnd() : text.trim());
  };
  return (
    <form className="composer" onSubmit={send}>
      <textarea
        className="input"
        aria-label={label}
        placeholder={`${label}…`}
        rows={2}
        maxLength={10_000}
        // biome-ignore lint/a11y/noAutofocus: the box is drawn because the user asked to write.
        autoFocus={autoFocus}
        value={text}
        onChange={({ target }) => type(target.value)}
        onKeyDown={(event) => event.key === 'Enter' && (event.ctrlKey || event.metaKey) && send(event)}
      />
      <TextField
        label="Your name"
        hideLabel
        placeholder="Your name (optional)"
        maxLength={80}
        value={author}
        onChange={(name) => useAuthor.setState(name, true)}
      />
      <Button type="submit" variant="primary" data-tip="Ctrl Enter">
        {action}
      </Button>
    </form>
  );
}
