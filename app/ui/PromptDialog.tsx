import { type ReactNode, type SyntheticEvent, useState } from 'react';
import { Button } from './Button.tsx';
import { Dialog } from './Dialog.tsx';
import { TextField } from './Field.tsx';

export interface Prompt {
  title: string;
  label: string;
  hint?: string;
  initial: string;
  verb: string;
  faultIn?: (value: string) => string | null;
  run: (value: string) => void;
}

/** Asks for one line of text. */
export default function PromptDialog({ prompt, onClose }: { prompt: Prompt; onClose: () => void }): ReactNode {
  const [typed, setTyped] = useState(prompt.initial);
  const value = typed.trim();
  const fault = prompt.faultIn?.(value);
  const ready = value !== '' && !fault;
  const submit = (event: SyntheticEvent): void => {
    event.preventDefault();
    if (!ready) return;
    onClose();
    prompt.run(value);
  };
  const confirm = (
    <Button variant="primary" disabled={!ready} onClick={submit}>
      {prompt.verb}
    </Button>
  );
  return (
    <Dialog size="small" title={prompt.title} footer={confirm} onClose={onClose}>
      <form onSubmit={submit}>
        <TextField
          autoFocus
          label={prompt.label}
          hint={prompt.hint}
          error={fault}
          value={typed}
          onChange={setTyped}
          onFocus={({ target }) => target.select()}
        />
      </form>
    </Dialog>
  );
}
