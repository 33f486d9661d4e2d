/** Review notes. `Note` is part of the stored formats: add optional keys only, and never change what a key means. */
import { byCodeUnit, groupBy } from '../base/collections.ts';

/** A row of a preview, such as `listener:kafka/main/external/3`, or a problem, as `problem:FINGERPRINT`. */
export interface SubjectAnchor {
  kind: 'subject';
  /** Without a scope, as older versions read it. With none of the keys below, it stands for every item of the name. */
  subject: string;
  environment?: string;
  /** Where its item was last seen, and which of several of that name in the file, from 0. */
  file?: string;
  ordinal?: number;
  /** The scopes of the other items of that name. The note never passes to one of them. */
  namesakes?: string[];
}

export interface LineAnchor {
  kind: 'line';
  file: string;
  /** From 1. */
  line: number;
  /** The line's text, by which it is found again. Credentials are taken out of it before it is shared. */
  quote: string;
  /** A hash of the resource and the keys above the line, which tells it from other lines with the same text. */
  within?: string;
  /** The other files that hold the same line. The note never passes to one of them. */
  namesakes?: string[];
}

export type Anchor = SubjectAnchor | LineAnchor;

export interface Reply {
  /** Random, and the same in every copy. */
  id: string;
  author?: string;
  /** Plain text. It never changes once it is written. */
  text: string;
  /** Milliseconds since 1970, in UTC. */
  createdAt: number;
}

export interface Note extends Reply {
  anchor: Anchor;
  /** Rises each time the note follows its subject. Of two copies, the higher version wins. */
  anchorVersion: number;
  replies: Reply[];
  resolved: boolean;
  /** Rises each time the note is resolved or reopened. Of two copies, the higher version wins. */
  resolvedVersion: number;
  /** It is hidden and has no text. It stays so that an older copy cannot bring it back. */
  deleted?: boolean;
}

/** The same for anchors of one row or line, and different for others. */
export const anchorKey = (anchor: Anchor): string =>
  anchor.kind === 'subject'
    ? `${anchor.subject} ${JSON.stringify([anchor.environment ?? '', anchor.file ?? '', anchor.ordinal ?? 0])}`
    : `line:${JSON.stringify([anchor.file, anchor.line, anchor.quote, anchor.within])}`;

const byAnchor = (a: Anchor, b: Anchor): number =>
  byCodeUnit(anchorKey(a), anchorKey(b)) ||
  byCodeUnit(JSON.stringify(a.namesakes ?? 0), JSON.stringify(b.namesakes ?? 0));

const byAge = (a: Reply, b: Reply): number => a.createdAt - b.createdAt || byCodeUnit(a.id, b.id);

/** Copies differ in their words only if one was edited by hand. Any fixed order then keeps the merge order-free. */
const byWords = (a: Reply, b: Reply): number =>
  byAge(a, b) || byCodeUnit(a.text, b.text) || byCodeUnit(a.author ?? '', b.author ?? '');

const greatest = <Item>(items: readonly Item[], order: (a: Item, b: Item) => number): Item =>
  items.reduce((best, item) => (order(item, best) > 0 ? item : best));

function mergeWords(copies: readonly Reply[]): Reply {
  const { id, author, text, createdAt } = greatest(copies, byWords);
  return { id, ...(author && { author }), text, createdAt };
}

const mergeById = <Item extends Reply>(items: readonly Item[], merge: (copies: Item[]) => Item): Item[] =>
  [...groupBy(items, ({ id }) => id).values()].map(merge).sort(byAge);

function mergeCopies(copies: readonly Note[]): Note {
  const { anchor, anchorVersion } = greatest(
    copies,
    (a, b) => a.anchorVersion - b.anchorVersion || byAnchor(a.anchor, b.anchor),
  );
  // At the same version the open copy wins, so that no doubt is hidden.
  const { resolved, resolvedVersion } = greatest(
    copies,
    (a, b) => a.resolvedVersion - b.resolvedVersion || Number(b.resolved) - Number(a.resolved),
  );
  const words = mergeWords(copies);
  const state = { anchor, anchorVersion, resolved, resolvedVersion };
  const replies = mergeById(
    copies.flatMap((copy) => copy.replies),
    mergeWords,
  );
  if (!copies.some((copy) => copy.deleted)) return { ...words, ...state, replies };
  return { id: words.id, text: '', createdAt: words.createdAt, ...state, replies, deleted: true };
}

/** Every note and reply once, oldest first. The order of the lists, and merging one twice, change nothing. */
export const mergeNotes = (...lists: readonly (readonly Note[])[]): Note[] => mergeById(lists.flat(), mergeCopies);

/** A deleted note stays in view while it has replies, so that nobody's answer is lost with it. */
export const isShown = (note: Note): boolean => !note.deleted || note.replies.length > 0;

export const isOpen = (note: Note): boolean => isShown(note) && !note.resolved;
