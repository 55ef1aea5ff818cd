import type { SyntaxNode } from "../shared/syntax/node.ts";

/** The grammar accepts a block with nothing in it and statements that do not line up. Python accepts neither. */
export function countIndentationErrors(root: SyntaxNode): number {
  let errors = 0;
  for (const suite of [root, ...root.descendantsOfType("block")]) {
    const statements = suite.namedChildren.filter(({ type }) => type !== "comment" && type !== "line_continuation");
    if (statements.length === 0 && suite !== root) errors++;
    const column = suite === root ? 0 : statements[0]?.startPosition.column;
    let lastRow = -1;
    for (const { startPosition, endPosition } of statements) {
      if (startPosition.row > lastRow && startPosition.column !== column) errors++;
      lastRow = endPosition.row;
    }
  }
  return errors;
}
