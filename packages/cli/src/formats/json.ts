/** Below this depth, a value is written whole. The report's lists lie above it. */
const SPLIT_DEPTH = 4;

/** The text of `JSON.stringify(value, null, 2)`, a piece at a time. That of a large report would not fit in memory. */
export function* jsonPieces(value: unknown, depth = 0): Generator<string> {
  const indent = `\n${'  '.repeat(depth)}`;
  const isList = Array.isArray(value);
  const isSplit = typeof value === 'object' && value !== null && depth < SPLIT_DEPTH && !('toJSON' in value);
  const entries = isSplit ? Object.entries(value).filter(([, one]) => isList || one !== undefined) : [];
  if (entries.length === 0) {
    yield (JSON.stringify(value, null, 2) ?? 'null').replaceAll('\n', indent);
    return;
  }
  let lead = isList ? '[' : '{';
  for (const [key, one] of entries) {
    yield `${lead}${indent}  ${isList ? '' : `${JSON.stringify(key)}: `}`;
    yield* jsonPieces(one, depth + 1);
    lead = ',';
  }
  yield indent + (isList ? ']' : '}');
}
