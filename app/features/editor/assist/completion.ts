import type { Completion } from '@slipway/core/view';
import { locate, rangeAt } from '../models.ts';
import { monaco } from '../monaco.ts';
import { ask } from './ask.ts';

const { CompletionItemKind, CompletionItemInsertTextRule, CompletionItemTag } = monaco.languages;

const KINDS: Record<Completion['kind'], monaco.languages.CompletionItemKind> = {
  field: CompletionItemKind.Property,
  value: CompletionItemKind.EnumMember,
  variable: CompletionItemKind.Variable,
  reference: CompletionItemKind.Reference,
  file: CompletionItemKind.File,
  snippet: CompletionItemKind.Snippet,
};

const SUGGEST_AGAIN = { id: 'editor.action.triggerSuggest', title: 'Suggest' };

function toItem(completion: Completion, rank: number, range: monaco.IRange): monaco.languages.CompletionItem {
  const { label, kind, insert, summary = '', doc, deprecated, more } = completion;
  return {
    label: { label, description: summary },
    kind: KINDS[kind],
    range,
    insertText: insert,
    insertTextRules: CompletionItemInsertTextRule.InsertAsSnippet | CompletionItemInsertTextRule.KeepWhitespace,
    sortText: String(rank).padStart(5, '0'),
    tags: deprecated ? [CompletionItemTag.Deprecated] : [],
    ...(doc && { documentation: { value: doc } }),
    ...(more && { command: SUGGEST_AGAIN }),
  };
}

/** Asks until the answer is about the text as it is now, since typing goes on while the worker works. */
async function settledCompletions(
  model: monaco.editor.ITextModel,
  position: monaco.Position,
  token: monaco.CancellationToken,
): Promise<Completion[]> {
  for (;;) {
    const version = model.getVersionId();
    const found = await ask('complete', locate(model, position), token);
    if (!found || model.isDisposed() || model.getVersionId() === version) return found ?? [];
  }
}

export const completionProvider: monaco.languages.CompletionItemProvider = {
  triggerCharacters: [' ', '{', '/'],
  async provideCompletionItems(model, position, { triggerCharacter }, token) {
    const line = model.getLineContent(position.lineNumber);
    // A space calls for help only where it starts a value or an item.
    if (triggerCharacter === '/' && !/\bpath: /.test(line)) return { suggestions: [] };
    if (triggerCharacter === ' ' && !/[-:,] $/.test(line.slice(0, position.column - 1))) return { suggestions: [] };
    const found = await settledCompletions(model, position, token);
    if (model.isDisposed() || token.isCancellationRequested) return { suggestions: [] };
    // Monaco takes ranges as they were when it asked, and itself adds what has been typed since.
    const typed = model.getLineLength(position.lineNumber) - line.length;
    const suggestions = found.map((completion, rank) => {
      const range = rangeAt(model, completion);
      return toItem(
        completion,
        rank,
        range.setEndPosition(range.endLineNumber, Math.max(position.column, range.endColumn - typed)),
      );
    });
    // A sample value is offered only while nothing is typed, or it would take the place of one that resembles it.
    return { suggestions, incomplete: found.some(({ kind }) => kind === 'snippet') };
  },
};
