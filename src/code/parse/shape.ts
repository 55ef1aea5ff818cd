import { hashOf } from "../../base/hash.ts";
import type { Parsed } from "./parser.ts";

/** Nodes in which white space is data, even between their children. */
const LITERAL = /string|heredoc|regex|char|template|text/;

/** A hash of the tree's structure, tokens and comments. Layout is not in it, unless it changes the tree. */
export function shapeOf({ tree, text, root }: Parsed): string {
  // Where the grammar lost its way, the tree is no witness that two texts mean the same.
  if (root.hasError) return hashOf(text);
  const parts: string[] = [];
  const cursor = tree.walk();
  let covered = 0;
  // Some grammars hide tokens, so text that no node covers counts too.
  const addHiddenText = (end: number) => {
    const hidden = text.slice(covered, end).trim();
    if (hidden) parts.push(hidden);
    covered = Math.max(covered, end);
  };
  try {
    while (true) {
      const type = cursor.nodeType;
      addHiddenText(cursor.startIndex);
      parts.push(type);
      if (!LITERAL.test(type) && cursor.gotoFirstChild()) continue;
      const token = text.slice(cursor.startIndex, covered = cursor.endIndex);
      parts.push(type.includes("comment") ? token.split("\n").map((line) => line.trim()).join("\n") : token);
      while (!cursor.gotoNextSibling()) {
        if (!cursor.gotoParent()) return hashOf(JSON.stringify(parts));
        addHiddenText(cursor.endIndex);
        parts.push("");
      }
    }
  } finally {
    cursor.delete();
  }
}
