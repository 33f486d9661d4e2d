import { memoize } from '../../base/memo.ts';
import type { Finding } from '../../model/problem.ts';
import { safeFix, suggestion } from '../../model/rule.ts';
import { replaceText } from '../../source/edit.ts';
import type { Doc, SourceFile } from '../../source/file.ts';
import { lineEnd, lineStart } from '../../source/lines.ts';
import type { ArtifactKind } from '../../source/paste.ts';
import { indexAt } from '../../source/span.ts';
import { pasteArtifacts } from './rules.ts';

/** `safe`: taking it out loses nothing that someone wrote. */
const ARTIFACTS: Record<ArtifactKind, { cause: string; fix: string; safe?: true }> = {
  'colour-codes': { cause: "A terminal's colour codes are in the text", fix: 'Remove the colour codes', safe: true },
  'control-characters': { cause: 'Control characters are in the text', fix: 'Remove the control characters' },
  'code-fence': { cause: 'A Markdown code fence was copied with the YAML', fix: 'Remove the code fence' },
  shell: { cause: "A shell's prompts, commands or output were copied with the YAML", fix: 'Keep only the YAML' },
  'mail-quotes': { cause: 'Each line starts with `>`, as in a quoted mail', fix: 'Remove the `>` marks' },
  'line-numbers': { cause: 'Each line starts with its line number', fix: 'Remove the line numbers' },
  'diff-marks': { cause: 'Lines start with the marks of a diff', fix: 'Keep the new side of the diff' },
  'zero-width': {
    cause: 'Invisible zero-width characters are in keys or values',
    fix: 'Remove the invisible characters',
  },
  'no-break-spaces': {
    cause: 'A no-break space, as web pages give them, stands where YAML needs a plain one',
    fix: 'Use plain spaces',
    safe: true,
  },
  'long-dashes': { cause: 'A long dash or a bullet stands where YAML needs `-`', fix: 'Use plain dashes' },
};

function documentAt({ docs, layout }: SourceFile, offset: number): { doc: Doc | undefined; base: number } {
  const at = indexAt(layout.offsets, offset);
  return { doc: docs[at], base: layout.offsets[at] ?? 0 };
}

/** One problem for a whole file, whose fix takes out every artifact. */
export const pasteFinding = memoize((file: SourceFile): Finding | undefined => {
  if (!file.cleanup) return undefined;
  const { changes, artifacts } = file.cleanup;
  const found = [...artifacts.keys()].map((kind) => ARTIFACTS[kind]);
  const at = Math.min(...artifacts.values());
  const edits = changes.flatMap(({ start, end, text }) => {
    const { doc, base } = documentAt(file, start);
    return doc ? replaceText(doc, start - base, end - base, text) : [];
  });
  const title = (found.length === 1 && found[0]?.fix) || 'Clean up the text';
  const fix = (found.every(({ safe }) => safe) ? safeFix : suggestion)(title, edits);
  const causes = found.map(({ cause }) => cause).join('. ');
  const message = `${causes}, so kubectl refuses or misreads the file. The previews show it cleaned up. Clean it up before you apply it.`;
  const { doc, base } = documentAt(file, at);
  const span = {
    file: file.path,
    doc: doc?.doc ?? 0,
    start: Math.max(0, lineStart(file.text, at) - base),
    end: lineEnd(file.text, at) - base,
  };
  return pasteArtifacts.at(span, message, { fixes: [fix], about: file.path });
});
