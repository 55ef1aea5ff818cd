import type { SyntaxNode } from "./node.ts";

export type Visitors = Record<string, (node: SyntaxNode) => void>;

/** The nodes of a generated file, all at once, would take more memory than its tree. */
const ROWS_AT_A_TIME = 500;

/** Visits nodes in source order, a parent before its children. It does not recurse, so any nesting is safe. */
export function visit(root: SyntaxNode, visitors: Visitors): void {
  const types = Object.keys(visitors);
  for (let row = 0; row <= root.endPosition.row; row += ROWS_AT_A_TIME) {
    const end = row + ROWS_AT_A_TIME;
    for (const node of root.descendantsOfType(types, { row, column: 0 }, { row: end, column: 0 })) {
      if (node.startPosition.row >= row && node.startPosition.row < end) visitors[node.type](node);
    }
  }
}

/** One visitor for several types of node. */
export function forTypes(types: readonly string[], visitor: (node: SyntaxNode) => void): Visitors {
  return Object.fromEntries(types.map((type) => [type, visitor]));
}

/** The regions that enclose the current place of a walk in source order. */
export class Nesting<T> {
  readonly #open: { end: number; value: T }[];

  constructor(outermost: T) {
    this.#open = [{ end: Infinity, value: outermost }];
  }

  enter(node: SyntaxNode, value: T, end = node.endIndex): void {
    this.around(node);
    this.#open.push({ end, value });
  }

  around(node: SyntaxNode): T {
    while (this.#open.at(-1)!.end <= node.startIndex) this.#open.pop();
    return this.#open.at(-1)!.value;
  }
}

/** Local names, which hide outer ones from a walk in source order. */
export class Locals {
  readonly #ranges = new Map<string, { from: number; to: number }[]>();

  declare(name: SyntaxNode, from: number, to: number): void {
    const ranges = this.#live(name.text, Math.min(from, name.startIndex));
    if (ranges) ranges.push({ from, to });
    else this.#ranges.set(name.text, [{ from, to }]);
  }

  hides(name: string, offset: number): boolean {
    return this.#live(name, offset)?.some(({ from, to }) => from <= offset && offset < to) ?? false;
  }

  #live(name: string, offset: number) {
    const ranges = this.#ranges.get(name);
    while (ranges?.length && ranges.at(-1)!.to <= offset) ranges.pop();
    return ranges;
  }
}
