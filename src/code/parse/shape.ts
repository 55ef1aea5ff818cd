// A parsed file without its layout.
import { hashOf } from "../../base/hash.ts";
import type { Language } from "../../languages/shared/language.ts";
import { layoutKeysOf } from "../shape/layout_keys.ts";
import { wordTokensOf } from "../shape/plain_tokens.ts";
import type { Token } from "../shape/token.ts";
import { treeTokensOf } from "../shape/tree_tokens.ts";
import type { Parsed } from "./parser.ts";

/** A hash of the tree's structure, tokens and comments. Layout is not in it, unless it changes the tree. */
export function shapeOf(language: Language, parsed: Parsed, source: string): string {
  // Where the grammar lost its way, the tree is no witness that two texts mean the same.
  if (parsed.root.hasError) return hashOf(source);
  return hashOf(JSON.stringify(layoutKeysOf(language.id, tokensOf(language, parsed, source))));
}

/** `source` is the file's own text. Lines that its language hid from the parser count too, word by word. */
export function tokensOf(language: Language, parsed: Parsed, source: string): Token[] {
  const tokens = treeTokensOf(parsed);
  if (language.prepareKeepsCode || parsed.text === source) return tokens;
  const parsedLines = parsed.text.split("\n");
  const hidden = source.split("\n").map((line, index) => line === parsedLines[index] ? "" : line);
  return [...tokens, ...wordTokensOf(hidden.join("\n"))].sort((a, b) => a.startLine - b.startLine);
}
