// The body of a C macro, which the grammars leave as one piece of text.

/** A comment, a string or a character, which are kept, or else white space. */
const KEPT_OR_SPACE = /\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:[^"\\]|\\[^])*"?|'(?:[^'\\]|\\[^])*'?|(\s+)/g;
/** These never join a neighbour to make another token. */
const STANDS_ALONE = /[()[\]{},;]/;
/** The name of a macro that may turn its arguments into text, spaces included. */
export const QUOTING_NAME = /^[A-Z\d_]+$|stringi[fz]|^_*x?str$/;

/** The same for two bodies that differ only in how their tokens are spaced and their lines continued. */
export function macroSpellingOf(body: string): string {
  // A raw string keeps even its continued lines.
  if (body.includes('R"')) return body.trim();
  const line = body.replaceAll("\\\n", "").trim();
  const mayBeQuoted = (line.match(/\b\w+(?=\s*\()/g) ?? []).some((name) => QUOTING_NAME.test(name));
  return line.replace(KEPT_OR_SPACE, (match: string, space: string | undefined, at: number) => {
    if (space === undefined) return match;
    if (space.includes("\n")) return "\n";
    return !mayBeQuoted && STANDS_ALONE.test(line[at - 1] + line[at + space.length]) ? "" : " ";
  });
}
