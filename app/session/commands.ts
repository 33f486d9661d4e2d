import { useEffect, useRef } from 'react';

/** An action that the command palette lists. */
export interface Command {
  /** Starts with a verb, and is unique. */
  title: string;
  group: string;
  /** Further words that find it. */
  keywords?: string;
  /** Shown beside it, such as `Ctrl K`. */
  shortcut?: string;
  /** It deletes something, so Enter runs it only once it has been picked or spelt out. */
  destructive?: boolean;
  run: () => void;
}

type Source = () => readonly Command[];

const sources = new Set<Source>();

/** Adds commands until the returned function is called. The source is asked each time the palette opens. */
export function registerCommands(source: Source): () => void {
  sources.add(source);
  return () => sources.delete(source);
}

/** Offers commands while a component is mounted. */
export function useCommands(commands: readonly Command[]): void {
  const latest = useRef(commands);
  latest.current = commands;
  useEffect(() => registerCommands(() => latest.current), []);
}

export function listCommands(): Command[] {
  return [...sources].flatMap((source) => source());
}
