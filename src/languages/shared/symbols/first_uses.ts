/** Names with the line of each one's first use, as "a 3 b.c 7". One string takes a tenth of the memory of objects. */
export type PackedUses = string;

export class FirstUses {
  readonly #lines = new Map<string, number>();

  /** `name` holds no space. */
  add(name: string, line: number): void {
    if (name && !this.#lines.has(name)) this.#lines.set(name, line);
  }

  pack(): PackedUses {
    return [...this.#lines].flat().join(" ");
  }
}

export function unpackUses(packed: PackedUses): [name: string, line: number][] {
  const words = packed.split(" ");
  return Array.from({ length: words.length >> 1 }, (_, i) => [words[2 * i], Number(words[2 * i + 1])]);
}
