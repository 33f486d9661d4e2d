import { type ESTree, type Plugin, Visitor } from 'vite';

/** Only the reference shows these. */
const TEXTS = new Set(['title', 'explanation', 'example']);
const DEFINERS = new Set(['defineRule', 'labelRule']);
const CATALOG = /[\\/]report[\\/]catalog\.ts$/;
const WHOLE = '?whole';

const isText = (property: ESTree.ObjectPropertyKind): boolean =>
  property.type === 'Property' && property.key.type === 'Identifier' && TEXTS.has(property.key.name);

/** Blanks them, so that the rest of the code stays in its place. */
export function withoutRuleTexts(code: string, program: ESTree.Program): string {
  let lean = code;
  new Visitor({
    CallExpression({ callee, arguments: [entry] }) {
      if (callee.type !== 'Identifier' || !DEFINERS.has(callee.name) || entry?.type !== 'ObjectExpression') return;
      for (const [at, property] of entry.properties.entries()) {
        if (!isText(property)) continue;
        const end = entry.properties[at + 1]?.start ?? entry.end - 1;
        lean = lean.slice(0, property.start) + lean.slice(property.start, end).replace(/./g, ' ') + lean.slice(end);
      }
    },
  }).visit(program);
  return lean;
}

/**
 * A rule's title, explanation and examples are written beside it, and no analysis needs them. The worker's rules go
 * without, and the catalog, which loads with the first query, gets whole copies.
 */
export const lazyRuleTexts = (): Plugin => ({
  name: 'slipway:rule-texts',
  enforce: 'pre',
  async resolveId(source, importer) {
    if (!importer || !CATALOG.test(importer)) return null;
    const resolved = await this.resolve(source, importer);
    return resolved && resolved.id + WHOLE;
  },
  transform: {
    filter: { id: /packages[\\/]core[\\/].*\.ts$/, code: /Rule\(\{/ },
    handler(code) {
      return { code: withoutRuleTexts(code, this.parse(code, { lang: 'ts' })), map: null };
    },
  },
});
