import type { Language } from "../../languages/shared/language.ts";
import type { Syntax } from "../../languages/shared/syntax/node.ts";
import { treeTokensOf } from "../shape/tree_tokens.ts";
import type { Side } from "./edits.ts";
import { MentionReader } from "./mentions.ts";
import { structureOf } from "./structure.ts";

export function treeSide(language: Language, syntax: Syntax): Side {
  const reader = new MentionReader(language, syntax);
  return {
    ...structureOf(language, syntax),
    text: syntax.text,
    exports: language.exportsOf?.(syntax),
    mentionsOn: (range, most) => reader.on(range, most),
    tokensIn({ start, end }) {
      // Starting at the top would pass every statement of the file for each span.
      const smallest = syntax.root.descendantForIndex(start, end);
      const root = smallest?.parent?.parent ? smallest.parent : smallest ?? syntax.root;
      return treeTokensOf({ ...syntax, root }, { startIndex: start, endIndex: end });
    },
  };
}
