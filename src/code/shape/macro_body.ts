// The body of a C macro, which the grammars leave as one piece of text.

/** A comment, a string or a character, which are kept, or else white space. */
const KEPT_OR_SPACE = /\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:[^"\\]|\\[^])*"?|'(?:[^'\\]|\\[^])*'?|(\s+)/g;
/** These never join a neighbour to make another token. */
const STANDS_ALONE = /[()[\]{},;]/;

/** The same for two bodies that differ only in how their tokens are spaced and their lines continued. */
export function macroSpellingOf(body: string): string {
  return respaced(body, (neighbours) => STANDS_ALONE.test(neighbours) ? "" : " ");
}

/** The body as another macro would turn it into text, with one space for each run of them. */
export function macroTextOf(body: string): string {
  return respaced(body, () => " ");
}

function respaced(body: string, spaceBetween: (neighbours: string) => string): string {
  // A raw string keeps even its continued lines.
  if (body.includes('R"')) return body.trim();
  const line = body.replaceAll("\\\n", "").trim();
  return line.replace(KEPT_OR_SPACE, (match: string, space: string | undefined, at: number) => {
    if (space === undefined) return match;
    return space.includes("\n") ? "\n" : spaceBetween(line[at - 1] + line[at + space.length]);
  });
}
