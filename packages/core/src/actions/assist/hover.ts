import { resolveShape } from '../../model/releases/fields/shape.ts';
import type { Analysis } from '../../report/analysis.ts';
import { chainAt } from './chain.ts';
import { type Context, contextAt } from './context.ts';
import { choiceDoc, fieldDoc, fieldSummary } from './docs.ts';
import { keyNamed, specOf } from './known-keys.ts';
import { VARIABLES, variablesAt } from './templates.ts';
import type { Cursor, Hover } from './types.ts';

function variableHover({ site, text, offset }: Context): Hover | undefined {
  for (const name of variablesAt(site.place)) {
    const start = text.lastIndexOf(name, offset);
    const end = start + name.length;
    if (start >= site.start && offset < end)
      return { markdown: `**\`${name}\`**\n\n${VARIABLES.get(name)}`, start, end };
  }
  return undefined;
}

function markdownAt(context: Context): string | undefined {
  const { site, text } = context;
  const { place } = site;
  const { target } = place;
  const word = text.slice(site.start, site.end);
  if (site.role === 'key') {
    const spec = keyNamed(place, context, word);
    return spec && `**\`${spec.name}\`** · ${fieldSummary(spec, target)}\n\n${fieldDoc(spec, target)}`;
  }
  const spec = specOf(place, context);
  const shape = spec ? resolveShape(spec.shape, target) : place.shape;
  const choice = shape?.type === 'string' ? shape.choices?.find(({ value }) => value === word) : undefined;
  const doc = choice && choiceDoc(choice, target);
  return doc ? `**\`${choice.value}\`**\n\n${doc}` : undefined;
}

function fieldHover(analysis: Analysis, cursor: Cursor): Hover | undefined {
  const context = contextAt(analysis, cursor);
  if (!context) return undefined;
  const markdown = markdownAt(context);
  return markdown ? { markdown, start: context.site.start, end: context.site.end } : variableHover(context);
}

/** Help for the key, value or variable under the cursor. */
export function hover(analysis: Analysis, cursor: Cursor): Hover | null {
  const help = fieldHover(analysis, cursor);
  const { files, layout } = analysis.index;
  const chain = chainAt(analysis.environment(cursor.environment ?? null), files, layout, cursor);
  return chain ? { markdown: '', start: chain.start, end: chain.end, ...help, chain: chain.lines } : (help ?? null);
}
