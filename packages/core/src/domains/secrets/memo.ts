const SPARE = 32;

/** Results by key, for values that belong to no one document. It forgets what is no longer asked for. */
export class Memo<Value> {
  private all = new Map<string, Value>();
  private used = new Map<string, Value>();

  get(key: string, make: () => Value): Value {
    const value = this.all.get(key) ?? make();
    this.all.set(key, value);
    this.used.set(key, value);
    return value;
  }

  /** Call after each round of use. */
  sweep(): void {
    if (this.all.size > 2 * this.used.size + SPARE) this.all = this.used;
    this.used = new Map();
  }
}
