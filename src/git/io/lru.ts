/** A cache that drops what was used least recently once its values weigh more than `capacity`. */
export class Lru<K, V> {
  readonly #values = new Map<K, V>();
  readonly #capacity: number;
  readonly #weigh: (value: V) => number;
  readonly #onDrop?: (value: V) => void;
  #weight = 0;

  constructor(capacity: number, weigh: (value: V) => number, onDrop?: (value: V) => void) {
    this.#capacity = capacity;
    this.#weigh = weigh;
    this.#onDrop = onDrop;
  }

  get(key: K): V | undefined {
    const value = this.#values.get(key);
    if (value === undefined) return undefined;
    this.#values.delete(key);
    this.#values.set(key, value);
    return value;
  }

  /** For a key that is not in the cache. */
  add(key: K, value: V): void {
    if (this.#weigh(value) > this.#capacity) return;
    this.#values.set(key, value);
    this.#weight += this.#weigh(value);
    if (this.#weight > this.#capacity) this.#shrinkTo(this.#capacity);
  }

  clear(): void {
    this.#shrinkTo(0);
  }

  #shrinkTo(weight: number): void {
    for (const [key, value] of this.#values) {
      if (this.#weight <= weight) return;
      this.#values.delete(key);
      this.#weight -= this.#weigh(value);
      this.#onDrop?.(value);
    }
  }
}
