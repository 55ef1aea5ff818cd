/**
 * The part of a tree-sitter node that languages use. Every property but `startIndex` and `startPosition` is a call
 * into wasm, and `parent` and the siblings search from the root: on a hot path, prefer a capture to a walk.
 */
export interface SyntaxNode {
  readonly id: number;
  readonly type: string;
  readonly text: string;
  readonly isNamed: boolean;
  readonly hasError: boolean;
  /** The parser made it up, to get past an error. */
  readonly isMissing: boolean;
  /** Offsets into `Syntax.text`. */
  readonly startIndex: number;
  readonly endIndex: number;
  /** Rows count from 0. */
  readonly startPosition: { row: number; column: number };
  readonly endPosition: { row: number; column: number };
  readonly parent: SyntaxNode | null;
  readonly children: SyntaxNode[];
  readonly namedChildren: SyntaxNode[];
  readonly childCount: number;
  readonly namedChildCount: number;
  readonly firstChild: SyntaxNode | null;
  readonly lastChild: SyntaxNode | null;
  readonly firstNamedChild: SyntaxNode | null;
  readonly lastNamedChild: SyntaxNode | null;
  readonly nextSibling: SyntaxNode | null;
  readonly previousNamedSibling: SyntaxNode | null;
  readonly nextNamedSibling: SyntaxNode | null;
  childForFieldName(field: string): SyntaxNode | null;
  fieldNameForChild(index: number): string | null;
  childrenForFieldName(field: string): SyntaxNode[];
  /** One walk inside wasm, in source order: cheaper than a query, and it has nothing to compile. */
  descendantsOfType(
    types: string | string[],
    from?: SyntaxNode["startPosition"],
    to?: SyntaxNode["startPosition"],
  ): SyntaxNode[];
  descendantForIndex(start: number, end?: number): SyntaxNode | null;
}

/** The nodes of one query match by capture name. Of a repeated capture, the first. */
export type Match = Record<string, SyntaxNode | undefined>;

/** A parsed file. It lives on a parser thread, and only until the function that was given it returns. */
export interface Syntax {
  /** Not masked: nothing but names and import specifiers may be copied out of it. */
  readonly text: string;
  readonly root: SyntaxNode;
  /** Runs a tree-sitter query, which each thread compiles once. Every run walks the whole tree. */
  matches(query: string, maxDepth?: number): Match[];
}

export function lineOf(node: SyntaxNode): number {
  return node.startPosition.row + 1;
}

export function childOfType(node: SyntaxNode, type: string): SyntaxNode | undefined {
  return node.namedChildren.find((child) => child.type === type);
}
