// Somebody else's text in Markdown, as GitHub renders it.
import { clip, fenced, oneLine, visible } from "../../base/text.ts";
import { blocksOf, spansOf } from "../model/prose.ts";

/** GitHub makes these a mention, link, reference, emoji or formula even when escaped, but never inside code. */
const LIVE = /[@$]|:\/\/|www\.|(?:#|\bGH-)\d|:[\w+-]{1,40}:/i;
const ENTITIES: Record<string, string> = { "<": "&lt;", ">": "&gt;", "&": "&amp;" };
const SHORT_CHARS = 300;

/** One line that renders as exactly this text. */
export function inline(text: string, maxChars = SHORT_CHARS): string {
  return notStartingBlock(plainWords(clip(oneLine(text), maxChars), code));
}

/** The same for a reviewer's words, in which what stands in backticks is set as code. */
export function phrase(text: string, maxChars = SHORT_CHARS, asCode = code): string {
  let line = "";
  for (const span of spansOf(clip(oneLine(text), maxChars))) {
    const written = span.isCode ? asCode(span.text) : plainWords(span.text, asCode);
    // Two runs of backticks that touch would be read as one.
    line += line.endsWith("`") && written.startsWith("`") ? ` ${written}` : written;
  }
  return notStartingBlock(line);
}

/** A reviewer's words with their line breaks, and with what they fenced as a block of code. */
export function paragraphs(text: string, maxChars: number): string {
  const blocks = blocksOf(clip(text, maxChars)).map((block) => {
    if (block.isCode) return fenced(visible(block.text));
    return block.text.split("\n").map((line) => phrase(line, Infinity)).filter(Boolean).join("  \n");
  });
  return blocks.join("\n\n");
}

/** A code span that nothing in the text can close. */
export function code(text: string): string {
  const shown = visible(text).replaceAll("\n", "\\n") || " ";
  let longest = 0;
  for (const [run] of shown.matchAll(/`+/g)) longest = Math.max(longest, run.length);
  const ticks = "`".repeat(longest + 1);
  const pad = longest > 0 ? " " : "";
  return `${ticks}${pad}${shown}${pad}${ticks}`;
}

/** In a table a `|` ends the cell even inside code. Renderers disagree on `\\|`, so that gains a space. */
export function codeInTable(text: string): string {
  return code(text).replaceAll("\\|", "\\ |").replaceAll("|", "\\|");
}

/** One line inside an HTML element, where Markdown's escapes do nothing. */
export function htmlText(text: string): string {
  const words = clip(oneLine(text), SHORT_CHARS).replace(/[<>&]/g, (character) => ENTITIES[character]).split(" ");
  return words.map((word) => LIVE.test(word) ? `<code>${word}</code>` : word).join(" ");
}

export function blocks(...parts: (string | undefined | false)[]): string {
  return parts.filter(Boolean).join("\n\n");
}

function plainWords(text: string, asCode: typeof code): string {
  return text.split(" ").map((word) => LIVE.test(word) ? asCode(word) : escaped(word)).join(" ");
}

function notStartingBlock(line: string): string {
  return line.replace(/^[-+=]/, "\\$&").replace(/^(\d{1,9})([.)])/, "$1\\$2");
}

function escaped(word: string): string {
  return word.replace(/[\\`*_[\]|~#]/g, "\\$&").replace(/[<>&]/g, (character) => ENTITIES[character]);
}
