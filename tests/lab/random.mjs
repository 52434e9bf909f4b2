// Seeded choices, so that every run stages the same objects.

/**
 * @template T
 * @param {number} count
 * @param {(index: number) => T} make
 * @returns {T[]}
 */
export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

export class Random {
  #state;

  /** @param {number} seed */
  constructor(seed) {
    this.#state = seed;
  }

  /** Mulberry32: a number from 0 up to 1. */
  #next() {
    this.#state = (this.#state + 0x6d2b79f5) | 0;
    let bits = Math.imul(this.#state ^ (this.#state >>> 15), this.#state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  }

  chance(probability) {
    return this.#next() < probability;
  }

  /** A whole number. Both ends are included. */
  between(least, most) {
    return least + Math.floor(this.#next() * (most - least + 1));
  }

  pick(items) {
    return items[this.between(0, items.length - 1)];
  }

  /** From one to `most` different items. */
  some(items, most = 2) {
    const left = [...items];
    const count = this.between(1, Math.min(most, items.length));
    return times(count, () => left.splice(this.between(0, left.length - 1), 1)[0]);
  }

  /** What `make` gives, or else undefined, which JSON leaves out. */
  maybe(probability, make) {
    return this.chance(probability) ? make() : undefined;
  }

  /** From one to `most` results of `make`. */
  several(most, make) {
    return times(this.between(1, most), make);
  }

  /** Labels from a vocabulary, which lists the values of each key. Any key may be absent. */
  labels(vocabulary, probability = 0.75) {
    const keys = Object.keys(vocabulary).filter(() => this.chance(probability));
    return Object.fromEntries(keys.map((key) => [key, this.pick(vocabulary[key])]));
  }

  /** From one to `most` labels. */
  someLabels(vocabulary, most = 2) {
    const keys = this.some(Object.keys(vocabulary), most);
    return Object.fromEntries(keys.map((key) => [key, this.pick(vocabulary[key])]));
  }

  /** An item of `matchExpressions`. */
  expression(vocabulary) {
    const key = this.pick(Object.keys(vocabulary));
    const operator = this.pick(["In", "NotIn", "Exists", "DoesNotExist"]);
    return { key, operator, values: operator.endsWith("In") ? this.some(vocabulary[key]) : undefined };
  }

  /** A label selector. A few are empty, and so select everything. */
  selector(vocabulary) {
    if (this.chance(0.05)) return {};
    if (this.chance(0.5)) return { matchLabels: this.someLabels(vocabulary, 1) };
    return {
      matchLabels: this.maybe(0.2, () => this.someLabels(vocabulary, 1)),
      matchExpressions: this.several(2, () => this.expression(vocabulary)),
    };
  }
}
