import type { Definition } from "../../base/outline.ts";
import { clip } from "../../base/text.ts";
import { maskTitle } from "../../secrets/published.ts";
import { blockEnds, carriesOn } from "./blocks.ts";
import { blankComments } from "./comments.ts";
import { type Header, headerOf } from "./headers.ts";
import type { Dialect } from "../../base/file_kinds.ts";
import { plainFormatOf } from "./kinds.ts";

/** A name is near the start of its line, and a minified line must not cost more than any other. */
const MAX_HEADER_CHARS = 160;
const MAX_TITLE_CHARS = 60;
/** A short word, or one without digits, is no credential, and masking is slow. */
const PLAIN_NAME = /^(?:[A-Za-z_.-]+|[\w.-]{1,15})$/;
/** A longer file is data, and a few lines around a change to it say as much as its blocks would. */
const MAX_OUTLINED_CHARS = 1_000_000;

/**
 * The definitions of a file that no grammar reads, by indentation and brackets, sorted by first line. A block that
 * defines no name has its first line as a title, which is never a single word.
 */
export function plainOutline(path: string, text: string, dialect = plainFormatOf(path)?.dialect): Definition[] {
  if (!dialect || text.length > MAX_OUTLINED_CHARS) return [];
  const { withoutComments, skeleton } = blankComments(path, text, dialect);
  const lines = withoutComments.split("\n");
  const ends = blockEnds(skeleton.split("\n"), dialect);
  const outline: Definition[] = [];
  const around: Definition[] = [];
  for (const [index, line] of lines.entries()) {
    while (around.length > 0 && around[around.length - 1].endLine <= index) around.pop();
    const parent = around.at(-1);
    const code = line.trim().slice(0, MAX_HEADER_CHARS);
    // What a function defines is its own affair.
    if (code === "" || parent?.kind === "function") continue;
    const header = describe(code, ends[index] > index, dialect, parent);
    if (!header) continue;
    const definition = {
      ...header,
      startLine: index + 1,
      endLine: Math.min(ends[index] + 1, parent?.endLine ?? Infinity),
    };
    outline.push(definition);
    around.push(definition);
  }
  return outline;
}

function describe(code: string, isBlock: boolean, dialect: Dialect, parent?: Definition): Header | undefined {
  if (carriesOn(code) && !code.startsWith("{")) return undefined;
  const header = headerOf(code, dialect);
  const isStrayColumn = dialect === "sql" && header?.kind === "field" && !parent;
  if (header && !isStrayColumn) {
    const name = PLAIN_NAME.test(header.name) ? header.name : maskTitle(header.name);
    return { name, kind: isBlock && header.kind === "field" ? "block" : header.kind };
  }
  // A brace on a line of its own belongs to the line above, except in data.
  if (!isBlock || (code === "{" && dialect !== "keys")) return undefined;
  return { name: `${clip(maskTitle(code), MAX_TITLE_CHARS)} …`, kind: "block" };
}
