// What can be told of a file without a tree: blocks by their indentation, and names as whole words.
import type { Definition } from "../../base/outline.ts";
import { contains, type LineRange } from "../../base/range.ts";
import { startsAsComment } from "../../base/text.ts";
import { blankComments } from "../../languages/plain/comments.ts";
import { plainFormatOf } from "../../languages/plain/kinds.ts";
import type { Mention } from "../../languages/shared/language.ts";
import { plainTokensOf } from "../shape/plain_tokens.ts";
import { offsetsOf, receiverBefore, roleByText } from "./access.ts";
import { type Declaration, isCallable } from "./declaration.ts";
import { lineSpans, type Side } from "./edits.ts";
import type { Located } from "./structure.ts";

const IMPORT = /^\s*(?:@\w+\s+)?(?:import|from\s+\S+\s+import|use|using|require|#\s*include|alias|open|package)\s/;
const RE_EXPORT = /^\s*export\s+(?:type\s+)?[{*]/;
const DECLARING = /(?:^|\s)(?:defp?|fn|fun|func|function|proc|sub) +$/;
const KEY = /^["']?\??:(?![:=])/;
const NAME = /(?<![\p{L}\p{N}_])[\p{L}_][\p{L}\p{N}_]*/gu;
const MAX_LINE_CHARS = 1_000;
const MAX_HEAD_LINES = 12;

export function plainDeclarations(text: string, outline: readonly Definition[]): Declaration[] {
  const lines = text.split("\n");
  const around: Declaration[] = [];
  return outline.map((definition) => {
    while (around.length > 0 && !contains(around.at(-1)!, definition)) around.pop();
    const owner = around.findLast(({ name }) => isSearchable(name))?.name;
    const headEndLine = isCallable(definition) ? endOfParameters(lines, definition) : definition.startLine;
    const declaration = { ...definition, nameLine: definition.startLine, headEndLine, owner, types: [] };
    around.push(declaration);
    return declaration;
  });
}

/** A block that defines no name has a title instead. */
function isSearchable(name: string): boolean {
  return /^[^\s…]+$/.test(name);
}

function endOfParameters(lines: readonly string[], { startLine, endLine }: LineRange): number {
  let depth = 0;
  for (let line = startLine; line <= Math.min(endLine, startLine + MAX_HEAD_LINES); line++) {
    depth += lines[line - 1].split("(").length - lines[line - 1].split(")").length;
    if (depth <= 0) return line;
  }
  return startLine;
}

/** Where a text holds a name as a whole word, strings included. It suits any file, and spares a parse. */
export function plainMentions(text: string, name: string): Mention[] {
  const mentions: Mention[] = [];
  let line = 1;
  let lineStart = 0;
  for (const start of offsetsOf(text, name)) {
    for (let next = text.indexOf("\n", lineStart); next >= 0 && next < start; next = text.indexOf("\n", lineStart)) {
      lineStart = next + 1;
      line++;
    }
    // `btn` is not in `btn-primary`.
    const isPart = /\w-$/.test(text.slice(Math.max(0, start - 2), start)) ||
      /^-[a-z]/i.test(text.slice(start + name.length, start + name.length + 2));
    if (isPart || start - lineStart > MAX_LINE_CHARS) continue;
    const mention = mentionAt(text, { name, start, line, lineStart });
    if (mention) mentions.push(mention);
  }
  return mentions;
}

export function plainMentionsOn(text: string, range: LineRange, most: number, spanOf = lineSpans(text)): Mention[] {
  const mentions: Mention[] = [];
  for (let line = range.startLine; line <= range.endLine && mentions.length < most; line++) {
    const { start: lineStart, end } = spanOf({ startLine: line, endLine: line });
    for (const match of text.slice(lineStart, Math.min(end, lineStart + MAX_LINE_CHARS)).matchAll(NAME)) {
      const mention = mentionAt(text, { name: match[0], start: lineStart + match.index, line, lineStart });
      if (mention) mentions.push(mention);
    }
  }
  return mentions;
}

function mentionAt(
  text: string,
  { name, start, line, lineStart }: { name: string; start: number; line: number; lineStart: number },
): Mention | undefined {
  const end = start + name.length;
  const before = text.slice(lineStart, start);
  if (startsAsComment(before) || /\s\/\/\s/.test(before)) return undefined;
  if (IMPORT.test(before) || RE_EXPORT.test(before)) return { name, line, role: "import" };
  if (DECLARING.test(before)) return { name, line, role: "declaration" };
  const receiver = receiverBefore(text, start);
  if (!receiver && KEY.test(text.slice(end, end + 4))) return { name, line, role: "key" };
  return { name, line, role: roleByText(text, end), owner: receiver && (receiver.words[0] ?? "") };
}

export function plainSide(path: string, source: string, outline: readonly Definition[]): Side {
  const dialect = plainFormatOf(path)?.dialect;
  const text = dialect ? blankComments(path, source, dialect).withoutComments : source;
  const spanOf = lineSpans(text);
  const located: Located[] = [];
  for (const declaration of plainDeclarations(source, outline)) {
    let parent = located.at(-1);
    while (parent && !contains(parent.declaration, declaration)) parent = parent.parent;
    const span = spanOf(declaration);
    const head = spanOf({ startLine: declaration.startLine, endLine: declaration.headEndLine });
    located.push({ declaration, ...span, nameStart: span.start, bodyStart: startOfBody(path, text, head), parent });
  }
  return {
    text,
    located,
    imports: [],
    tokensIn: ({ start, end }) => plainTokensOf(path, text.slice(start, end)),
    mentionsOn: (range, most) => plainMentionsOn(text, range, most, spanOf),
  };
}

/** A setting's value is its body. So is what follows the brace of a one-line function. */
function startOfBody(path: string, text: string, head: { start: number; end: number }): number {
  const opening = plainFormatOf(path)?.kind === "config" ? /[:=]/ : /\{(?![^()]*\)\s*\{)/;
  const offset = text.slice(head.start, head.end).search(opening);
  return offset < 0 ? head.end : head.start + offset;
}
