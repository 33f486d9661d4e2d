/** What can start a line, or follow a comma between braces. */

import { COMPONENTS } from '../../domains/schema/implicit-typing.ts';
import { choicesOf } from '../../model/releases/fields/describe.ts';
import { MODELS, shapeBelow } from '../../model/releases/fields/index.ts';
import {
  deprecationOf,
  type FieldSpec,
  holds,
  isRequired,
  type ObjectShape,
  type ResolvedShape,
  resolveShape,
  type Target,
} from '../../model/releases/fields/shape.ts';
import type { Context } from './context.ts';
import { choiceDoc, fieldDoc, fieldSummary } from './docs.ts';
import { keysOf } from './known-keys.ts';
import { enclosingType } from './place.ts';
import { requestNames } from './references.ts';
import type { KeySite } from './site.ts';
import { escapeSnippet, resourceSnippets } from './snippets.ts';
import type { Offer } from './types.ts';

const lineAt = (column: number): string => `\n${' '.repeat(column)}`;

/** What follows a key, up to where its value is typed. */
function opening(name: string, shape: ResolvedShape, { flow, column }: KeySite): string {
  if (COMPONENTS.has(name)) return ': {}';
  if (shape.type === 'list') return flow ? ': [$0]' : `:${lineAt(column + 2)}- `;
  if (shape.type !== 'object' && shape.type !== 'map' && shape.type !== 'kubernetes') return ': ';
  return flow ? ': {$0\\}' : `:${lineAt(column + 2)}`;
}

function keyOffer(spec: FieldSpec, site: KeySite): Offer {
  const { target } = site.place;
  const nameOnly = site.renaming || site.quoted;
  return {
    label: spec.name,
    kind: 'field',
    insert: escapeSnippet(spec.name) + (nameOnly ? '' : opening(spec.name, resolveShape(spec.shape, target), site)),
    summary: fieldSummary(spec, target),
    doc: fieldDoc(spec, target),
    deprecated: deprecationOf(spec, target) !== undefined,
    more: !nameOnly && !COMPONENTS.has(spec.name),
  };
}

function keyOffers(context: Context<KeySite>): Offer[] {
  const { site } = context;
  const { place, siblings } = site;
  const { target } = place;
  const type = enclosingType(place);
  const suits = ({ types }: FieldSpec): boolean => !types || !type || type.includes('{') || types.includes(type);
  const rank = (spec: FieldSpec): number => (isRequired(spec, target) ? 0 : deprecationOf(spec, target) ? 2 : 1);
  return keysOf(place, context)
    .filter((spec) => holds(spec, target) && !siblings.has(spec.name) && suits(spec))
    .sort((a, b) => rank(a) - rank(b))
    .map((spec) => keyOffer(spec, site));
}

/** A list item with a tab stop for each required field, if they all take one word. */
function wholeItem(shape: ObjectShape, target: Target, column: number): Offer[] {
  const lines = shape.needed
    .filter((spec) => isRequired(spec, target))
    .map(({ name, shape: unsettled }, at) => {
      const value = resolveShape(unsettled, target);
      const choices = value.type === 'string' ? choicesOf(value, target).map((choice) => choice.value) : [];
      const words = value.type === 'boolean' ? ['true', 'false'] : choices;
      if (value.type !== 'string' && value.type !== 'integer' && value.type !== 'boolean') return undefined;
      return `${name}: \${${at + 1}${words.length > 0 ? `|${words.join(',')}|` : ''}}`;
    });
  if (lines.length < 2 || lines.includes(undefined)) return [];
  const label = shape.noun.replace(/^an? /, 'New ').replaceAll('`', '');
  return [{ label, kind: 'snippet', insert: lines.join(lineAt(column)), summary: 'with its required fields' }];
}

/** On a line of a list that has no dash yet. */
function itemOffers({ place, column }: KeySite, list: ResolvedShape): Offer[] {
  const { target } = place;
  const item = shapeBelow(list, 0, target);
  if (item?.type === 'string') {
    return choicesOf(item, target).map((choice) => ({
      label: choice.value,
      kind: 'value',
      insert: `- ${choice.value}`,
      doc: choiceDoc(choice, target),
    }));
  }
  if (item?.type !== 'object') return [];
  const [whole] = wholeItem(item, target, column + 2);
  const [first] = item.needed.length > 0 ? item.needed : item.fields.values();
  if (whole) return [{ ...whole, insert: `- ${whole.insert}` }];
  return first
    ? [
        {
          label: first.name,
          kind: 'field',
          insert: `- ${first.name}: `,
          summary: 'starts a new item',
          doc: fieldDoc(first, target),
          more: true,
        },
      ]
    : [];
}

/** Whole resources, in an empty document or after the last line of another. */
function snippetOffers({ analysis, site, requestKey }: Context<KeySite>): Offer[] {
  const { place, siblings, column, start } = site;
  const atEnd = (place.entry.children.at(-1)?.start ?? 0) <= start;
  if (place.entry.parent || column > 0 || site.renaming || site.flow || !atEnd || place.subject.kind === 'sidecar')
    return [];
  const snippets = resourceSnippets({
    release: place.target.release,
    cluster: analysis.index.kafkas.find(({ name }) => /^[a-z][a-z\d.-]*$/.test(name))?.name ?? 'my-cluster',
    sidecar: [...requestNames(analysis).keys()].find((name) => /^[a-z][\w.:-]*\w$/i.test(name)) ?? 'logger:v1',
    requestKey,
  });
  // The injector reads only the first document of a file.
  const fitting = snippets.filter(({ body }) => siblings.size === 0 || body.startsWith('apiVersion'));
  return fitting.map(({ label, summary, body }) => ({
    label,
    kind: 'snippet',
    insert: siblings.size > 0 ? `---\n${body}` : body,
    summary,
  }));
}

/** The keys that say what a document is, while that is still open. */
function headerOffers(site: KeySite): Offer[] {
  const { place, siblings } = site;
  const header = ['apiVersion', 'kind'];
  if (place.entry.parent || place.subject.kind !== 'other' || [...siblings].some((key) => !header.includes(key)))
    return [];
  return header
    .flatMap((name) => (siblings.has(name) ? [] : (MODELS.Kafka.fields.get(name) ?? [])))
    .map((spec) => keyOffer(spec, site));
}

export function completeKey(context: Context<KeySite>): Offer[] {
  const { site } = context;
  const { shape, target, entry } = site.place;
  if (shape?.type === 'list') return site.renaming || site.flow ? [] : itemOffers(site, shape);
  const fresh = site.opensItem && entry.children.length === 0 && shape?.type === 'object';
  return [
    ...(fresh ? wholeItem(shape, target, site.column) : []),
    ...keyOffers(context),
    ...snippetOffers(context),
    ...headerOffers(site),
  ];
}
