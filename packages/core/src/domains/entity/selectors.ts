import { addTo, flatMap } from '../../base/collections.ts';
import type { Field } from '../../source/field.ts';
import type { EntityOperator } from './operators.ts';

function selects({ selector }: EntityOperator, labels: ReadonlyMap<string, Field>): boolean {
  for (const [key, value] of selector) {
    const label = labels.get(key);
    if (!label || !(value === undefined || label.unknown || label.text === value)) return false;
  }
  return true;
}

/** Any value of the key will do where none is given. */
const termOf = (key: string, value?: string): string => (value === undefined ? key : `${key}\n${value}`);

/** Finds the first operator whose selector takes some labels. Each is filed under its rarest label, so few are tried. */
export class Selectors<Operator extends EntityOperator> {
  private readonly operators: readonly Operator[];
  /** Places among `operators`, ascending. The empty term holds those with no selector. */
  private readonly byTerm = new Map<string, number[]>();
  private readonly byKey = new Map<string, number[]>();

  constructor(operators: readonly Operator[]) {
    const termsOf = ({ selector }: Operator) =>
      [...selector].map(([key, value]) => ({ key, term: termOf(key, value) }));
    // Of operators with one selector, only the first is ever chosen.
    const distinct = new Map(operators.toReversed().map((one) => [JSON.stringify([...one.selector]), one]));
    const kept = new Set(distinct.values());
    this.operators = operators.filter((one) => kept.has(one));
    const uses = new Map<string, number>();
    for (const { term } of flatMap(this.operators, termsOf)) uses.set(term, (uses.get(term) ?? 0) + 1);
    for (const [at, operator] of this.operators.entries()) {
      const [rarest] = termsOf(operator).sort((a, b) => (uses.get(a.term) ?? 0) - (uses.get(b.term) ?? 0));
      addTo(this.byTerm, rarest?.term ?? '', at);
      if (rarest) addTo(this.byKey, rarest.key, at);
    }
  }

  first(written: readonly Field[]): Operator | undefined {
    const labels = new Map(written.map((label) => [label.name, label]));
    const groups = flatMap(written, ({ name, text, unknown }) =>
      unknown ? [this.byKey.get(name)] : [this.byTerm.get(name), this.byTerm.get(termOf(name, text))],
    );
    const takes = (at: number): boolean => selects(this.operators[at] as Operator, labels);
    const found = [this.byTerm.get(''), ...groups].reduce(
      (least, group) => Math.min(least, group?.find(takes) ?? least),
      this.operators.length,
    );
    return this.operators[found];
  }
}
