// Where each block of a text ends, as far as layout and brackets tell. Lines count from 0, and hold neither comments
// nor the insides of strings.
import type { Dialect } from "../../base/file_kinds.ts";

/** At the indentation of a block's first line, these still belong to it. */
const CLOSER = /^(?:[)\]}]|<\/|\/?>|(?:end\w*|fi|done|esac)\b(?!\s*[:=])|\{\{\s*(?:\/|end)|\{%-?\s*end|\{\/|<%\s*end)/i;
const CONTINUATION = /^(?:\{(?![{%#@\w])|\{:|(?:else|elseif|elsif|catch|rescue|after|where|begin|do)\b(?!\s*[:=]))/i;
const SECTION = /^\s*\[.*\]\s*$/;

/** For each line, the last line of the block that it starts. That is the line itself if it starts none. */
export function blockEnds(lines: readonly string[], dialect: Dialect): number[] {
  const measures = [endsByIndentation(lines, dialect)];
  if (dialect !== "markup") measures.push(endsByBrackets(lines));
  if (dialect === "sql") measures.push(endsOfStatements(lines));
  if (dialect === "sections") measures.push(endsOfSections(lines));
  const ends = lines.map((_, index) => Math.max(...measures.map((measure) => measure[index] ?? index)));
  if (dialect === "keys") return ends;
  // The last line of a block may open more of it, as `) -> Int {` does.
  for (let index = lines.length - 1; index >= 0; index--) ends[index] = ends[ends[index]];
  return ends;
}

/** Whether the line only carries on a block that began above it. */
export function carriesOn(line: string): boolean {
  const code = line.trimStart();
  return CLOSER.test(code) || CONTINUATION.test(code);
}

function endsByIndentation(lines: readonly string[], dialect: Dialect): number[] {
  const ends: number[] = [];
  const open: { index: number; indent: number }[] = [];
  let previous = 0;
  for (const [index, line] of lines.entries()) {
    let indent = line.search(/\S/);
    // A directive such as `#if` stands in the margin, wherever it applies.
    if (indent < 0 || line[indent] === "#") continue;
    // In YAML, a list may stand at the indentation of its key.
    if (dialect === "keys" && line.startsWith("- ", indent)) indent++;
    const isSameBlock = carriesOn(line);
    while (open.length > 0) {
      const last = open[open.length - 1];
      const closesAnother = last.index === previous && ")]}".includes(line[indent]);
      if (last.indent < indent || (last.indent === indent && isSameBlock && !closesAnother)) break;
      ends[last.index] = previous;
      open.pop();
    }
    if (!isSameBlock) open.push({ index, indent });
    previous = index;
  }
  for (const { index } of open) ends[index] = previous;
  return ends;
}

/** A bracket that is never closed, or closed by one of another shape, ends nothing. */
function endsByBrackets(lines: readonly string[]): number[] {
  const ends: number[] = [];
  const opened: Record<string, number[]> = { "(": [], "[": [], "{": [] };
  const closed: Record<string, number[]> = { ")": opened["("], "]": opened["["], "}": opened["{"] };
  for (const [index, line] of lines.entries()) {
    for (const bracket of line.match(/[()[\]{}]/g) ?? []) {
      opened[bracket]?.push(index);
      const start = closed[bracket]?.pop();
      if (start !== undefined) ends[start] = index;
    }
  }
  return ends;
}

/** To the semicolon, past those in a body between `$$` marks. */
function endsOfStatements(lines: readonly string[]): number[] {
  const ends: number[] = [];
  let start: number | undefined;
  let isInBody = false;
  for (const [index, line] of lines.entries()) {
    if (line.trim() === "") continue;
    if (start === undefined || (!isInBody && /^(?:create|alter\s+table)\b/i.test(line))) start = index;
    ends[start] = index;
    const marks = line.match(/\$\w{0,30}\$/g)?.length ?? 0;
    if (marks % 2 === 1) isInBody = !isInBody;
    if (!isInBody && line.trimEnd().endsWith(";")) start = undefined;
  }
  return ends;
}

function endsOfSections(lines: readonly string[]): number[] {
  const ends: number[] = [];
  let start: number | undefined;
  for (const [index, line] of lines.entries()) {
    if (line.startsWith("[") && SECTION.test(line)) start = index;
    if (start !== undefined && line.trim() !== "") ends[start] = index;
  }
  return ends;
}
