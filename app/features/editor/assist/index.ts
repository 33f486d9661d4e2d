/** Help while typing. The core works it out; this only speaks Monaco. */
import type { QueryResult } from '../../../session/analysis/protocol.ts';
import './assist.css';
import './menu.ts';
import { useShown } from '../../../session/environment.ts';
import { locate, modelFor, positionAt, rangeAt, SCHEME } from '../models.ts';
import { monaco } from '../monaco.ts';
import { ask } from './ask.ts';
import { completionProvider } from './completion.ts';

const FILES = { scheme: SCHEME };

monaco.languages.registerCompletionItemProvider(FILES, completionProvider);

/** The chain goes in a fenced block, on lines with no backtick, so that nothing in it is read as Markdown. */
function contentsOf({ markdown, chain }: NonNullable<QueryResult<'hover'>>): monaco.IMarkdownString[] {
  const lines = chain?.map((line) => line.replaceAll('`', '').replace(/\s+/g, ' '));
  return [markdown, lines ? ['```plaintext', ...lines, '```'].join('\n') : ''].flatMap((value) =>
    value ? { value } : [],
  );
}

monaco.languages.registerHoverProvider(FILES, {
  async provideHover(model, position, token) {
    const help = await ask('hover', locate(model, position), token);
    return help && !model.isDisposed() ? { range: rangeAt(model, help), contents: contentsOf(help) } : null;
  },
});

monaco.languages.registerDefinitionProvider(FILES, {
  async provideDefinition(model, position, token) {
    const link = await ask('definition', locate(model, position), token);
    const target = link && modelFor(link.target.file);
    if (!link || !target || model.isDisposed()) return null;
    return [
      { uri: target.uri, range: rangeAt(target, link.target), originSelectionRange: rangeAt(model, link.origin) },
    ];
  },
});

// An edit to another file, or a setting, can change what a template gives.
const reportChanged = new monaco.Emitter<void>();
useShown.subscribe(({ report }, previous) => report !== previous.report && reportChanged.fire());

monaco.languages.registerInlayHintsProvider(FILES, {
  onDidChangeInlayHints: reportChanged.event,
  async provideInlayHints(model, range, token) {
    const [from, to] = [locate(model, range.getStartPosition()), locate(model, range.getEndPosition())];
    const found = await ask('hints', from && to && { file: from.file, start: from.offset, end: to.offset }, token);
    if (!found || model.isDisposed()) return null;
    const hints = found.map(({ offset, label, tooltip }) => ({
      position: positionAt(model, offset),
      label,
      tooltip,
      paddingLeft: true,
    }));
    return { hints, dispose: () => {} };
  },
});
