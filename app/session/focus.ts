import { flushSync } from 'react-dom';
import { setFilesOpen, useLayout } from './layout.ts';
import { useView } from './view.ts';

/** Where the keyboard lands in each pane: the first of these that is there. */
const LANDINGS = {
  files: ['[role="tree"]', 'button'],
  editor: ['[role="textbox"], textarea.inputarea', '.empty button', 'button'],
  problems: ['button'],
  previews: ['[role="tab"][aria-selected="true"]'],
  review: ['.tab[aria-pressed="true"]'],
};
export type PaneName = keyof typeof LANDINGS;

/** Shows a pane, and puts the keyboard in it. */
export function focusPane(name: PaneName): void {
  flushSync(() => {
    if (name === 'review') return;
    useView.setState(name === 'previews' ? { pane: 'preview' } : { pane: 'edit', presenting: false });
    if (name === 'files' || useLayout.getState().narrow) setFilesOpen(name === 'files');
  });
  LANDINGS[name]
    .map((landing) => document.querySelector<HTMLElement>(`[data-pane="${name}"] :is(${landing})`))
    .find(Boolean)
    ?.focus();
}

/** Moves the keyboard to the next pane, or with -1 to the one before. */
export function cyclePanes(step: 1 | -1): void {
  const names = (Object.keys(LANDINGS) as PaneName[]).filter((name) => document.querySelector(`[data-pane="${name}"]`));
  const at = names.findIndex((name) => document.activeElement?.closest(`[data-pane="${name}"]`));
  focusPane(names.at((Math.max(at, step === 1 ? -1 : 0) + step) % names.length) ?? 'editor');
}

/** Whether an event's target is a text field or the editor. */
export function takesText(target: EventTarget | null): boolean {
  const fields = 'input:not([type="file"], [type="radio"], [type="checkbox"]), textarea, .monaco-editor';
  return target instanceof Element && target.closest(fields) !== null;
}

/** It goes by class, since the editor's find box has the role of a dialog, and stays in the page once it is closed. */
export const dialogIsOpen = (): boolean => document.querySelector('.dialog') !== null;
