/** What can follow a colon or a dash. */

import { choicesOf } from '../../model/releases/fields/describe.ts';
import { deprecationOf, resolveShape } from '../../model/releases/fields/shape.ts';
import { STRIMZI_GROUP, STRIMZI_KINDS } from '../../model/releases/kinds.ts';
import { textAt } from '../../source/outline.ts';
import { renderYaml } from '../../source/render.ts';
import type { Context } from './context.ts';
import { choiceDoc } from './docs.ts';
import { specOf } from './known-keys.ts';
import { endsWith, isAt } from './place.ts';
import { referencesAt } from './references.ts';
import type { ValueSite } from './site.ts';
import { escapeSnippet } from './snippets.ts';
import { startersAt, VARIABLES, variablesAt } from './templates.ts';
import type { Completion, Offer } from './types.ts';

/** A string as it must be written at the site, to be read as that string. */
function written(value: string, { quoted, flow }: ValueSite): string {
  if (quoted) return escapeSnippet(value);
  return escapeSnippet(
    flow ? renderYaml([value], { flow }).trim().slice(1, -1) : renderYaml(value, { flow: true }).trim(),
  );
}

const word = (label: string): Offer => ({ label, kind: 'value', insert: label });

/** Values that the field model cannot list. */
function knownWords({ place }: ValueSite): string[] {
  const { subject, target } = place;
  if (endsWith(place, 'userOperatorContainer', 'env', 0, 'name')) return ['STRIMZI_LABELS_EXCLUSION_PATTERN'];
  if (isAt(place, 'kind'))
    return (textAt(subject.root, 'apiVersion') ?? STRIMZI_GROUP).startsWith(STRIMZI_GROUP) ? [...STRIMZI_KINDS] : [];
  if (!isAt(place, 'apiVersion') || (subject.kind === 'other' && textAt(subject.root, 'kind'))) return [];
  return target.release.apiVersions.map((version) => `${STRIMZI_GROUP}/${version}`);
}

function modelOffers(context: Context<ValueSite>): Offer[] {
  const { site } = context;
  const { place } = site;
  const { target } = place;
  const spec = specOf(place, context);
  const shape = spec && place.above?.shape?.type !== 'object' ? resolveShape(spec.shape, target) : place.shape;
  if (shape?.type === 'boolean') return site.quoted ? [] : ['true', 'false'].map(word);
  const item = shape?.type === 'list' && !site.quoted ? resolveShape(shape.item, target) : undefined;
  const text = item ?? shape;
  if (text?.type !== 'string') return [];
  const taken = new Set(
    place.entry.key === null
      ? place.entry.parent?.children.filter((other) => other !== place.entry).map((other) => other.written)
      : [],
  );
  return choicesOf(text, target)
    .filter(({ value }) => !taken.has(value))
    .map((choice) => ({
      label: choice.value,
      kind: 'value',
      insert: item ? `[${choice.value}]` : written(choice.value, site),
      doc: choiceDoc(choice, target),
      deprecated: deprecationOf(choice, target) !== undefined,
    }));
}

/** After `{`, Strimzi's variables; after `${`, the placeholders of the workspace. */
function completeBrace({ analysis, site, text, offset }: Context<ValueSite>): Completion[] | undefined {
  const [typed, dollar] = /(\$?)\{[\w.]*$/.exec(text.slice(Math.max(site.start, offset - 200), offset)) ?? [];
  if (typed === undefined) return undefined;
  const start = offset - typed.length;
  const end = offset + (/^[\w.]*\}/.exec(text.slice(offset, site.end))?.[0].length ?? 0);
  if (dollar) {
    const names = [
      ...analysis.report.detail.placeholders.map(({ name }) => name),
      ...analysis.index.settings.variables.keys(),
    ];
    return [...new Set(names)]
      .filter((name) => /^[\w.]+$/.test(name) && text.slice(start, end) !== `\${${name}}`)
      .map((name) => ({ label: `\${${name}}`, kind: 'variable', insert: escapeSnippet(`\${${name}}`), start, end }));
  }
  // Unquoted, a value that starts with a brace would be a map.
  const quote = start === site.start && !site.quoted;
  return variablesAt(site.place).map((label) => ({
    label,
    kind: 'variable',
    insert: quote
      ? `"${escapeSnippet(label)}$0${escapeSnippet(JSON.stringify(text.slice(end, site.end)).slice(1))}`
      : escapeSnippet(label),
    doc: VARIABLES.get(label) ?? '',
    start,
    end: quote ? site.end : end,
  }));
}

function starterOffers(site: ValueSite): Offer[] {
  if (site.start < site.end) return [];
  return startersAt(site.place).map(([label, body, summary]) => ({
    label,
    kind: 'snippet',
    insert: site.quoted ? body : `"${body}"`,
    summary,
  }));
}

export function completeValue(context: Context<ValueSite>): Completion[] {
  const { site } = context;
  const references = (): Offer[] =>
    referencesAt(context).map(({ value, kind, summary }) => ({
      label: String(value),
      kind,
      insert: typeof value === 'number' ? String(value) : written(value, site),
      summary,
    }));
  const offers = (): Offer[] => [
    ...modelOffers(context),
    ...knownWords(site).map(word),
    ...starterOffers(site),
    ...references(),
  ];
  return completeBrace(context) ?? offers().map((offer) => ({ ...offer, start: site.start, end: site.end }));
}
