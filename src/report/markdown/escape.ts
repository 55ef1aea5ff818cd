// Somebody else's text in Markdown, as GitHub renders it.
import { clip, oneLine, visible } from "../../base/text.ts";

/** GitHub makes these a mention, link, reference, emoji or formula even when escaped, but never inside code. */
const LIVE = /[@$]|:\/\/|www\.|(?:#|\bGH-)\d|:[\w+-]{1,40}:/i;
const ENTITIES: Record<string, string> = { "<": "&lt;", ">": "&gt;", "&": "&amp;" };
const SHORT_CHARS = 300;

/** One line that renders as exactly this text. */
export function inline(text: string, maxChars = SHORT_CHARS): string {
  const words = clip(oneLine(text), maxChars).split(" ").map((word) => LIVE.test(word) ? code(word) : escaped(word));
  return words.join(" ").replace(/^[-+=]/, "\\$&").replace(/^(\d{1,9})([.)])/, "$1\\$2");
}

/** Keeps the text's line breaks. */
export function paragraph(text: string, maxChars: number): string {
  return clip(text, maxChars).split("\n").map((line) => inline(line, Infinity)).filter(Boolean).join("  \n");
}

/** A code span that nothing in the text can close. Not for a table, where a `|` would end the cell. */
export function code(text: string): string {
  const shown = visible(text).replaceAll("\n", "\\n") || " ";
  let longest = 0;
  for (const [run] of shown.matchAll(/`+/g)) longest = Math.max(longest, run.length);
  const ticks = "`".repeat(longest + 1);
  const pad = longest > 0 ? " " : "";
  return `${ticks}${pad}${shown}${pad}${ticks}`;
}

function escaped(word: string): string {
  return word.replace(/[\\`*_[\]|~#]/g, "\\$&").replace(/[<>&]/g, (character) => ENTITIES[character]);
}
