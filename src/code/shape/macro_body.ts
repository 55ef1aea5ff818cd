// The body of a C macro, which the grammars leave as one piece of text.

/** A comment, a string or a character, which are kept, or else white space. */
const KEPT_OR_SPACE = /\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:[^"\\]|\\[^])*"?|'(?:[^'\\]|\\[^])*'?|(\s+)/g;
/** These never join a neighbour to make another token. */
const STANDS_ALONE = /[()[\]{},;]/;
/** Another macro may turn its arguments into text, spaces included. */
const CALLS_A_MACRO = /\b[A-Z][A-Z\d_]*\s*\(|stringi[fz]/;

/** The same for two bodies that differ only in how their tokens are spaced and their lines continued. */
export function macroSpellingOf(body: string): string {
  // A raw string keeps even its continued lines.
  if (body.includes('R"')) return body.trim();
  const line = body.replaceAll("\\\n", "").trim();
  const mayBeQuoted = CALLS_A_MACRO.test(line);
  return line.replace(KEPT_OR_SPACE, (match: string, space: string | undefined, at: number) => {
    if (space === undefined) return match;
    if (space.includes("\n")) return "\n";
    return !mayBeQuoted && STANDS_ALONE.test(line[at - 1] + line[at + space.length]) ? "" : " ";
  });
}
