import { type Anchor, type Baseline, mergeNotes, type Note, type Reply } from '@slipway/core/view';
import { create } from 'zustand';
import { preferences } from './preferences.ts';
import { sessionStore } from './session.ts';

/** The part of a review that is saved with its workspace, and travels in links. */
export interface Review {
  baseline: Baseline | null;
  notes: readonly Note[];
}

/** Read it, or `subscribe` to it. The functions below change it. */
export const useReview = sessionStore<Review>(() => ({ baseline: null, notes: [] }));

export function setBaseline(baseline: Baseline | null): void {
  useReview.setState({ baseline });
}

/** Adds the notes of a link that was sent back, or of another tab. */
export function receiveNotes(received: readonly Note[]): void {
  useReview.setState(({ notes }) => ({ notes: mergeNotes(notes, received) }));
}

/** The name that this browser signs notes with. It may be empty. */
export const useAuthor = create<string>(() => preferences.getItem('author') ?? '');
useAuthor.subscribe((author) => preferences.setItem('author', author));

/** `randomUUID` is missing on a plain HTTP host. */
export const newId = (): string =>
  Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) => part.toString(36)).join('-');

function written(text: string): Reply {
  const author = useAuthor.getState().trim();
  return { id: newId(), ...(author && { author }), text, createdAt: Date.now() };
}

function changeNote(id: string, change: (note: Note) => Note): void {
  useReview.setState(({ notes }) => ({ notes: notes.map((note) => (note.id === id ? change(note) : note)) }));
}

export function addNote(anchor: Anchor, text: string): void {
  receiveNotes([{ ...written(text), anchor, anchorVersion: 0, replies: [], resolved: false, resolvedVersion: 0 }]);
}

export function addReply(id: string, text: string): void {
  changeNote(id, (note) => ({ ...note, replies: [...note.replies, written(text)] }));
}

export function setResolved(id: string, resolved: boolean): void {
  changeNote(id, (note) => ({ ...note, resolved, resolvedVersion: note.resolvedVersion + 1 }));
}
