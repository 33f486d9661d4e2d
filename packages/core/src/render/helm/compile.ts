import { memoize } from '../../base/memo.ts';
import type { SourceFile } from '../../source/file.ts';
import type { Origin } from '../types.ts';
import { type ChartFile, spanOf, verbatimOrigin } from './chart/folder.ts';
import { FUNCTIONS } from './functions/index.ts';
import { Failure } from './template/failure.ts';
import { SyntaxFault } from './template/lexer.ts';
import { parseTemplate } from './template/parser.ts';
import type { Template } from './template/syntax.ts';
import type { Str } from './template/value.ts';

const compileSource = memoize((source: SourceFile, archive: string | undefined): Template | Failure => {
  const file = { source, archive };
  // Helm drops a byte order mark.
  const mark = source.text.startsWith('\uFEFF') ? 1 : 0;
  const text = source.text.slice(mark);
  const packed = archive === undefined ? undefined : verbatimOrigin(file, 0, 0);
  const slice = (start: number, end: number): Str => ({
    kind: 'string',
    value: text.slice(start, end),
    origin: packed ?? verbatimOrigin(file, start + mark, end + mark),
    segments: undefined,
  });
  const originAt = (start: number, end: number): Origin =>
    packed ?? { how: 'literal', span: spanOf(file, start + mark, end + mark) };
  try {
    if (source.unread === 'too-large' || source.unread === 'workspace-full')
      return new Failure('is too large to read', 'limit');
    return parseTemplate({ text, slice, originAt }, FUNCTIONS);
  } catch (error) {
    if (!(error instanceof SyntaxFault)) throw error;
    const failure = new Failure(error.message, error.declined ? 'declined' : 'refused');
    failure.span = originAt(error.start, error.end).span;
    return failure;
  }
});

/** A template is parsed once for as long as its text stays. */
export const compile = ({ source, archive }: ChartFile): Template | Failure => compileSource(source, archive);
