import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type ESTree, normalizePath, type Plugin, parseSync, Visitor } from 'vite';

const MODEL = normalizePath(fileURLToPath(new URL('../../core/src/model/releases/fields', import.meta.url)));
const LOOK_UP = `${MODEL}/description.ts`;

/** Those of the entries `name: [shape, description, traits]`. */
function descriptionsIn(path: string): ESTree.StringLiteral[] {
  const found: ESTree.StringLiteral[] = [];
  new Visitor({
    Property({ value }) {
      const [shape, text] = value.type === 'ArrayExpression' ? value.elements : [];
      const isShape = shape?.type === 'Identifier' || shape?.type === 'CallExpression';
      if (isShape && text?.type === 'Literal' && typeof text.value === 'string' && /\s.*\.$/.test(text.value))
        found.push(text as ESTree.StringLiteral);
    },
  }).visit(parseSync(path, readFileSync(path, 'utf8')).program);
  return found.sort((a, b) => a.start - b.start);
}

/** Only hovers and completions describe a field. The worker's model holds numbers, and the texts load with the first query. */
export function lazyFieldTexts(): Plugin {
  const paths = readdirSync(MODEL)
    .filter((name) => /^[\w-]+\.ts$/.test(name))
    .map((name) => normalizePath(join(MODEL, name)));
  const all = paths.flatMap((path) => descriptionsIn(path).map((literal) => ({ path, literal })));
  return {
    name: 'slipway:field-texts',
    load: {
      filter: { id: /releases\/fields\// },
      handler(id) {
        if (id === LOOK_UP)
          return `const TEXTS = ${JSON.stringify(all.map(({ literal }) => literal.value))};
            export const descriptionOf = ({ doc }) => (typeof doc === 'number' ? TEXTS[doc] : doc);`;
        if (!paths.includes(id)) return null;
        return all.reduceRight(
          (code, { path, literal }, at) =>
            path === id ? code.slice(0, literal.start) + at + code.slice(literal.end) : code,
          readFileSync(id, 'utf8'),
        );
      },
    },
  };
}
