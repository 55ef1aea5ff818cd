import type { Project } from "../language.ts";

/** Look-ups nested deeper than any real program's are cut off before they overflow the stack. */
const MAX_NESTED_LOOKUPS = 200;

/**
 * Lets a resolver follow names from file to file in plain synchronous code, and still parse only the files that it
 * reaches. A look-up that meets a file not parsed yet goes on without it, and `settle` runs it again once it is.
 * Remembered promises would do the same, but they deadlock on cycles, such as two classes that extend each other.
 */
export class LazyFacts<Facts> {
  readonly #loaded = new Map<string, Facts | undefined>();
  #wanted = new Set<string>();
  /** How often a result has rested on a file that was not there yet. */
  #misses = 0;
  #attempt = 0;
  #depth = 0;

  constructor(private readonly project: Project<Facts>) {}

  of(path: string): Facts | undefined {
    if (!this.#loaded.has(path)) {
      this.#wanted.add(path);
      this.#misses++;
    }
    return this.#loaded.get(path);
  }

  /** Asks for many files at once, and tells whether they are all there. */
  hasAll(paths: readonly string[]): boolean {
    const missesBefore = this.#misses;
    for (const path of paths) this.of(path);
    return this.#misses === missesBefore;
  }

  /** The result of `compute`, once it has run with the facts of every file that it asks for. */
  async settle<T>(compute: () => T): Promise<T> {
    while (true) {
      this.#attempt++;
      const wanted = new Set<string>();
      this.#wanted = wanted;
      const result = compute();
      if (wanted.size === 0) return result;
      const facts = await this.project.facts([...wanted]);
      for (const path of wanted) this.#loaded.set(path, facts.get(path));
    }
  }

  /** A memo that keeps an incomplete result for one attempt only. A look-up that needs itself gets `onCycle`. */
  memo<K, V>(onCycle: V): (key: K, compute: () => V) => V {
    const known = new Map<K, { value: V; onlyInAttempt?: number }>();
    return (key, compute) => {
      const entry = known.get(key);
      if (entry && (entry.onlyInAttempt ?? this.#attempt) === this.#attempt) {
        if (entry.onlyInAttempt) this.#misses++;
        return entry.value;
      }
      if (this.#depth >= MAX_NESTED_LOOKUPS) return onCycle;
      const missesBefore = this.#misses;
      known.set(key, { value: onCycle });
      this.#depth++;
      const value = compute();
      this.#depth--;
      known.set(key, { value, onlyInAttempt: this.#misses > missesBefore ? this.#attempt : undefined });
      return value;
    };
  }
}
